package actions

import (
	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/templates"
	"configui/web/views"
)

// editor shows the settings with the posted draft laid over them.
func (r *request) editor() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	posted, draft := r.Form, r.Draft.Typed()
	pressedFor := press(posted, &draft, stored)

	after := stored
	if len(draft.Entries) > 0 {
		tried, err := r.try(draft)
		if err != nil {
			return Reply{}, err
		}
		after = tried.After
	}
	schema := r.Project.Translated(stored, locale.Of(r.ctx).Tag)
	editor := views.NewEditor(stored, after, schema, draft)
	editor.Notices.Compare(stored.UnknownKeys(), stored.Upgrade())
	editor.Notices.Conditions, editor.Notices.Saved = r.conditions(), r.saved(r.Query.Get("saved"))

	if posted.Has("add") && pressedFor == "" {
		editor.NewKeyFailure = message.New("The template does not allow a key of that name.")
	}
	if posted.Has("test") {
		probe, err := r.runProbe(stored, after)
		if err != nil {
			return Reply{}, err
		}
		pressedFor = probe.Keys[0]
		editor.ShowProbe(probe)
	}
	if row := editor.Rows[pressedFor]; row != nil {
		row.Focused = true
		if posted.Has("reveal") {
			row.Revealed = r.storedSecret(stored, row.Setting).Value
		}
	}

	filter := views.Filter(r.Query.Get("show"))
	if chosen := r.Form["show"]; len(chosen) > 0 {
		filter = views.Filter(chosen[len(chosen)-1]) // a filter's button comes after the form's own field
	}
	editor.Show(filter, editor.Notices.Saved == nil && (!stored.Exists || r.Command != ""))
	return Reply{View: templates.Editor(r.frame(stored), editor)}, nil
}
