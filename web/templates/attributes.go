package templates

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/fields"
	"configui/web/views"

	"github.com/a-h/templ"
)

func sectionID(section int) string { return fmt.Sprint("s-", section) }

func groupID(section, group int) string { return fmt.Sprint("s-", section, "-", group) }

func titled(group *views.Group) bool { return group.Title != "" }

// rowData is what row.js needs to know besides what the controls hold. It leaves out the usual case, since a page has many rows.
func rowData(ctx context.Context, row *views.Row) templ.OrderedAttributes {
	data := templ.OrderedAttributes{
		{Key: "data-off", Value: row.Hidden},
		{Key: "data-password", Value: row.HasPassword},
		{Key: "data-expands", Value: row.Stored.Expand},
		{Key: "data-guessed", Value: row.Control() == views.Switch && row.IsGuess()},
		{Key: "data-attention", Value: len(row.Problems) > 0},
		{Key: "data-changed", Value: row.Changed},
		{Key: "data-shown", Value: row.Shown},
		{Key: "hidden", Value: row.Filtered},
	}
	add := func(name string, value any) { data = append(data, templ.KV(name, value)) }
	if row.State != edit.Filled {
		add("data-state", [...]string{edit.Unset: "unset", edit.Empty: "empty"}[row.State])
	}
	if row.Changed || row.Deferred() && !row.Secret {
		add("data-stored", row.Stored.Text)
	}
	if title := ownBlankTitle(ctx, row); title != "" {
		add("data-blank", title)
	}
	if row.Reset == nil {
		return data
	}
	add("data-reset-expands", row.Reset.Expand)
	if row.Reset.Text == row.Stored.Text {
		add("data-reset", true)
	} else {
		add("data-reset", row.Reset.Text)
	}
	return data
}

// placeholder is left out where the box is not blank. Once it is, row.js sets it.
func placeholder(ctx context.Context, row *views.Row) templ.OrderedAttributes {
	if row.Entry.Text != "" {
		return nil
	}
	return templ.OrderedAttributes{{Key: "placeholder", Value: blankTitle(ctx, row)}}
}

// hasLabel is false for radio buttons, and for a deferred row: a browser's autofill goes through every label at each keystroke.
func hasLabel(row *views.Row) bool { return row.Control() != views.Switch && !row.Deferred() }

// controlData ties a row's control to its label and its messages.
func controlData(row *views.Row) templ.OrderedAttributes {
	data := templ.OrderedAttributes{
		{Key: "id", Value: "c-" + row.Key()},
		{Key: "aria-describedby", Value: "h-" + row.Key() + " p-" + row.Key()},
		{Key: "autofocus", Value: row.Focused && !row.MenuOpen},
	}
	if !hasLabel(row) {
		data = append(data, templ.KV[string, any]("aria-label", row.Key()))
	}
	if slices.ContainsFunc(row.Problems, func(problem edit.Problem) bool { return problem.Error }) {
		data = append(data, templ.KV[string, any]("aria-invalid", "true"))
	}
	return data
}

// inputMode picks a phone's keyboard. Numbers get none of their own, since it may lack the minus sign.
func inputMode(field *fields.Field) string {
	switch field.Type {
	case fields.Port:
		return "numeric"
	case fields.URL:
		return "url"
	case fields.Email:
		return "email"
	}
	return ""
}

func isShort(row *views.Row) bool {
	numeric := []fields.Type{fields.Port, fields.Integer, fields.Number, fields.Duration}
	return slices.Contains(numeric, row.Field.Type) && !row.Entry.Expand
}

// areaText guards a leading line break, since the HTML parser drops a text area's first.
func areaText(text string) string {
	if strings.HasPrefix(text, "\n") {
		return "\n" + text
	}
	return text
}
