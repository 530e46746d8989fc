package templates

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/locale"
	"configui/internal/message"
	"configui/internal/store"
	"configui/web/form"
	"configui/web/static"
	"configui/web/views"

	"github.com/a-h/templ"
)

// SitePage is the offline generator.
type SitePage struct {
	Title, File string
	Editions    []SiteEdition
	Choices     []envfile.Loaders
	Template    SiteTemplate
	Tables      []byte // JSON, through gzip
}

// SiteTemplate is not compressed, so that a search or a secret scanner sees what the page publishes.
type SiteTemplate struct {
	Text    string `json:"text"`
	Layered bool   `json:"layered"` // the app reads the template too, as Symfony does
}

// SiteEdition is the generator in one language.
type SiteEdition struct {
	Language *locale.Language
	Editor   *views.Editor
}

func (p SitePage) frame(ctx context.Context) views.Frame {
	frame := views.Frame{Project: p.Title, File: p.File, Path: p.File, DownloadOnly: true}
	if p.Title == "" {
		frame.Project = t(ctx, "Settings generator")
	}
	return frame
}

// inLanguage renders its children in a language.
func inLanguage(language *locale.Language) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) error {
		return templ.GetChildren(ctx).Render(language.Into(templ.ClearChildren(ctx)), w)
	}
}

// stubbed leaves the rows to the script, which has to build them anyway for a file that is opened.
func stubbed(editor *views.Editor) *views.Editor {
	editor.Show(views.All, false)
	for _, row := range editor.Rows {
		row.Stub = true
	}
	return editor
}

// SiteControl names the stencil that a field's row is built from while its value is an ordinary one.
func SiteControl(field *fields.Field) string {
	return stencilName(&views.Row{Setting: store.Setting{Field: field}})
}

func stencilName(row *views.Row) string {
	switch row.Control() {
	case views.SecretArea:
		return "secret"
	case views.Switch:
		return "switch"
	case views.Menu:
		return "menu"
	case views.TextArea:
		return "area"
	}
	name := "input"
	if isShort(row) {
		name += "-short"
	}
	if mode := inputMode(row.Field); mode != "" {
		name += "-" + mode
	}
	return name
}

// stencilRows has a row for each control, with gaps such as {key} for the script to fill.
// It removes the parts that a field has no use for.
func stencilRows() []*views.Row {
	options := []string{"{first}", "{second}"}
	var rows []*views.Row
	for _, field := range []fields.Field{
		{Type: fields.String}, {Secret: true}, {Type: fields.Boolean, Options: options}, {Type: fields.Choice, Options: options},
		{Type: fields.Path}, {Type: fields.Integer}, {Type: fields.Port}, {Type: fields.URL}, {Type: fields.Email},
	} {
		field.Key, field.Unit = "{key}", "{unit}"
		entry := form.Entry{Key: field.Key}
		rows = append(rows, &views.Row{Setting: store.Setting{Field: &field, Secret: field.Secret}, Stored: entry, Entry: entry})
	}
	return rows
}

// fullRow has the parts that any control may come with.
func fullRow(disabled bool) *views.Row {
	field := &fields.Field{Key: "{key}", Type: fields.URL, Default: "{value}", Disabled: disabled, Generate: &fields.Recipe{}}
	entry := form.Entry{Key: field.Key, SplitURL: true}
	return &views.Row{Setting: store.Setting{Field: field}, Stored: entry, Entry: entry}
}

func messageGap() message.Text { return message.Verbatim("{message}") }

func objectionStencil(kind store.ObjectionKind) views.Review {
	return views.Review{Review: &store.Review{Objections: []store.Objection{{Key: "{key}", Kind: kind, Message: messageGap()}}}}
}

func differenceStencil(kind store.DifferenceKind) []store.Difference {
	return []store.Difference{{Key: "{key}", Kind: kind, Before: "{before}", After: "{after}", Note: messageGap()}}
}

func choiceTitle(ctx context.Context, loaders envfile.Loaders) string {
	if slices.Equal(loaders, envfile.Common()) {
		return loaderTitles(ctx, loaders)
	}
	titles := make([]string, len(loaders))
	for i, loader := range loaders {
		titles[i] = loader.Title
	}
	return strings.Join(titles, " + ")
}

// sitePolicy lets the page's own style and script run, and nothing be fetched or sent.
func sitePolicy() string {
	return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; form-action 'none'; base-uri 'none'",
		hashSource(static.InlineStyles()), hashSource(static.InlineScript()))
}

func hashSource(content string) string {
	digest := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}

func inlineIcon() templ.SafeURL {
	return templ.SafeURL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(static.Icon().Content))
}
