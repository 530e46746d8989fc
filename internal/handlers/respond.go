package handlers

import (
	"net/http"
	"path/filepath"

	"configui/internal/edit"
	"configui/internal/gate"
	"configui/web/static"
	"configui/web/views"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
)

// panelHeader marks a request that the page's script makes for its dialog.
const panelHeader = "X-Panel"

func render(c echo.Context, status int, page templ.Component) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().WriteHeader(status)
	return page.Render(c.Request().Context(), c.Response())
}

// goTo sends the browser to a page. The script is only told where, or the page would be rendered twice.
func goTo(c echo.Context, path string) error {
	if c.Request().Header.Get(panelHeader) == "" {
		return c.Redirect(http.StatusSeeOther, path)
	}
	c.Response().Header().Set(echo.HeaderLocation, path)
	return c.NoContent(http.StatusNoContent)
}

// carryOn goes to the review if the form asks for it, or else to the editor, and takes the posted draft along.
func carryOn(c echo.Context) error {
	switch home := homeOf(c); {
	case c.Request().PostForm.Get("next") == "review":
		return c.Redirect(http.StatusTemporaryRedirect, home+"review")
	case len(draftOf(c).Entries) > 0 && c.Request().Header.Get(panelHeader) == "":
		return c.Redirect(http.StatusTemporaryRedirect, home)
	default:
		return goTo(c, home)
	}
}

// thenEdit makes a handler of a step that needs nothing from the request.
func (s *server) thenEdit(step func() error) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := step(); err != nil {
			return err
		}
		return carryOn(c)
	}
}

// bareFrame says nothing about the project.
func (s *server) bareFrame(c echo.Context) views.Frame {
	return views.Frame{Prefix: s.Gate.Prefix(), Home: homeOf(c)}
}

func (s *server) frame(c echo.Context, snapshot *edit.Snapshot) views.Frame {
	frame := s.bareFrame(c)
	frame.Project, frame.DownloadOnly = s.Project.Name, s.Project.DownloadOnly
	frame.File, frame.Path, frame.Exists = filepath.Base(s.Project.EnvPath), s.Project.EnvPath, snapshot.Exists
	frame.Loaders, frame.NextStep = snapshot.Loaders, s.Project.NextStep(snapshot)
	frame.CanFinish, frame.Command = s.Finish != nil, s.Command
	return frame
}

// log records who did what. Callers pass key names, never values.
func (s *server) log(c echo.Context, event string, details ...any) {
	s.Log.Info(event, append([]any{"peer", gate.Peer(c.Request()).String()}, details...)...)
}

func (s *server) asset(c echo.Context) error {
	for _, asset := range []static.Asset{static.Styles(), static.Script(), static.Icon()} {
		if asset.Path == "/static/"+c.Param("name") {
			c.Response().Header().Set("Cache-Control", "max-age=31536000, immutable")
			return c.Blob(http.StatusOK, asset.MediaType, asset.Content)
		}
	}
	return echo.ErrNotFound
}
