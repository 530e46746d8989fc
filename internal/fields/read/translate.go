package read

import (
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/declare"
	"configui/internal/fields/outline"
)

// Translation gives a copy of the schema with the help and headings of a translated template. Keys,
// types and rules stay those of the original, and so does any text that the translation lacks.
func Translation(schema *fields.Schema, translated *envfile.File) *fields.Schema {
	copied := schema.Copy()
	// A heading is translated for all its keys at once, so that a key missing from the translation stays with the others.
	headings := map[fields.Heading][]string{}
	for _, key := range outline.Read(declare.Scan(translated).Prose) {
		f := copied.Change(key.Name)
		if f == nil {
			continue
		}
		if help := key.Help(); help != "" {
			f.Description, f.OwnHelp = help, help
		}
		if original := fields.HeadingOf(f.Section); headings[original] == nil && len(f.Section) > 0 {
			headings[original] = key.Section
		}
	}
	for _, f := range copied.Fields {
		if section := headings[fields.HeadingOf(f.Section)]; section != nil {
			copied.Change(f.Key).Section = section
		}
	}
	return copied
}
