package actions

import (
	"cmp"
	"net/http"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) siblings() []string {
	if r.Around == nil {
		return nil
	}
	return r.Around.Siblings()
}

func (r *request) compare() (Reply, error) {
	view := views.Compare{Others: r.siblings()}
	if len(view.Others) == 0 {
		return Reply{}, noSiblings()
	}
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	view.Other = cmp.Or(r.Draft.CopyFrom, view.Others[0])
	status := http.StatusOK
	if other, err := r.Around.LoadSibling(view.Other); err != nil {
		status, view.Failure = http.StatusUnprocessableEntity, message.Of(err)
	} else {
		view.Comparison = edit.Compare(stored, other)
	}
	return Reply{Status: status, View: templates.Compare(r.frame(stored), r.Draft.Typed(), view)}, nil
}

// copies reads the values that a draft takes from another file. They may be secrets, so the draft holds their keys alone.
func (r *request) copies(draft form.Draft) ([]edit.Change, error) {
	if len(draft.Copy) == 0 {
		return nil, nil
	}
	if r.Around == nil {
		return nil, noSiblings()
	}
	other, err := r.Around.LoadSibling(draft.CopyFrom)
	if err != nil {
		return nil, Failure{http.StatusUnprocessableEntity, message.Of(err)}
	}
	return edit.CopyFrom(other, draft.Copy...).Changes, nil
}

func noSiblings() Failure {
	return Failure{http.StatusNotFound, message.New("There is no other env file to compare with.")}
}
