// Package fields turns a template into a whitelist of settings with their help, types and rules, and
// judges values by them. It does no I/O, and all that a Schema holds encodes as JSON.
package fields

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/envfile"
	"configui/internal/message"
)

// Schema is all that is known about an app's settings. Once read it is not changed, so it can be shared.
type Schema struct {
	Fields          []*Field     `json:"fields"`
	Presets         []Preset     `json:"presets,omitempty"`
	Removed         []Removal    `json:"removed,omitempty"`
	Rules           []Assertion  `json:"rules,omitempty"`
	Connections     []Connection `json:"connections,omitempty"`
	Patterns        []string     `json:"patterns,omitempty"` // further keys that may be set, such as "MCP_*"
	CaseInsensitive bool         `json:"caseInsensitive,omitempty"`
	Target          string       `json:"target,omitempty"` // the file to write, beside the template; "" for the usual one
	Notes           []Note       `json:"notes,omitempty"`

	positions map[string]int // of Fields, by folded key; nil until the whitelist is complete
}

// Note tells the maintainer about a decorator that could not be followed.
type Note struct {
	InRules bool         `json:"inRules,omitempty"` // the line is in the rules file, not in the template
	Line    int          `json:"line"`
	Message message.Text `json:"message"`
}

// Preset fills several keys at once. The presets of one Group are alternatives.
type Preset struct {
	Name   string       `json:"name"`
	Group  string       `json:"group,omitempty"`
	Values []Assignment `json:"values"`
}

// Assignment is a key with a value.
type Assignment struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Removal is a key that the app no longer reads. Replacement is a key, or a few words on where the setting went.
type Removal struct {
	Key         string `json:"key"`
	Replacement string `json:"replacement,omitempty"`
}

// Message says that the key is gone, and what took its place.
func (r Removal) Message() message.Text {
	if r.Replacement == "" {
		return message.New("The app no longer reads {0}.", r.Key)
	}
	return message.New("The app no longer reads {0}. Use {1} instead.", r.Key, r.Replacement)
}

// Connection is a declared connection test.
type Connection struct {
	Kind string            `json:"kind"` // postgres, redis, smtp, http or openai
	Keys map[string]string `json:"keys"` // by role: url, host, port, user, password, database, security, model, embeddingModel, dimension
}

// Values holds the keys that are set, references resolved, under the schema's own spelling of each key.
type Values map[string]string

// Field finds a key's field, or makes one if a pattern allows the key. It is nil for any other key.
func (s *Schema) Field(key string) *Field {
	if f := s.listed(key); f != nil {
		return f
	}
	if _, removed := s.Removal(key); removed || !isKey(key) {
		return nil
	}
	key = s.fold(key)
	for _, pattern := range s.Patterns {
		prefix, suffix, _ := strings.Cut(s.fold(pattern), "*")
		if len(key) > len(prefix)+len(suffix) && strings.HasPrefix(key, prefix) && strings.HasSuffix(key, suffix) {
			return userNamedField(key)
		}
	}
	return nil
}

// userNamedField has only a name to go by, so it is masked unless that tells its type.
func userNamedField(key string) *Field {
	f := guess(envfile.Parse(key + "=\n")).Fields[0]
	f.Line, f.Level, f.Generate = 0, Optional, nil
	f.Secret = f.Secret || f.Type == String
	return f
}

// Removal reports whether the template says that the app no longer reads a key.
func (s *Schema) Removal(key string) (Removal, bool) {
	for _, removal := range s.Removed {
		if removal.Key == key || s.CaseInsensitive && strings.EqualFold(removal.Key, key) {
			return removal, true
		}
	}
	return Removal{}, false
}

func (s *Schema) index() {
	s.positions = make(map[string]int, len(s.Fields))
	for i, f := range slices.Backward(s.Fields) {
		s.positions[s.fold(f.Key)] = i
	}
}

// listed finds a field that the template names.
func (s *Schema) listed(key string) *Field {
	key = s.fold(key)
	i, found := s.positions[key]
	if s.positions == nil {
		i = slices.IndexFunc(s.Fields, func(f *Field) bool { return s.fold(f.Key) == key })
		found = i >= 0
	}
	if !found {
		return nil
	}
	return s.Fields[i]
}

func (s *Schema) fold(key string) string {
	if s.CaseInsensitive {
		return strings.ToUpper(key)
	}
	return key
}

// isKey reports whether every loader takes the name for a key.
func isKey(name string) bool {
	for i, c := range []byte(name) {
		if !ascii.IsLetter(c) && c != '_' && (i == 0 || !ascii.IsDigit(c)) {
			return false
		}
	}
	return name != ""
}
