package handlers

import (
	"cmp"
	"net/http"

	"configui/internal/edit"
	"configui/internal/fields"

	"github.com/labstack/echo/v4"
)

type secretReply struct {
	Value   string `json:"value"`
	Expands bool   `json:"expands,omitempty"`
}

func (s *server) reveal(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	setting, ok := stored.Setting(c.Request().PostForm.Get("key"))
	if !ok {
		return echo.ErrNotFound
	}
	return c.JSON(http.StatusOK, s.storedSecret(c, stored, setting))
}

// storedSecret is what a row withholds: its value, or its URL's password.
func (s *server) storedSecret(c echo.Context, stored *edit.Snapshot, setting edit.Setting) secretReply {
	s.log(c, "revealed", "key", setting.Field.Key)
	value := stored.Values[setting.Field.Key]
	written := cmp.Or(value.Expression, value.Text)
	if setting.HasPassword {
		_, password, _ := fields.SplitPassword(written)
		return secretReply{Value: password}
	}
	return secretReply{Value: written, Expands: value.Expression != ""}
}

func (s *server) generate(c echo.Context) error {
	stored, err := s.Project.Load()
	if err != nil {
		return err
	}
	field := stored.Schema.Field(c.Request().PostForm.Get("key"))
	if field == nil || field.Generate == nil {
		return echo.ErrNotFound
	}
	return c.JSON(http.StatusOK, secretReply{Value: field.Generate.New()})
}
