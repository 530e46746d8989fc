package compose

import (
	"strings"

	"configui/internal/patterns"
)

// Copy is a published secret that a file which a service mounts has in its own text.
type Copy struct {
	Service string `json:"service"`
	Value   string `json:"value"`
	Place
}

// CopiesIn finds the lines of a mounted file that give one of some secrets as a password or a key.
// A line that may take its value from the environment does not count.
func CopiesIn(service, file, text string, secrets map[string]bool) []Copy {
	var copies []Copy
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		isComment := patterns.HasAnyPrefix(line, "#", "//", "-- ", ";", "<!--")
		if isComment {
			continue
		}
		words := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t\"'=:<>,;()[]@", c) })
		for i := 1; i < len(words); i++ {
			word := words[i]
			if !secrets[word] || patterns.ContainsAny(strings.ToLower(line), "env", "${", "{{") {
				continue
			}
			name := strings.ToLower(words[i-1])
			isRedisFlag := name == "-a" && strings.Contains(line, "-cli ")
			announces := name == "by" || isRedisFlag || patterns.ContainsAny(name, "pass", "pwd", "secret", "key", "token")
			if announces || strings.Contains(line, ":"+word+"@") {
				copies = append(copies, Copy{Service: service, Value: word, Place: Place{File: file, Line: number}})
			}
		}
	}
	return copies
}
