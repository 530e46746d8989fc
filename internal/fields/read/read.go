// Package read makes the schema of a template, from what can be guessed and what is declared.
package read

import (
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/declare"
	"configui/internal/fields/guess"
)

// Schema first guesses, then follows the template's decorators, then those of the rules file, which
// may be nil. A faulty decorator becomes one of the schema's Notes.
func Schema(template, rules *envfile.File) *fields.Schema {
	document := declare.Scan(template)
	schema := guess.Schema(document.Prose)
	declare.Apply(schema, document, rules)
	schema.FlattenFallbacks()
	schema.DropNeededFeatures()
	return schema
}

// Prepare starts on what Schema will need whatever the template is. Calling it only saves time.
func Prepare() { guess.Prepare() }
