package actions

import (
	"net/http"

	"configui/internal/export"
	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) review() (Reply, error) {
	return r.showReview(r.Draft, views.Review{})
}

// showReview completes the view, which may bring a Failure or Finishing with it.
func (r *request) showReview(draft form.Draft, view views.Review) (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	if view.Review, err = r.Project.Review(draft.Edit()); err != nil {
		return Reply{}, err
	}
	if len(draft.Entries) == 0 {
		draft.Revision = view.Revision // so that what is saved is what was reviewed
	}
	view.Draft, view.Formats, view.ReadOnly = draft, export.Formats(), r.conditions().ReadOnly
	view.Finishing = r.Finish != nil && (view.Finishing || r.Command != "")

	status := http.StatusOK
	if len(view.Objections) > 0 || !view.Failure.IsZero() {
		status = http.StatusUnprocessableEntity
	}
	return Reply{Status: status, View: templates.Review(r.frame(stored), view)}, nil
}

func failedReview(err error) views.Review { return views.Review{Failure: message.Of(err)} }
