package handlers

import (
	"net/http"

	"configui/internal/export"
	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

func (s *server) review(c echo.Context) error {
	return s.showReview(c, draftOf(c), views.Review{})
}

// showReview completes the view, which may bring a Failure or Finishing with it.
func (s *server) showReview(c echo.Context, draft form.Draft, view views.Review) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	if view.Review, err = s.Project.Review(draft.Edit()); err != nil {
		return err
	}
	if len(draft.Entries) == 0 {
		draft.Revision = view.Revision // so that what is saved is what was reviewed
	}
	view.Draft, view.Formats, view.ReadOnly = draft, export.Formats(), s.Project.Conditions().ReadOnly
	view.Finishing = s.Finish != nil && (view.Finishing || s.Command != "")

	status := http.StatusOK
	if len(view.Objections) > 0 || !view.Failure.IsZero() {
		status = http.StatusUnprocessableEntity
	}
	return render(c, status, templates.Review(s.frame(c, stored), view))
}

func failedReview(err error) views.Review { return views.Review{Failure: message.Of(err)} }
