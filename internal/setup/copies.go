package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
)

// studyCopies finds the samples that stand inside a longer text, where they cannot follow: in a mounted file, a health
// check, or a variable that holds JSON or arguments.
func (s *Setup) studyCopies() {
	samples := map[string]bool{}
	for _, c := range s.credentials {
		samples[s.sampleOf(s.Schema.Listed(c.key))] = true
	}
	search := func(text string, place compose.Place) {
		// A connection's password has its own links, and mysqladmin's ping passes without the right one.
		if !strings.ContainsAny(text, " \"") || hasPassword(text) || mentions(text, "mysqladmin", "mariadb-admin") {
			return
		}
		for _, c := range compose.CopiesIn("", "", text, samples) {
			if c.Place = place; len(s.copies) < mostHolders {
				s.copies = append(s.copies, c)
			}
		}
	}
	for _, f := range s.Schema.Fields {
		if !f.Disabled && (isStructured(f.Default) || strings.HasPrefix(f.Default, "-")) {
			search(f.Default, compose.Place{File: f.Key})
		}
	}
	if s.Compose == nil {
		return
	}
	for _, service := range s.Compose.Services {
		for _, v := range service.Environment {
			search(v.Value.Raw, v.Value.Place)
		}
		if len(service.Healthcheck) > 0 {
			line := joined(service.Healthcheck)
			search(line.Raw, line.Place)
		}
	}
	s.copies = append(s.copies, s.Compose.Copies...)
}

// pinCopies adds the texts that spell out a link's value. An app that is given the value by name takes that one over its file's.
func (s *Setup) pinCopies(l link, value string) link {
	for _, c := range s.copies {
		isGivenByName := func(h holder) bool {
			return slices.ContainsFunc(s.Compose.UsesOf(h.key), func(use compose.Use) bool { return use.Service == c.Service })
		}
		isMountedByApp := c.Service != "" && s.serverAt(c.Service) == nil
		if c.Value == value && (!isMountedByApp || !slices.ContainsFunc(l.holders, isGivenByName)) {
			l.holders = append(l.holders, holder{supply: supply{text: c.Value, place: c.Place}})
		}
	}
	return l
}
