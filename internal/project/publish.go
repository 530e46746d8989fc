package project

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields/clue"
	"configui/internal/secret"
)

// hideSecrets takes the secrets that are written out in a Compose file out of what is published, since the repository
// may be private. Those that the template has too, and the fallbacks, are samples that a first file has to know about.
func hideSecrets(project *compose.Project, template string) {
	var hidden []string
	project.Redact(func(name, raw string) string {
		spans := secret.Find(name, raw)
		if clue.ParseName(name).Secrecy() >= clue.LikelySecret && !strings.Contains(raw, "$") {
			spans = []secret.Span{{From: 0, To: len(raw)}}
		}
		for _, span := range slices.Backward(spans) {
			before, text := raw[:span.From], raw[span.From:span.To]
			isFallback := strings.LastIndex(before, "${") > strings.LastIndex(before, "}")
			if isFallback || strings.Contains(text, "$") || strings.Contains(template, text) {
				continue
			}
			// Equal secrets stay equal, and different ones different.
			if !slices.Contains(hidden, text) {
				hidden = append(hidden, text)
			}
			raw = before + "hidden-" + strconv.Itoa(slices.Index(hidden, text)) + raw[span.To:]
		}
		return raw
	})
}
