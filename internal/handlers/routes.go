// Package handlers is the HTTP side of configui: it takes requests through the gate to the page's actions or the JSON API.
package handlers

import (
	"log/slog"
	"net/http"

	"configui/internal/gate"
	"configui/internal/store"
	"configui/web/actions"

	"github.com/labstack/echo/v4"
)

// Config is what the handlers serve.
type Config struct {
	Project    *store.Project  // the folder's own file; nil opens on the switcher
	Name       string          // of the folder, if it has no Project
	Members    []*store.Member // all the files that are served, if there may be several
	All        bool            // the other files follow the API's edits, as they do the page's
	LookAround bool            // Compare and the choice of Compose files are available
	Gate       *gate.Gate
	Log        *slog.Logger
	Finish     func() // called once the last page is written; nil leaves out the Finish button
	Command    string // the program that Finish starts, if any
}

type server struct {
	Config
	pages map[string]*actions.Page // by the file's ID
}

// New routes every request. The order of the middleware is the order of the checks.
func New(config Config) http.Handler {
	s := &server{Config: config}
	s.addPages()
	prefix := config.Gate.Prefix()

	e := echo.New()
	e.HTTPErrorHandler = s.showError
	e.Pre(securityHeaders, s.chooseLanguage, s.admit, limitBody)

	e.GET(prefix+"/", s.entrance)
	if prefix != "" {
		e.GET(prefix, s.entrance)
		e.GET("/", func(c echo.Context) error { return c.Redirect(http.StatusSeeOther, prefix+"/") })
	}
	e.POST(prefix+"/sign-in", s.signIn, parseForm)
	e.GET(prefix+"/static/:name", s.asset)

	bodies := newBodyQueue()
	pages := e.Group(prefix+"/s/:path", s.requireSession, bodies.wait, parseForm)
	// A panel is opened by a POST that carries the draft along; a GET opens it with none.
	getOrPost := []string{http.MethodGet, http.MethodPost}
	turns := newEditorQueue().wait
	for _, file := range []string{"", "/f/:file"} {
		pages.Match(getOrPost, file+"/", s.act, turns)
		pages.Match(getOrPost, file+"/:action", s.act)
		pages.POST(file+"/sign-out", s.signOut)
	}

	e.GET(prefix+"/api/ping", ping)
	api := e.Group(prefix+"/api", s.requireToken, s.requireProject, bodies.wait)
	api.GET("/schema", s.getSchema)
	api.GET("/status", s.getStatus)
	api.GET("/values", s.getValues)
	api.PUT("/values", s.putValues)
	api.GET("/history", s.getHistory)
	api.POST("/history/:id/restore", s.restoreVersion)
	api.POST("/history/:id/undo", s.undoVersion)
	return e
}
