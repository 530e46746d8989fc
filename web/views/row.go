// Package views arranges a project for the templates: what each page shows, and in which order.
package views

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
	"configui/web/form"
)

// Row is one setting on the page.
type Row struct {
	edit.Setting
	Stored     form.Entry  // what the controls hold while the row is untouched
	Entry      form.Entry  // what they hold now
	Reset      *form.Entry // the template's value; nil for a sample secret, which nobody should go back to
	Changed    bool
	Sample     bool // nobody has set the app up, and what the row withholds is only the template's
	Made       bool // by the first run
	CanMake    bool
	InFirstRun bool
	Needed     bool         // a question of the first run
	Example    string       // a placeholder of the template, which the blank box stands for
	Follows    string       // the key whose change this one follows
	Effective  *edit.Origin // what the app gets in place of this file's value
	Problems   []edit.Problem
	Correction *Correction
	Probes     []Probe
	Presets    []Preset // those whose first key this is
	Filtered   bool     // left out by the page's filter

	// Without scripts a row's button loads the page again, and these say what it asked for.
	Focused  bool
	Shown    bool   // the secret box is unmasked
	Revealed string // the stored secret
	MenuOpen bool
	AnyText  bool // a text box in the place of a guessed switch

	farDown bool
	group   *Group
}

// Correction offers the value that was probably meant.
type Correction struct {
	Value string // "" where it holds a secret, and is fetched only when the person takes it
}

// newRow shows a setting of the plan's result.
func newRow(setting edit.Setting, plan *edit.Review, defaults map[string]envfile.Value) *Row {
	key, project := setting.Field.Key, plan.Before
	row := &Row{Setting: setting, Stored: StoredEntry(setting), Reset: TemplateEntry(setting.Field, defaults), CanMake: project.Setup.CanMake(key)}
	if project.IsFirstRun() && (setting.Secret || setting.HasPassword) {
		now, _ := plan.After.Value(key)
		shipped := defaults[key]
		row.Sample = cmp.Or(now.Expression, now.Text) == cmp.Or(shipped.Expression, shipped.Text)
	}
	row.Stored.Hash = project.Setup.TakesHash(key)
	// A secret that was made for this page is no stored one, and stands in its box.
	if made, isMade := plan.Made[key]; isMade {
		row.Made = true
		if setting.Secret {
			row.Stored.Text, row.Stored.Withheld = form.Shown(made), false
		}
	}
	row.Entry = row.Stored
	return row
}

func (r *Row) change(entry form.Entry) {
	switch {
	case r.HasPassword && !entry.SplitURL && entry.Text != "":
		entry.Mode = form.NoPassword // a whole value, as a preset or Reset gives
	case r.Stored.Withheld && entry.Text == "" && entry.Mode == "":
		entry.Mode = form.Empty
	}
	entry.SplitURL = r.Stored.SplitURL
	r.Entry, r.Changed = entry, true
}

// StoredEntry is what the controls of an untouched row hold.
func StoredEntry(setting edit.Setting) form.Entry {
	entry := form.Entry{
		Key: setting.Field.Key, Text: form.Shown(setting.Text),
		SplitURL: setting.HasPassword || setting.Field.PasswordOnly && !setting.Secret,
		Withheld: setting.Secret && setting.State == edit.Filled,
	}
	if setting.Expands && !setting.Secret {
		entry.Text, entry.Expand = form.ShownExpression(setting.Text), true
	}
	return entry
}

// TemplateEntry gives a field the template's value, commented out or not. It is nil where that is empty or a sample secret.
// The defaults are the template's values.
func TemplateEntry(field *fields.Field, defaults map[string]envfile.Value) *form.Entry {
	value, active := defaults[field.Key]
	if !active {
		value.Text = field.Default
		if form.HasReferences(field.Default) && envfile.IsWellFormed(field.Default) {
			value.Expression = field.Default
		}
	}
	switch written := cmp.Or(value.Expression, value.Text); {
	case written == "":
		return nil
	case value.Expression != "":
		return &form.Entry{Key: field.Key, Text: form.ShownExpression(written), Expand: true}
	case edit.Conceal(field, written) != written:
		return nil
	}
	return &form.Entry{Key: field.Key, Text: form.Shown(value.Text)}
}

// object adds a reason why the row cannot be saved, unless a problem says the same.
func (r *Row) object(why message.Text) {
	at := slices.IndexFunc(r.Problems, func(problem edit.Problem) bool { return problem.Message.String() == why.String() })
	if at < 0 {
		r.Problems = slices.Insert(r.Problems, 0, edit.Problem{Key: r.Key(), Error: true, Message: why})
	}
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
func (r *Row) KeepsSecret() bool { return r.Stored.Withheld && !r.Changed }

// KeepsPassword reports whether a URL's stored password stands behind the blank password control.
func (r *Row) KeepsPassword() bool {
	return r.HasPassword && r.Entry.KeepsPassword() && secret.InheritsPassword(r.Stored.Text, r.Entry.Text)
}

// CanEnable reports whether the template has a value for the row that is commented out, and the row has a box to put it in.
func (r *Row) CanEnable() bool {
	listsValues := r.Control() == Switch || r.Control() == Menu
	return r.Field.Disabled && r.Reset != nil && !listsValues
}

// IsGuess reports whether the values that the row's control lists are not declared, so that the person may know better.
func (r *Row) IsGuess() bool { return !r.Field.Declares(fields.AboutType) }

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
	case r.AnyText, r.Stored.Expand, r.Entry.Expand, r.Reset != nil && r.Reset.Expand:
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

// Action is a button in a row's menu.
type Action string

// The actions, in the order of their buttons.
const (
	Revert Action = "revert"
	Reset  Action = "reset"
	Clear  Action = "clear"
	Unset  Action = "unset"
	Other  Action = "other"
)

// Actions lists those that would change the row. Where scripts run, actions.js makes the same list.
func (r *Row) Actions() []Action {
	var actions []Action
	addIf := func(wanted bool, action Action) {
		if wanted {
			actions = append(actions, action)
		}
	}
	addIf(r.Changed, Revert)
	addIf(r.Reset != nil && r.Reset.Text != r.Entry.Text, Reset)
	addIf(r.Current() != edit.Empty, Clear)
	addIf(r.Current() != edit.Unset, Unset)
	addIf(r.Control() == Switch && r.IsGuess(), Other)
	return actions
}
