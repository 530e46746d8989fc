package handlers

import (
	"cmp"
	"io"
	"log/slog"
	"net/http"

	"configui/internal/gate"
	"configui/web/actions"
	"configui/web/static"
	"configui/web/views"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
)

// panelHeader marks a request that the page's script makes.
const panelHeader = "X-Panel"

// act hands a signed-in request to the page's actions.
func (s *server) act(c echo.Context) error {
	request, page := s.requestOf(c), s.pages[fileOf(c)]
	if page == nil && fileOf(c) == ownFile && request.Action == "" {
		return send(c, actions.Switcher(request, s.Name, s.files(request.Root)))
	}
	if page == nil {
		return noSuchFile()
	}
	var err error
	if request.Upload, err = uploadOf(c); err != nil {
		return err
	}
	return send(c, page.Do(c.Request().Context(), request))
}

// uploadOf gives the posted file, or nil.
func uploadOf(c echo.Context) (upload *actions.File, err error) {
	if file, header, missing := c.Request().FormFile("file"); missing == nil {
		defer file.Close()
		upload = &actions.File{Name: header.Filename}
		upload.Content, err = io.ReadAll(file)
	}
	return upload, err
}

func (s *server) requestOf(c echo.Context) actions.Request {
	return actions.Request{
		Action: c.Param("action"), Posted: c.Request().Method == http.MethodPost, Scripted: isScripted(c),
		Form: c.Request().PostForm, Query: c.QueryParams(), Draft: draftOf(c),
		Prefix: s.Gate.Prefix(), Root: rootOf(c), Home: homeOf(c), Log: s.logOf(c),
	}
}

func isScripted(c echo.Context) bool { return c.Request().Header.Get(panelHeader) != "" }

func send(c echo.Context, reply actions.Reply) error {
	if reply.Then != nil {
		defer reply.Then()
	}
	for name, value := range reply.Headers() {
		c.Response().Header().Set(name, value)
	}
	c.Response().WriteHeader(statusOf(reply, isScripted(c)))
	return reply.Write(c.Request().Context(), c.Response())
}

func statusOf(reply actions.Reply, scripted bool) int {
	switch {
	case reply.Location == "":
		return cmp.Or(reply.Status, http.StatusOK)
	case reply.Repost:
		return http.StatusTemporaryRedirect
	case scripted:
		return http.StatusNoContent // the script is only told where to go, or the page would be rendered twice
	}
	return http.StatusSeeOther
}

func render(c echo.Context, status int, page templ.Component) error {
	return send(c, actions.Reply{Status: status, View: page})
}

// bareFrame says nothing about the project.
func (s *server) bareFrame(c echo.Context) views.Frame {
	return views.Frame{Prefix: s.Gate.Prefix(), Home: homeOf(c)}
}

// logOf names the peer on each line.
func (s *server) logOf(c echo.Context) *slog.Logger {
	return s.Log.With("peer", gate.Peer(c.Request()).String())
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
