package edit

import (
	"strings"

	"configui/internal/envfile"
	"configui/internal/secret"
)

// A secret that was pasted without quotes falls into pieces, which no longer look like one.

// isStrayData recognises a line of base64 that ends in "=", such as the end of a private key or of
// a token that an editor wrapped. It parses as a key, whose name must not be shown.
func (s *Snapshot) isStrayData(key string) bool {
	value, set := s.Values[key]
	if !set || value.Text != "" && value.Text != "=" || s.Schema.Field(key) != nil {
		return false
	}
	if looksRandom(key, len(value.Text)+1) {
		return true
	}
	next := s.File.At(value.Line + 1)
	return next != nil && strings.HasPrefix(strings.TrimSpace(next.Raw), "-----END ")
}

// looksRandom tells base64 from a name in camelCase or Mixed_Case, given the number of "=" after it.
func looksRandom(text string, padding int) bool {
	switch {
	case text == strings.ToUpper(text) || text == strings.ToLower(text):
		return false
	case padding > 1:
		return true
	case strings.ContainsAny(text, "_."):
		return len(text) >= 32 && strings.ContainsAny(text, "0123456789")
	}
	return len(text) >= 8 && strings.ContainsAny(text, "0123456789") || len(text) >= 10 && (len(text)+padding)%4 == 0
}

// isCutFromPassword recognises the start of a URL or a login whose password has a "#", at which the loaders end the value.
func (s *Snapshot) isCutFromPassword(key, text string) bool {
	if !strings.Contains(text, ":") {
		return false
	}
	return endsAtHashInPassword(s.entry(key), text) || s.earlier != nil && s.earlier.isCutFromPassword(key, text)
}

func endsAtHashInPassword(e *envfile.Entry, text string) bool {
	if e == nil {
		return false
	}
	_, rest, _ := strings.Cut(e.Raw, text)
	word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return strings.HasPrefix(word, "#") && strings.Contains(word, "@") && secret.HasPassword(text+word)
}
