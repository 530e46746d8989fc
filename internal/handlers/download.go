package handlers

import (
	"maps"
	"mime"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/export"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

// download sends the file that a save would write, or an export of it, and writes nothing.
func (s *server) download(c echo.Context) error {
	draft := draftOf(c)
	review, err := s.Project.Try(draft.Edit())
	if err != nil {
		return err
	}
	if len(review.Objections) > 0 {
		return s.showReview(c, draft, views.Review{})
	}
	name, content := filepath.Base(s.Project.EnvPath), []byte(review.After.File.String())
	for _, format := range export.Formats() {
		if format.Name != c.Request().PostForm.Get("format") {
			continue
		}
		name = format.FileName
		if content, err = export.Write(format.Name, s.Project.Name, review.After); err != nil {
			return s.showReview(c, draft, failedReview(err))
		}
	}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(review.After.Values)), func(key string) bool {
		return review.After.Schema.Field(key) == nil // a stray line of a secret can pass for a key
	})
	s.log(c, "downloaded", "file", name, "keys", strings.Join(keys, ","))
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	// A browser would add .txt to the name of a text type.
	return c.Blob(http.StatusOK, echo.MIMEOctetStream, content)
}
