package handlers

import (
	"net/http"

	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/templates"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

// editor shows the settings with the posted draft laid over them.
func (s *server) editor(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	posted, draft := c.Request().PostForm, draftOf(c).Typed()
	pressedFor := press(posted, &draft, stored)

	after := stored
	if len(draft.Entries) > 0 {
		tried, err := s.try(draft)
		if err != nil {
			return err
		}
		after = tried.After
	}
	schema := s.Project.Translated(stored, locale.Of(c.Request().Context()).Tag)
	editor := views.NewEditor(stored, after, schema, draft)
	editor.Notices.Compare(stored.UnknownKeys(), stored.Upgrade())
	editor.Notices.Conditions, editor.Notices.Saved = s.Project.Conditions(), s.saved(c.QueryParam("saved"))

	if posted.Has("add") && pressedFor == "" {
		editor.NewKeyFailure = message.New("The template does not allow a key of that name.")
	}
	if posted.Has("test") {
		probe, err := s.runProbe(c, stored, after)
		if err != nil {
			return err
		}
		pressedFor = probe.Keys[0]
		editor.ShowProbe(probe)
	}
	if row := editor.Rows[pressedFor]; row != nil {
		row.Focused = true
		if posted.Has("reveal") {
			row.Revealed = s.storedSecret(c, stored, row.Setting).Value
		}
	}

	var filter views.Filter
	if chosen := c.Request().Form["show"]; len(chosen) > 0 {
		filter = views.Filter(chosen[len(chosen)-1]) // a filter's button comes after the form's own field
	}
	editor.Show(filter, editor.Notices.Saved == nil && (!stored.Exists || s.Command != ""))
	return render(c, http.StatusOK, templates.Editor(s.frame(c, stored), editor))
}
