package site

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/store"
	"configui/web/templates"
	"configui/web/views"
)

// tables is all that the script knows beside the template's text. 01-tables.js has the same as types.
type tables struct {
	File            string             `json:"file"`
	CaseInsensitive bool               `json:"caseInsensitive,omitempty"`
	Fields          []field            `json:"fields"`
	Rules           []fields.Assertion `json:"rules,omitempty"`
	Patterns        []string           `json:"patterns,omitempty"`
	Removed         []removal          `json:"removed,omitempty"`
	Accidents       []fields.Check     `json:"accidents"`
	TimeZones       string             `json:"timeZones"` // between spaces; empty unless a check needs them
	Choices         []choice           `json:"choices"`   // the first is the project's own
	Sentences       sentences          `json:"sentences"`
	Mask            string             `json:"mask"`
	MaxFileSize     int                `json:"maxFileSize"`
	MaxKeys         int                `json:"maxKeys"`
	MaxValueSize    int                `json:"maxValueSize"`

	Translations map[string]map[string]string `json:"translations"` // by language, of the sentences above
}

// field is a fields.Field without what the page's markup has, and with its messages worked out.
type field struct {
	Key     string `json:"key"`
	Line    int    `json:"line"`
	Default string `json:"default,omitempty"`

	Control  string   `json:"control"`
	Unit     string   `json:"unit,omitempty"`
	Options  []string `json:"options,omitempty"`
	Guided   bool     `json:"guided,omitempty"`
	Disabled bool     `json:"disabled,omitempty"`
	Assumed  string   `json:"assumed,omitempty"`

	Secret       bool           `json:"secret,omitempty"`
	PasswordOnly bool           `json:"passwordOnly,omitempty"`
	Generate     *fields.Recipe `json:"generate,omitempty"`

	Required     bool           `json:"required,omitempty"`
	Recommended  bool           `json:"recommended,omitempty"`
	Declared     bool           `json:"declared,omitempty"` // that it is required
	RequiredWhen *fields.Rule   `json:"requiredWhen,omitempty"`
	ShownWhen    *fields.Rule   `json:"shownWhen,omitempty"`
	FallsBackTo  []string       `json:"fallsBackTo,omitempty"`
	Consequence  string         `json:"consequence,omitempty"`
	Checks       []fields.Check `json:"checks,omitempty"`

	Missing     message.Text `json:"missing,omitzero"`
	Placeholder message.Text `json:"placeholder,omitzero"`
	Deprecated  message.Text `json:"deprecated,omitzero"`
}

type removal struct {
	Key     string       `json:"key"`
	Message message.Text `json:"message"`
}

func compile(snapshot *store.Snapshot, editor *views.Editor, templateName, fileName string) tables {
	schema := snapshot.Schema
	t := tables{
		File: fileName, CaseInsensitive: schema.CaseInsensitive,
		Fields: []field{}, Rules: schema.Rules, Patterns: schema.Patterns, Accidents: fields.AccidentChecks(),
		Sentences: newSentences(templateName, fileName),
		Mask:      store.Mask, MaxFileSize: envfile.MaxFileSize, MaxKeys: envfile.MaxKeys, MaxValueSize: envfile.MaxValueSize,
	}
	for _, f := range schema.Fields {
		t.Fields = append(t.Fields, compileField(editor.Rows[f.Key]))
	}
	for _, removed := range schema.Removed {
		t.Removed = append(t.Removed, removal{removed.Key, removed.Message()})
	}
	if checksTimeZones(schema) {
		t.TimeZones = strings.Join(fields.TimeZones(), " ")
	}
	for _, loaders := range offered(snapshot.Loaders) {
		t.Choices = append(t.Choices, compileChoice(loaders, snapshot))
	}
	return t
}

func compileField(row *views.Row) field {
	f := row.Field
	compiled := field{
		Key: f.Key, Line: f.Line, Default: f.Default,
		Control: templates.SiteControl(f), Unit: f.Unit, Options: f.Options, Guided: row.Guided,
		Disabled: f.Disabled, Assumed: f.Assumed,
		Secret: row.Secret, PasswordOnly: f.PasswordOnly, Generate: f.Generate,
		Required: f.Level == fields.Required, Recommended: f.Level == fields.Recommended, RequiredWhen: f.RequiredWhen,
		ShownWhen: f.ShownWhen, FallsBackTo: f.FallsBackTo, Consequence: f.Consequence, Checks: f.Checks,
	}
	if compiled.Required || f.RequiredWhen != nil {
		compiled.Missing, compiled.Declared = f.MissingMessage(), f.LevelDeclared
	}
	if f.Placeholder {
		compiled.Placeholder = f.PlaceholderMessage()
	}
	if f.Deprecated != "" {
		compiled.Deprecated = f.DeprecatedMessage()
	}
	return compiled
}

// checksTimeZones goes by the schema's JSON, since a check may lie deep in a list, a shape or a rule.
func checksTimeZones(schema *fields.Schema) bool {
	encoded, _ := json.Marshal(schema) // pack reports what cannot be encoded
	return bytes.Contains(encoded, []byte(`"kind":"`+fields.IsTimeZone+`"`))
}

// offered lists the sets of loaders to choose from: the project's own, the common ones, and each alone.
func offered(own envfile.Loaders) []envfile.Loaders {
	others := []envfile.Loaders{envfile.Common()}
	for _, loader := range envfile.All() {
		others = append(others, envfile.Loaders{loader})
	}
	others = slices.DeleteFunc(others, func(other envfile.Loaders) bool { return slices.Equal(other, own) })
	return slices.Insert(others, 0, own)
}
