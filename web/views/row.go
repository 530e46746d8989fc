// Package views arranges a project for the templates: what each page shows, and in which order.
package views

import (
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/secret"
	"configui/web/form"
)

// Row is one setting on the page.
type Row struct {
	edit.Setting
	Stored   form.Entry  // what the controls hold while the row is untouched
	Entry    form.Entry  // what they hold now
	Reset    *form.Entry // the template's value; nil for a sample secret, which nobody should go back to
	Changed  bool
	Problems []edit.Problem
	Probes   []Probe
	Guided   bool // part of the guided setup
	Filtered bool // left out by the page's filter
	Focused  bool // the page was loaded again for one of this row's buttons
	Revealed string
	farDown  bool
	group    *Group
}

func newRow(setting edit.Setting, defaults map[string]envfile.Value) *Row {
	stored := form.Entry{
		Key: setting.Field.Key, Text: form.Shown(setting.Text), Expand: setting.Expands && !setting.Secret,
		SplitURL: setting.HasPassword || setting.Field.PasswordOnly && !setting.Secret,
	}
	return &Row{Setting: setting, Stored: stored, Entry: stored, Reset: ResetEntry(setting.Field, defaults)}
}

// ResetEntry puts a field back as the template has it. The defaults are the template's values.
func ResetEntry(field *fields.Field, defaults map[string]envfile.Value) *form.Entry {
	value, active := defaults[field.Key]
	switch {
	case !active:
		return &form.Entry{Key: field.Key, Mode: form.Unset}
	case value.Expression != "":
		return &form.Entry{Key: field.Key, Text: form.Shown(value.Expression), Expand: true}
	case value.Text == "":
		return &form.Entry{Key: field.Key, Mode: form.Empty}
	case edit.Conceal(field, value.Text) != value.Text:
		return nil
	}
	return &form.Entry{Key: field.Key, Text: form.Shown(value.Text)}
}

// Key is the setting's name.
func (r *Row) Key() string { return r.Field.Key }

// Anchor is the id that a deep link to the key's row ends in.
func Anchor(key string) string { return "k-" + key }

// Deferred reports whether the row's controls should wait until the person gets near them.
func (r *Row) Deferred() bool { return r.farDown && !r.Changed && !r.Focused }

// Current is the state that the row would be saved in.
func (r *Row) Current() edit.State {
	switch {
	case !r.Changed:
		return r.State
	case r.Entry.Text != "":
		return edit.Filled
	case r.Entry.Mode == form.Unset:
		return edit.Unset
	}
	return edit.Empty
}

// KeepsSecret reports whether a stored secret stands behind the blank control.
func (r *Row) KeepsSecret() bool { return r.Secret && r.State == edit.Filled && !r.Changed }

// KeepsPassword reports whether a URL's stored password stands behind the blank password control.
func (r *Row) KeepsPassword() bool {
	return r.HasPassword && r.Entry.KeepsPassword() && secret.InheritsPassword(r.Stored.Text, r.Entry.Text)
}

// TemplateValue is the template's value, masked if it is a sample secret.
func (r *Row) TemplateValue() string { return edit.Conceal(r.Field, r.Field.Default) }

// Control is the kind of input that fits a row.
type Control uint8

// The controls. Free text and secrets get a text area: an input would drop the line breaks of a pasted key,
// and a password input would invite the browser to fill in the person's own login.
const (
	TextArea Control = iota
	SecretArea
	Input
	Switch
	Menu
)

// Control picks the row's input. A value that its usual control cannot hold gets a plainer one.
func (r *Row) Control() Control {
	field, texts := r.Field, r.Stored.Text+r.Entry.Text
	switch {
	case r.Secret:
		return SecretArea
	case strings.Contains(texts, "\n"), field.Type == fields.JSON:
		return TextArea
	case r.Stored.Expand || r.Entry.Expand || r.Reset != nil && r.Reset.Expand:
		return Input
	case field.Type == fields.Boolean && len(r.Choices()) == 2:
		return Switch
	case len(field.Options) > 0 && !field.OpenOptions && field.Type != fields.List:
		return Menu
	case field.Type == fields.String && len(field.Options) == 0:
		return TextArea
	}
	return Input
}

// Choices are the field's options, and any other value that the row has or can be given back.
func (r *Row) Choices() []string {
	choices := slices.Clone(r.Field.Options)
	held := []string{r.Stored.Text, r.Entry.Text}
	if r.Reset != nil {
		held = append(held, r.Reset.Text)
	}
	for _, text := range held {
		if text != "" && !slices.Contains(choices, text) {
			choices = append(choices, text)
		}
	}
	return choices
}

// Action is a button under a row's control.
type Action string

// The actions, in the order of their buttons. row.js keeps them current as the person types.
const (
	Revert Action = "revert"
	Reset  Action = "reset"
	Clear  Action = "clear"
	Unset  Action = "unset"
)

// Actions lists those that would change the row.
func (r *Row) Actions() []Action {
	var actions []Action
	state := r.Current()
	if r.Changed {
		actions = append(actions, Revert)
	}
	if r.Reset != nil && r.Reset.Text != "" && r.Reset.Text != r.Entry.Text {
		actions = append(actions, Reset)
	}
	if state != edit.Empty {
		actions = append(actions, Clear)
	}
	if state != edit.Unset {
		actions = append(actions, Unset)
	}
	return actions
}
