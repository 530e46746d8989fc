// Package handlers is the HTTP side of configui: the pages and the JSON API, behind the gate.
package handlers

import (
	"log/slog"
	"net/http"
	"sync/atomic"

	"configui/internal/gate"
	"configui/internal/store"

	"github.com/labstack/echo/v4"
)

// Config is what the handlers serve.
type Config struct {
	Project *store.Project
	Gate    *gate.Gate
	Log     *slog.Logger
	Finish  func() // called once the last page is written; nil leaves out the Finish button
	Command string // the program that Finish starts, if any
}

type server struct {
	Config
	lastSave atomic.Pointer[savedNotice]
}

// New routes every request. The order of the middleware is the order of the checks.
func New(config Config) http.Handler {
	s := &server{Config: config}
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

	pages := e.Group(prefix+"/s/:path", parseForm, s.requireSession)
	// A panel is opened by a POST that carries the draft along; a GET opens it with none.
	getOrPost := []string{http.MethodGet, http.MethodPost}
	pages.Match(getOrPost, "/", s.editor, takeTurns(editorsAtOnce))
	pages.Match(getOrPost, "/review", s.review)
	pages.Match(getOrPost, "/history", s.history)
	pages.Match(getOrPost, "/loaders", s.loaders)
	pages.Match(getOrPost, "/import", s.importForm)
	pages.POST("/save", s.save)
	pages.POST("/download", s.download)
	pages.POST("/upload", s.upload)
	pages.POST("/choose-loaders", s.chooseLoaders)
	pages.POST("/ignore", s.thenEdit(config.Project.Ignore))
	pages.POST("/dismiss", s.thenEdit(config.Project.DismissInterrupted))
	pages.POST("/finish", s.finish)
	pages.POST("/sign-out", s.signOut)
	pages.POST("/judge", s.judge)
	pages.POST("/reveal", s.reveal)
	pages.POST("/generate", s.generate)
	pages.POST("/test", s.testConnection)

	e.GET(prefix+"/api/ping", ping)
	api := e.Group(prefix+"/api", s.requireToken)
	api.GET("/schema", s.getSchema)
	api.GET("/status", s.getStatus)
	api.GET("/values", s.getValues)
	api.PUT("/values", s.putValues)
	api.GET("/history", s.getHistory)
	api.POST("/history/:id/restore", s.restoreVersion)
	api.POST("/history/:id/undo", s.undoVersion)
	return e
}
