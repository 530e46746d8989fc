package handlers

import (
	"net/http"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/templates"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

// finish stops the server, by way of the review if anything is left to save.
func (s *server) finish(c echo.Context) error {
	if s.Finish == nil {
		return echo.ErrNotFound
	}
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	draft := draftOf(c).Typed()
	switch {
	case len(draft.Entries) > 0 && !s.Project.DownloadOnly, s.Command != "" && !stored.Exists:
		return s.showReview(c, draft, views.Review{Finishing: true})
	case !s.mayFinish(stored):
		return s.showReview(c, draft, views.Review{Failure: message.New("{0} cannot start until the errors below are mended.", s.Command)})
	}
	return s.finishWith(c, stored)
}

func (s *server) mayFinish(snapshot *edit.Snapshot) bool {
	return s.Finish != nil && (s.Command == "" || snapshot.Report().OK)
}

func (s *server) finishWith(c echo.Context, snapshot *edit.Snapshot) error {
	s.log(c, "finished")
	defer s.Finish()
	return render(c, http.StatusOK, templates.Finished(s.frame(c, snapshot)))
}
