package gate

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/gorilla/sessions"
)

const (
	cookieName       = "configui"
	browserCookie    = "configui_browser"
	sessionIDKey     = "id"
	sessionIdleLimit = time.Hour
	sessionLifetime  = 12 * time.Hour
)

// sessionStore keeps an ID in a signed and encrypted cookie, and on the server which IDs are good.
type sessionStore struct {
	// home is unguessable because browsers send a cookie to every port of a host: another server
	// there cannot name the path that the cookie is for. It lasts for the whole run, so that signing
	// in again revives every open tab, typed input and all.
	home     string
	entrance string // the path under which people sign in
	cookies  *sessions.CookieStore
	ids      *tickets
}

func newSessionStore(c Config) *sessionStore {
	home := c.Prefix + "/s/" + rand.Text() + "/"
	cookies := sessions.NewCookieStore(randomBytes(64), randomBytes(32))
	cookies.Options = &sessions.Options{
		Path:     home,
		HttpOnly: true,
		Secure:   c.TLS || c.PublicURL != nil && c.PublicURL.Scheme == "https",
		// A Strict cookie would be withheld after the redirect of a link clicked on another site.
		SameSite: http.SameSiteLaxMode,
	}
	cookies.MaxAge(int(sessionLifetime.Seconds()))
	return &sessionStore{home: home, entrance: cmp.Or(c.Prefix, "/"), cookies: cookies, ids: newTickets(sessionIdleLimit, sessionLifetime)}
}

func (s *sessionStore) begin(w http.ResponseWriter, r *http.Request) error {
	session := sessions.NewSession(s.cookies, cookieName)
	session.Options = s.cookies.Options
	browser := browserOf(r)
	session.Values[sessionIDKey] = s.ids.issue(browser)
	if err := session.Save(r, w); err != nil {
		return err
	}
	named := *s.cookies.Options
	named.Path = s.entrance
	http.SetCookie(w, sessions.NewCookie(browserCookie, browser, &named))
	return nil
}

// browserOf tells browsers apart, so that signing in again ends the session whose cookie it replaces.
// That cookie cannot tell, since it is sent only under home. The name grants nothing, so every configui
// on a host may share it.
func browserOf(r *http.Request) string {
	name := rand.Text()
	if cookie, err := r.Cookie(browserCookie); err == nil && len(cookie.Value) == len(name) {
		return cookie.Value
	}
	return name
}

func (s *sessionStore) renew(r *http.Request) bool { return s.ids.renew(s.id(r)) }

// end answers only a live session, since the cookie that deletes it names the secret path.
func (s *sessionStore) end(w http.ResponseWriter, r *http.Request) bool {
	if !s.ids.redeem(s.id(r)) {
		return false
	}
	expired := *s.cookies.Options
	expired.MaxAge = -1
	http.SetCookie(w, sessions.NewCookie(cookieName, "", &expired))
	return true
}

// id is the session ID in a request under home, or "".
func (s *sessionStore) id(r *http.Request) string {
	path := r.URL.Path
	if !digestOf(path[:min(len(path), len(s.home))]).equals(digestOf(s.home)) {
		return ""
	}
	session, err := s.cookies.New(r, cookieName)
	if err != nil {
		return ""
	}
	id, _ := session.Values[sessionIDKey].(string)
	return id
}
