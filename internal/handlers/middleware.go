package handlers

import (
	"errors"
	"net/http"
	"strings"

	"configui/internal/message"
	"configui/web/form"
	"configui/web/static"

	"github.com/labstack/echo/v4"
)

const (
	maxBody       = 8 << 20
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// What the middleware leaves in the request's context.
const (
	rootKey  = "root"
	draftKey = "draft"
)

// rootOf is the session's path, or "" before sign-in.
func rootOf(c echo.Context) string {
	root, _ := c.Get(rootKey).(string)
	return root
}

// fileOf is the ID of the env file that a request is about. The sign-in form carries it, having no path for it.
func fileOf(c echo.Context) string {
	if c.Param("path") == "" {
		return c.Request().PostForm.Get("env-file")
	}
	return c.Param("file")
}

func homeOf(c echo.Context) string {
	if rootOf(c) == "" {
		return ""
	}
	return homeOfFile(rootOf(c), fileOf(c))
}

func draftOf(c echo.Context) form.Draft {
	draft, _ := c.Get(draftKey).(form.Draft)
	return draft
}

func securityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		// With no-referrer, form posts over plain HTTP would carry "Origin: null" and be refused.
		header.Set("Referrer-Policy", "same-origin")
		return next(c)
	}
}

func (s *server) admit(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.Gate.Admit(c.Request()); err != nil && !s.isAsset(c.Request()) {
			return err
		}
		return next(c)
	}
}

// isAsset lets a refused visitor's page have its styles. They say nothing about the project.
func (s *server) isAsset(request *http.Request) bool {
	path := strings.TrimPrefix(request.URL.Path, s.Gate.Prefix())
	return request.Method == http.MethodGet && (path == static.Styles().Path || path == static.Icon().Path)
}

func (s *server) requireToken(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.Gate.Bearer(c.Request()); err != nil {
			return err
		}
		return next(c)
	}
}

func (s *server) requireSession(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		home, err := s.Gate.Session(c.Request())
		if err != nil {
			// The form is read all the same, so that typed input outlives a session.
			return parseForm(func(c echo.Context) error { return s.askForToken(c, err) })(c)
		}
		c.Set(rootKey, home)
		return next(c)
	}
}

func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if request.ContentLength > maxBody {
			return &http.MaxBytesError{Limit: maxBody}
		}
		request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, maxBody)
		return next(c)
	}
}

// parseForm stops at a body that cannot be read. Echo's FormValue would answer "" instead, and so blank a value.
func parseForm(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		err := request.ParseForm()
		if err == nil {
			err = request.ParseMultipartForm(maxBody) // as large as the body may be, so that no upload reaches the disk
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return err
		}
		if err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return badRequest(message.New("The form arrived damaged. Go back and try again."))
		}
		c.Set(draftKey, form.Parse(request.PostForm))
		return next(c)
	}
}
