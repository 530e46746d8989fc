package read

import (
	"configui/internal/fields"
	"configui/internal/fields/guess"
)

// Widen gives a schema that also has keys which its template lacks, under a heading that says so.
func Widen(schema *fields.Schema, keys []string, templateName string) *fields.Schema {
	if len(keys) == 0 {
		return schema
	}
	schema = schema.Copy()
	for _, key := range keys {
		if fields.IsKey(key) && schema.Field(key) == nil {
			f := guess.Field(key)
			f.Disabled, f.Section = true, []string{"Not in " + templateName}
			schema.Add(f)
		}
	}
	return schema
}
