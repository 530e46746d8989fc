package templates

import (
	"fmt"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/fields"
	"configui/web/views"

	"github.com/a-h/templ"
)

// The browser lays out a block of rows only when it comes near the screen.
const rowsPerBlock = 20

func sectionID(section int) string { return fmt.Sprint("s-", section) }

func groupID(section, group int) string { return fmt.Sprint("s-", section, "-", group) }

func titled(group *views.Group) bool { return group.Title != "" }

func allFiltered(rows []*views.Row) bool {
	return !slices.ContainsFunc(rows, func(row *views.Row) bool { return !row.Filtered })
}

func stateName(state edit.State) string {
	return [...]string{edit.Unset: "unset", edit.Empty: "empty", edit.Filled: "filled"}[state]
}

// rowData is what row.js needs to know besides what the controls hold.
func rowData(row *views.Row) templ.OrderedAttributes {
	data := templ.OrderedAttributes{
		{Key: "data-state", Value: stateName(row.State)},
		{Key: "data-guided", Value: row.Guided},
		{Key: "data-off", Value: row.Hidden},
		{Key: "data-password", Value: row.HasPassword},
		{Key: "data-expands", Value: row.Stored.Expand},
		{Key: "data-attention", Value: len(row.Problems) > 0},
		{Key: "data-noted", Value: row.Supplied || row.InheritedFrom+row.Resolved != ""},
		{Key: "data-changed", Value: row.Changed},
		{Key: "hidden", Value: row.Filtered},
	}
	if row.Changed {
		data = append(data, templ.KV[string, any]("data-stored", row.Stored.Text))
	}
	if row.Reset != nil && row.Reset.Text != "" {
		data = append(data, templ.KV[string, any]("data-reset", row.Reset.Text), templ.KV[string, any]("data-reset-expands", row.Reset.Expand))
	}
	return data
}

// hasLabel is false for radio buttons, and for a deferred row: a browser's autofill goes through every label at each keystroke.
func hasLabel(row *views.Row) bool { return row.Control() != views.Switch && !row.Deferred() }

// controlData ties a row's control to its label and its messages.
func controlData(row *views.Row) templ.OrderedAttributes {
	data := templ.OrderedAttributes{
		{Key: "id", Value: "c-" + row.Key()},
		{Key: "aria-describedby", Value: "h-" + row.Key() + " p-" + row.Key()},
		{Key: "autofocus", Value: row.Focused},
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

func offersReferences(row *views.Row) bool {
	return row.Entry.Expand || strings.Contains(row.Entry.Text, "${")
}
