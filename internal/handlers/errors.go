package handlers

import (
	"errors"
	"net/http"
	"strings"

	"configui/internal/gate"
	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/actions"
	"configui/web/templates"

	"github.com/labstack/echo/v4"
)

func badRequest(why message.Text) error {
	return actions.Failure{Status: http.StatusBadRequest, Text: why}
}

type errorReply struct {
	Error string `json:"error"`
}

// explain gives any error a status and words for a person.
func (s *server) explain(c echo.Context, err error) gate.Refusal {
	if refusal, ok := errors.AsType[*gate.Refusal](err); ok {
		return *refusal
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return gate.Refusal{Status: http.StatusRequestEntityTooLarge, Why: message.New("The request is over the limit of {0} MiB. Nothing was changed.", maxBody>>20)}
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return gate.Refusal{Status: routing.Code, Why: message.New("There is nothing to do at this address.")}
	}
	failure := actions.Explain(err, s.logOf(c))
	return gate.Refusal{Status: failure.Status, Why: failure.Text}
}

func (s *server) showError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	refusal := s.explain(c, err)
	// Nobody is left to tell if this answer fails too.
	if strings.HasPrefix(c.Request().URL.Path, s.Gate.Prefix()+"/api/") {
		if refusal.Status == http.StatusUnauthorized {
			c.Response().Header().Set("WWW-Authenticate", "Bearer")
		}
		language := locale.Of(c.Request().Context())
		_ = c.JSON(refusal.Status, errorReply{strings.TrimSpace(language.Say(refusal.Why) + " " + language.Say(refusal.Advice))})
		return
	}
	_ = render(c, refusal.Status, templates.Failure(s.bareFrame(c), refusal.Why, refusal.Advice, draftOf(c).Typed()))
}
