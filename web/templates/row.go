package templates

import (
	"context"
	"slices"
	"strings"

	"configui/internal/message"
	"configui/web/views"
)

// helpOf is all that a row says about its key.
func helpOf(ctx context.Context, row *views.Row) string {
	field := row.Field
	lines := []string{views.Reflow(field.OwnHelp)}
	if field.Example != "" {
		lines = append(lines, t(ctx, "Example: `{0}`", field.Example))
	}
	if field.Consequence != "" && !row.InFirstRun {
		lines = append(lines, t(ctx, "If you change it: {0}", field.Consequence))
	}
	lines = slices.DeleteFunc(append(lines, field.Docs...), func(line string) bool { return line == "" })
	return strings.Join(lines, "\n")
}

// HasMessages reports whether Messages renders anything.
func HasMessages(row *views.Row) bool {
	return len(row.Problems)+len(row.Probes) > 0 || row.Effective != nil || !noteOf(row).IsZero()
}

// noteOf says where a row's value comes from, if not from the row alone.
func noteOf(row *views.Row) message.Text {
	switch {
	case row.Supplied:
		return message.New("The environment supplies this.")
	case row.Follows != "":
		return message.New("Follows {0}.", row.Follows)
	case row.InheritedFrom != "":
		return message.New("Uses {0}: {1}", row.InheritedFrom, row.Inherited)
	case row.Incomplete:
		return message.New("A reference names something that the file does not set, so the app may get another value from its environment.")
	case row.Resolved != "":
		return message.New("Resolves to: {0}", row.Resolved)
	case row.Stored.Hash:
		return message.New("Only the hash of the password is stored.")
	}
	return message.Text{}
}

func correctionTitle(ctx context.Context, correction *views.Correction) string {
	if correction.Value == "" {
		return t(ctx, "Use the corrected value")
	}
	return t(ctx, "Use “{0}”", correction.Value)
}

func templateText(row *views.Row) string {
	if row.Reset == nil {
		return ""
	}
	return row.Reset.Text
}
