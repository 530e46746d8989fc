package gate

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"
)

const (
	cookieName       = "configui"
	browserCookie    = "configui_browser"
	sessionIdleLimit = time.Hour
	sessionLifetime  = 12 * time.Hour
)

// sessionStore keeps a random ID in a cookie, and on the server which IDs are good.
type sessionStore struct {
	// home is unguessable because browsers send a cookie to every port of a host: another server
	// there cannot name the path that the cookie is for. It lasts for the whole run, so that signing
	// in again revives every open tab, typed input and all.
	home     string
	entrance string // the path under which people sign in
	secure   bool
	ids      *tickets
}

func newSessionStore(c Config) *sessionStore {
	return &sessionStore{
		home:     c.Prefix + "/s/" + rand.Text() + "/",
		entrance: cmp.Or(c.Prefix, "/"),
		secure:   c.TLS || c.PublicURL != nil && c.PublicURL.Scheme == "https",
		ids:      newTickets(sessionIdleLimit, sessionLifetime),
	}
}

func (s *sessionStore) cookie(name, value, path string) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: path, MaxAge: int(sessionLifetime.Seconds()), HttpOnly: true, Secure: s.secure,
		// A Strict cookie would be withheld after the redirect of a link clicked on another site.
		SameSite: http.SameSiteLaxMode,
	}
}

func (s *sessionStore) begin(w http.ResponseWriter, r *http.Request) {
	browser := browserOf(r)
	http.SetCookie(w, s.cookie(cookieName, s.ids.issue(browser), s.home))
	http.SetCookie(w, s.cookie(browserCookie, browser, s.entrance))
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
	expired := s.cookie(cookieName, "", s.home)
	expired.MaxAge = -1
	http.SetCookie(w, expired)
	return true
}

// id is the session ID in a request under home, or "".
func (s *sessionStore) id(r *http.Request) string {
	path := r.URL.Path
	if !digestOf(path[:min(len(path), len(s.home))]).equals(digestOf(s.home)) {
		return ""
	}
	cookie, err := r.Cookie(cookieName) // the first, which has the longest path
	if err != nil {
		return ""
	}
	return cookie.Value
}
