package handlers

import (
	"net/http"
	"net/url"
	"slices"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/probe"
	"configui/web/templates"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

func (s *server) testConnection(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	tried, err := s.try(draftOf(c))
	if err != nil {
		return err
	}
	view, err := s.runProbe(c, stored, tried.After)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.Probe(view))
}

// runProbe runs the posted test on what is typed. It contacts no host but the one that the button named.
func (s *server) runProbe(c echo.Context, stored, typed *edit.Snapshot) (views.Probe, error) {
	request, _ := url.ParseQuery(c.Request().PostForm.Get("test")) // a damaged one matches no test
	tests := typed.Connections()
	at := slices.IndexFunc(tests, func(test connection.Test) bool { return test.ID == request.Get("id") })
	if at < 0 {
		return views.Probe{}, failure{http.StatusUnprocessableEntity, message.New("These settings no longer describe a connection that can be tested.")}
	}
	view := views.Probe{Test: tests[at]}
	switch {
	case view.Host != request.Get("host"):
		view.Result = &connection.Result{Message: message.New("The address has changed. Press the button again to test the new one.")}
	case !request.Has("confirmed") && view.MovesSecret(stored.Connections()):
		view.Asking = true
	default:
		s.log(c, "tested a connection", "key", view.Keys[0])
		view.Result = new(probe.Run(c.Request().Context(), view.Test))
	}
	return view, nil
}
