package handlers

import (
	"net/http"
	"sync"

	"configui/internal/locale"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/language"
)

const (
	languageCookie        = "configui_language"
	longestAcceptLanguage = 1 << 10
)

// chooseLanguage goes by the switch on the page, then by its last use, then by the browser.
func (s *server) chooseLanguage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		chosen := locale.Find(c.QueryParam("language"))
		if chosen != nil {
			c.SetCookie(&http.Cookie{
				Name: languageCookie, Value: chosen.Tag, Path: s.Gate.Prefix() + "/",
				HttpOnly: true, SameSite: http.SameSiteLaxMode,
			})
		} else if cookie, err := c.Cookie(languageCookie); err == nil {
			chosen = locale.Find(cookie.Value)
		}
		if chosen == nil {
			chosen = negotiate(c.Request().Header.Get("Accept-Language"))
		}
		c.SetRequest(c.Request().WithContext(chosen.Into(c.Request().Context())))
		return next(c)
	}
}

var languageMatcher = sync.OnceValue(func() language.Matcher {
	tags := make([]language.Tag, len(locale.All))
	for i, available := range locale.All {
		tags[i] = language.MustParse(available.Tag)
	}
	return language.NewMatcher(tags)
})

// negotiate picks the language that an Accept-Language header likes best, or else English.
func negotiate(header string) *locale.Language {
	_, best := language.MatchStrings(languageMatcher(), header[:min(len(header), longestAcceptLanguage)])
	return locale.All[best]
}
