package fields

import (
	"configui/internal/envfile"
	"configui/internal/fields/envspec"
	"configui/internal/fields/outline"
)

// Translate gives a copy of the schema with the help and headings of a translated template. Keys,
// types and rules stay those of the original, and so does any text that the translation lacks.
func (s *Schema) Translate(translated *envfile.File) *Schema {
	copied := *s
	copied.Fields = make([]*Field, len(s.Fields))
	for i, f := range s.Fields {
		copied.Fields[i] = new(*f)
	}
	// A heading is translated for all its keys at once, so that a key missing from the translation stays with the others.
	headings := map[[2]string][]string{}
	for _, key := range outline.Read(envspec.Scan(translated, takesWords).Prose) {
		f := copied.listed(key.Name)
		if f == nil {
			continue
		}
		if help := key.Help(); help != "" {
			f.Description = help
		}
		if original := sectionKey(f); headings[original] == nil && len(f.Section) > 0 {
			headings[original] = key.Section
		}
	}
	for _, f := range copied.Fields {
		if section := headings[sectionKey(f)]; section != nil {
			f.Section = section
		}
	}
	return &copied
}

func sectionKey(f *Field) (key [2]string) {
	copy(key[:], f.Section)
	return key
}
