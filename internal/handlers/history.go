package handlers

import (
	"net/http"

	"configui/web/templates"

	"github.com/labstack/echo/v4"
)

func (s *server) history(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	versions, err := s.Project.History()
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.History(s.frame(c, stored), draftOf(c).Typed(), versions))
}
