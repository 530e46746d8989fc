// Package site writes the offline generator: one HTML file that makes a .env in the browser.
// It compiles what the template and the loaders call for into tables, which web/static/js/offline applies.
package site

import (
	"bytes"
	"context"
	"path/filepath"
	"unicode/utf8"

	"configui/internal/locale"
	"configui/internal/message"
	"configui/internal/store"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

// Build makes the page for a template. It reads no .env, state or environment, whatever the options say.
// The title may be empty.
func Build(ctx context.Context, options store.Options, title string) ([]byte, error) {
	options.DownloadOnly = true
	project, err := store.Open(options)
	if err != nil {
		return nil, err
	}
	snapshot, err := project.Load()
	if err != nil {
		return nil, err
	}
	for _, entry := range snapshot.Template.Entries {
		if !utf8.ValidString(entry.Raw) {
			return nil, message.New("{0}:{1} has bytes that are not UTF-8, which a web page cannot carry. Save the template as UTF-8.",
				project.Display(project.TemplatePath), entry.Line)
		}
	}

	page := templates.SitePage{
		Title: title, File: filepath.Base(project.EnvPath),
		Template: templates.SiteTemplate{Text: snapshot.Template.String(), Layered: snapshot.InEffect()},
	}
	for _, language := range locale.All {
		editor := views.NewEditor(snapshot, snapshot, project.Translated(snapshot, language.Tag), form.Draft{})
		if len(page.Editions) > 0 {
			markSameHelp(editor, page.Editions[0].Editor)
		}
		page.Editions = append(page.Editions, templates.SiteEdition{Language: language, Editor: editor})
	}
	tables := compile(snapshot, page.Editions[0].Editor, filepath.Base(project.TemplatePath), page.File)
	for _, choice := range tables.Choices {
		page.Choices = append(page.Choices, choice.loaders)
	}
	if page.Tables, err = pack(tables); err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = templates.Site(page).Render(ctx, &html)
	return html.Bytes(), err
}

// markSameHelp keeps help that has no translation, and none of the page's own labels, from being written twice.
func markSameHelp(editor, first *views.Editor) {
	for key, row := range editor.Rows {
		f := row.Field
		row.SameHelp = f.Description != "" && f.Description == first.Rows[key].Field.Description && f.Example == "" && f.Consequence == ""
	}
}
