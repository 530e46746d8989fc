package handlers

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"configui/web/actions"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

// entrance takes the sign-in link, or else shows the form.
func (s *server) entrance(c echo.Context) error {
	query := c.QueryParams()
	if !query.Has("token") && !query.Has("code") {
		return render(c, http.StatusOK, templates.SignIn(s.bareFrame(c), views.SignIn{}))
	}
	return s.enter(c, query.Get("token")+query.Get("code"))
}

func (s *server) signIn(c echo.Context) error {
	return s.enter(c, tokenIn(c.Request().PostForm.Get("token")))
}

// tokenIn takes the token or the code out of a pasted link. Anything else is the token itself.
func tokenIn(pasted string) string {
	link, err := url.Parse(strings.TrimSpace(pasted))
	if err != nil || link.Host == "" {
		return pasted
	}
	return cmp.Or(link.Query().Get("token"), link.Query().Get("code"), pasted)
}

func (s *server) enter(c echo.Context, tokenOrCode string) error {
	home, err := s.Gate.SignIn(c.Response(), c.Request(), tokenOrCode)
	if err != nil {
		return s.askForToken(c, err)
	}
	c.Set(rootKey, home)
	return send(c, s.requestOf(c).CarryOn())
}

// askForToken shows the form with the draft inside it. A save that was cut short resumes at its review,
// and an import is asked for again.
func (s *server) askForToken(c echo.Context, err error) error {
	refusal := s.explain(c, err)
	view := views.SignIn{Why: refusal.Why, Advice: refusal.Advice, Draft: draftOf(c), File: fileOf(c), InDialog: isScripted(c), Next: c.Request().PostForm.Get("next")}
	if slices.Contains([]string{"review", "save", "download", "finish"}, path.Base(c.Request().URL.Path)) {
		view.Next = "review"
	}
	if view.Next == "upload" || path.Base(c.Request().URL.Path) == "upload" {
		upload, err := uploadOf(c)
		if err != nil {
			return err
		}
		view.Next, view.Import = "upload", form.ImportInputs(c.Request().PostForm, cmp.Or(upload, &actions.File{}).Content)
	}
	return render(c, refusal.Status, templates.SignIn(s.bareFrame(c), view))
}

func (s *server) signOut(c echo.Context) error {
	s.Gate.SignOut(c.Response(), c.Request())
	return send(c, actions.Reply{Location: s.Gate.Prefix() + "/"})
}
