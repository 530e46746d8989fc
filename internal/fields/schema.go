// Package fields holds the schema of an app's settings, and checks values against it. Package read
// makes a schema from a template.
package fields

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/message"
)

// Schema is all that is known about an app's settings. Once read it is shared, so only a Copy may be changed.
type Schema struct {
	Fields          []*Field
	Presets         []Preset
	Removed         []Removal
	Rules           []Assertion
	Connections     []Connection
	Patterns        []string // further keys that may be set, such as "MCP_*"
	CaseInsensitive bool
	Target          string // the file to write, beside the template; "" for the usual one
	Notes           []Note
	Intros          map[Heading]string // see SectionHelp

	positions map[string]int // of Fields, by folded key
	describe  func(key string) *Field
	changed   map[*Field]bool // the fields that a copy no longer shares
}

// NewSchema makes the schema of some fields. describe makes the field of a key that a pattern allows.
func NewSchema(fields []*Field, describe func(key string) *Field) *Schema {
	s := &Schema{Fields: fields, describe: describe, changed: map[*Field]bool{}}
	s.index()
	return s
}

// Note tells the maintainer about a decorator that could not be followed.
type Note struct {
	InRules bool // the line is in the rules file, not in the template
	Line    int
	Message message.Text
}

// Preset fills several keys at once. The presets of one Group are alternatives.
type Preset struct {
	Name   string
	Group  string
	Values []Assignment
}

// Assignment is a key with a value.
type Assignment struct {
	Key   string
	Value string
}

// Removal is a key that the app no longer reads. Replacement is a key, or a few words on where the setting went.
type Removal struct {
	Key         string
	Replacement string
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
	Kind string            // postgres, redis, smtp, http or openai
	Keys map[string]string // by role: url, host, port, user, password, database, security, model, embeddingModel, dimension
}

// Values holds the keys that are set, references resolved, under the schema's own spelling of each key.
type Values map[string]string

// Field finds a key's field, or makes one if a pattern allows the key. It is nil for any other key.
func (s *Schema) Field(key string) *Field {
	if f := s.Listed(key); f != nil {
		return f
	}
	if _, removed := s.Removal(key); removed || !IsKey(key) {
		return nil
	}
	key = s.fold(key)
	for _, pattern := range s.Patterns {
		prefix, suffix, _ := strings.Cut(s.fold(pattern), "*")
		if len(key) > len(prefix)+len(suffix) && strings.HasPrefix(key, prefix) && strings.HasSuffix(key, suffix) {
			return s.describe(key)
		}
	}
	return nil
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

// Listed finds a field that the schema names, which one allowed by a pattern is not.
func (s *Schema) Listed(key string) *Field {
	if i, found := s.positions[s.fold(key)]; found {
		return s.Fields[i]
	}
	return nil
}

// IgnoreCase makes keys that differ only in case the same key.
func (s *Schema) IgnoreCase() {
	s.CaseInsensitive = true
	s.index()
}

func (s *Schema) index() {
	s.positions = make(map[string]int, len(s.Fields))
	for i, f := range slices.Backward(s.Fields) {
		s.positions[s.fold(f.Key)] = i
	}
}

// SectionHelp is what the template says under a heading, or in the rest of a long one.
func (s *Schema) SectionHelp(section []string) string { return s.Intros[HeadingOf(section)] }

// Heading is a Field's Section in a form that can be compared.
type Heading [2]string

// HeadingOf converts a Field's Section.
func HeadingOf(section []string) (heading Heading) {
	copy(heading[:], section)
	return heading
}

func (s *Schema) fold(key string) string {
	if s.CaseInsensitive {
		return strings.ToUpper(key)
	}
	return key
}

// IsKey reports whether every loader takes the name for a key.
func IsKey(name string) bool {
	for i, c := range []byte(name) {
		if !ascii.IsLetter(c) && c != '_' && (i == 0 || !ascii.IsDigit(c)) {
			return false
		}
	}
	return name != ""
}
