package handlers

import (
	"net/http"

	"configui/web/templates"

	"github.com/labstack/echo/v4"
)

func (s *server) loaders(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	next := c.Request().PostForm.Get("next")
	return render(c, http.StatusOK, templates.Loaders(s.frame(c, stored), draftOf(c), stored.LoaderBasis, next))
}

func (s *server) chooseLoaders(c echo.Context) error {
	posted := c.Request().PostForm
	names := posted["loader"]
	if posted.Has("only") || posted.Has("detect") {
		names = posted["only"]
	}
	if err := s.Project.ChooseLoaders(names); err != nil {
		return err
	}
	return carryOn(c)
}
