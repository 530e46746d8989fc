package handlers

import (
	"errors"
	"io"
	"net/http"

	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

func (s *server) importForm(c echo.Context) error {
	return s.showImport(c, http.StatusOK, message.Text{})
}

func (s *server) showImport(c echo.Context, status int, failed message.Text) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	return render(c, status, templates.Import(s.frame(c, stored), draftOf(c).Typed(), c.Request().PostForm.Get("pasted"), failed))
}

// upload leads to the review of an import, or back to the form with what is wrong.
func (s *server) upload(c echo.Context) (err error) {
	draft := draftOf(c).Typed()
	if draft.Import, err = uploaded(c.Request()); err == nil {
		_, err = s.Project.Try(draft.Edit())
	}
	if err != nil {
		return s.showImport(c, http.StatusUnprocessableEntity, message.Of(err))
	}
	return s.showReview(c, draft, views.Review{})
}

func uploaded(request *http.Request) ([]byte, error) {
	pasted := form.Shown(request.PostForm.Get("pasted"))
	file, header, err := request.FormFile("file")
	switch {
	case errors.Is(err, http.ErrMissingFile) && pasted != "":
		return []byte(pasted), nil
	case err != nil:
		return nil, message.New("Choose a file, or paste its lines.")
	}
	defer file.Close()
	switch {
	case pasted != "":
		return nil, message.New("Choose a file or paste its lines, not both.")
	case header.Size == 0:
		return nil, message.New("That file is empty.")
	}
	return io.ReadAll(file)
}
