package templates

import "configui/internal/fields"

// keyless leaves the key out of a stub's help, since the stub has it already.
func keyless(field *fields.Field) *fields.Field {
	copied := *field
	copied.Key = ""
	return &copied
}
