package actions

import (
	"net/http"
	"net/url"
	"slices"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) testConnection() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	tried, err := r.try(r.Draft)
	if err != nil {
		return Reply{}, err
	}
	view, err := r.runProbe(stored, tried.After)
	if err != nil {
		return Reply{}, err
	}
	return Reply{View: templates.Probe(view)}, nil
}

// runProbe runs the posted test on what is typed. It contacts no host but the one that the button named.
func (r *request) runProbe(stored, typed *edit.Snapshot) (views.Probe, error) {
	request, _ := url.ParseQuery(r.Form.Get("test")) // a damaged one matches no test
	tests := typed.Connections()
	at := slices.IndexFunc(tests, func(test connection.Test) bool { return test.ID == request.Get("id") })
	if at < 0 {
		return views.Probe{}, Failure{http.StatusUnprocessableEntity, message.New("These settings no longer describe a connection that can be tested.")}
	}
	view := views.Probe{Test: tests[at]}
	switch {
	case view.Host != request.Get("host"):
		view.Result = &connection.Result{Message: message.New("The address has changed. Press the button again to test the new one.")}
	case !request.Has("confirmed") && view.MovesSecret(stored.Connections()):
		view.Asking = true
	default:
		r.Log.Info("tested a connection", "key", view.Keys[0])
		view.Result = new(r.Dial(r.ctx, view.Test))
	}
	return view, nil
}
