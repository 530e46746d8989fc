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
	draft := r.typed(stored)
	r.switchFeatures(&draft, stored)
	pressedFor, err := r.press(&draft, stored)
	if err != nil {
		return Reply{}, err
	}
	draft.Revision = r.revision(stored, draft)
	t, err := r.tryDraft(stored, draft)
	if err != nil {
		return Reply{}, err
	}
	editor := r.rowsOf(t)
	editor.Notices.Conditions, editor.Notices.Saved = r.conditions(), r.saved(r.Query.Get("saved"))
	if err := r.showPress(editor, pressedFor, t); err != nil {
		return Reply{}, err
	}
	if draft.FirstRun.Deliberate && r.filter() == "" {
		return Reply{View: templates.FirstRun(r.frame(stored), r.firstRun(editor, t))}, nil
	}
	editor.Notices.Compare(stored.UnknownKeys(), stored.Upgrade())
	editor.Show(r.filter())
	return Reply{View: templates.Editor(r.frame(stored), editor)}, nil
}

// rowsOf lays a draft, and what came of trying it, over the settings.
func (r *request) rowsOf(t trial) *views.Editor {
	editor := views.NewEditor(t.start, t.tried, r.Project.Translated(t.stored, locale.Of(r.ctx).Tag), t.draft)
	if r.Dial != nil {
		editor.AddProbes(t.tried.After.Connections())
	}
	return editor
}

// filter is the one that the request asks for, if any.
func (r *request) filter() views.Filter {
	if chosen := r.Form["show"]; len(chosen) > 0 {
		return views.Filter(chosen[len(chosen)-1]) // a filter's button comes after the form's own field
	}
	return views.Filter(r.Query.Get("show"))
}

// showPress shows what came of a button that loaded the page again, and gives its row the focus.
func (r *request) showPress(editor *views.Editor, key string, t trial) error {
	if r.Form.Has("add") && key == "" {
		editor.NewKeyFailure = message.New("The template does not allow a key of that name.")
	}
	if r.Form.Has("test") && r.Dial != nil {
		probe, err := r.runProbe(t.stored, t.tried.After)
		if err != nil {
			return err
		}
		key = probe.Keys[0]
		editor.ShowProbe(probe)
	}
	row := editor.Rows[key]
	if row == nil {
		return nil
	}
	row.Focused, row.MenuOpen, row.AnyText = true, r.Form.Has("more"), r.Form.Has("other")
	row.Shown = r.Form.Has("reveal") && r.Form.Get("shown") != key
	if row.Shown && (row.KeepsSecret() || row.KeepsPassword() && row.Entry.Password == "") {
		secret, err := r.revealed(t.shownFor(key), row.Setting)
		row.Revealed = secret.Value
		return err
	}
	return nil
}
