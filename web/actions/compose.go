package actions

import (
	"net/http"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/templates"
	"configui/web/views"
)

// composeFiles lists none where there is nothing to choose.
func (r *request) composeFiles(stored *edit.Snapshot) views.ComposeFiles {
	if r.Around == nil {
		return views.ComposeFiles{}
	}
	var inUse []string
	if stored.Compose != nil {
		inUse = stored.Compose.Files
	}
	available, chosen := r.Around.ComposeChoices()
	if len(chosen) == 0 && len(available) <= min(1, len(inUse)) {
		return views.ComposeFiles{}
	}
	return views.ComposeFiles{Available: available, InUse: inUse, Chosen: len(chosen) > 0}
}

func (r *request) composeForm() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	return Reply{View: templates.ComposeFiles(r.frame(stored), r.Draft.Typed(), r.composeFiles(stored))}, nil
}

func (r *request) chooseCompose() (Reply, error) {
	if r.Around == nil {
		return Reply{}, notFound()
	}
	files := r.Form["compose"]
	if r.Form.Has("detect") {
		files = nil
	}
	if err := r.Around.ChooseCompose(files); err != nil {
		return Reply{}, Failure{http.StatusUnprocessableEntity, message.Of(err)}
	}
	return r.CarryOn(), nil
}
