// Package templates renders the pages.
package templates

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/views"
)

// t translates a sentence of the page's own. The format must be a string literal, as for message.New.
func t(ctx context.Context, format string, args ...any) string {
	return say(ctx, message.New(format, args...))
}

func say(ctx context.Context, text message.Text) string { return locale.Of(ctx).Say(text) }

func loaderTitles(ctx context.Context, loaders envfile.Loaders) string {
	if len(loaders) > 2 {
		return t(ctx, "{0} common loaders", len(loaders))
	}
	var titles []string
	for _, loader := range loaders {
		titles = append(titles, loader.Title)
	}
	return strings.Join(titles, " + ")
}

func sectionTitle(ctx context.Context, title string) string {
	if title == "" {
		return t(ctx, "General")
	}
	return title
}

func filterTitle(ctx context.Context, filter views.Filter) string {
	switch filter {
	case views.Attention:
		return t(ctx, "Needs attention")
	case views.Changed:
		return t(ctx, "Changed")
	}
	return t(ctx, "All")
}

// actionTitle labels a button of a row's menu. The value is the template's.
func actionTitle(ctx context.Context, action views.Action, value string) string {
	switch action {
	case views.Revert:
		return t(ctx, "Revert my change")
	case views.Reset:
		return t(ctx, "Reset to “{0}”", value)
	case views.Clear:
		return t(ctx, "Set to empty")
	case views.Other:
		return t(ctx, "Type another value")
	}
	return t(ctx, "Unset")
}

func unitTitle(ctx context.Context, unit string) string {
	switch unit {
	case "seconds":
		return t(ctx, "seconds")
	case "minutes":
		return t(ctx, "minutes")
	case "hours":
		return t(ctx, "hours")
	case "days":
		return t(ctx, "days")
	case "bytes":
		return t(ctx, "bytes")
	}
	return unit
}

// subjectOf names a message's key, unless the message begins with it.
func subjectOf(ctx context.Context, key string, text message.Text) string {
	if strings.HasPrefix(say(ctx, text), key+" ") {
		return ""
	}
	return key
}

// blankTitle says what a row's control stands for while it is blank.
func blankTitle(ctx context.Context, row *views.Row) string {
	if title := ownBlankTitle(ctx, row); title != "" && !row.Changed && !row.HasPassword {
		return title
	}
	switch {
	case row.KeepsSecret():
		return t(ctx, "Set. Type to replace it.")
	case row.Current() == edit.Unset:
		return t(ctx, "Not set")
	}
	return t(ctx, "Empty")
}

// ownBlankTitle is what an untouched row's blank box says, where the usual words would mislead.
func ownBlankTitle(ctx context.Context, row *views.Row) string {
	switch {
	case row.Example != "":
		return t(ctx, "For example: {0}", row.Example)
	case row.Stored.Hash && (row.Sample || !row.Stored.Withheld):
		return t(ctx, "Type a password")
	case row.Sample && (row.Stored.Withheld || row.HasPassword):
		return t(ctx, "A sample. Type to replace it.")
	}
	return ""
}

func passwordTitle(ctx context.Context, row *views.Row) string {
	if row.KeepsPassword() {
		return cmp.Or(ownBlankTitle(ctx, row), t(ctx, "Set. Type to replace it."))
	}
	return t(ctx, "No password")
}

func showTitle(ctx context.Context, row *views.Row) string {
	if row.Shown {
		return t(ctx, "Hide")
	}
	return t(ctx, "Show")
}

func changesTitle(ctx context.Context, changes int) string {
	switch changes {
	case 0:
		return t(ctx, "No unsaved changes")
	case 1:
		return t(ctx, "1 unsaved change")
	}
	return t(ctx, "{0} unsaved changes", changes)
}

func finishTitle(ctx context.Context, frame views.Frame) string {
	if frame.Command != "" {
		return t(ctx, "Finish and start {0}", frame.Command)
	}
	return t(ctx, "Finish and close")
}

// ProbeTitle is the label of a connection test's button.
func ProbeTitle(ctx context.Context, probe views.Probe) string {
	switch {
	case probe.Asking:
		return t(ctx, "Send it to {0}", probe.Host)
	case probe.Host == "":
		return t(ctx, "Test {0}", probe.Title)
	}
	return t(ctx, "Test {0} at {1}", probe.Title, probe.Host)
}

func otherLanguages(ctx context.Context) []*locale.Language {
	return slices.DeleteFunc(slices.Clone(locale.All), func(language *locale.Language) bool { return language == locale.Of(ctx) })
}
