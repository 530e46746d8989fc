package read

import (
	"maps"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/declare"
	"configui/internal/fields/guess"
	"configui/internal/fields/outline"
)

// Translation gives a copy of the schema with the help and headings of a translated template. Keys,
// types and rules stay those of the original, and so does any text that the translation lacks.
func Translation(schema *fields.Schema, translated *envfile.File) *fields.Schema {
	copied := schema.Copy()
	// A heading is translated for all its keys at once, so that a key missing from the translation stays with the others.
	headings := map[fields.Heading]*outline.Key{}
	keys := outline.Read(declare.Scan(translated).Prose)
	copied.Intros = maps.Clone(schema.Intros)
	maps.Copy(copied.Intros, guess.Intros(keys))
	for i := range keys {
		key := &keys[i]
		f := copied.Change(key.Name)
		if f == nil {
			continue
		}
		if help := key.Help(); help != "" {
			f.Description = help
			f.OwnHelp, f.SharedHelp = key.HelpInParts()
		}
		if original := fields.HeadingOf(f.Section); headings[original] == nil && len(f.Section) > 0 && len(key.Section) > 0 {
			headings[original] = key
		}
	}
	for _, f := range copied.Fields {
		if key := headings[fields.HeadingOf(f.Section)]; key != nil {
			f = copied.Change(f.Key)
			f.Section, f.Headings = key.Titles(), key.Section
		}
	}
	return copied
}
