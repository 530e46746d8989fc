// Package gate decides who gets in: only the token's holder, on localhost too.
//
// Admit checks where a request comes from. Bearer, SignIn and Session check who sent it.
package gate

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"
)

// MinTokenLength is the fewest characters that a configured token may have.
const MinTokenLength = 16

// ErrShortToken is New's answer to a token under MinTokenLength.
var ErrShortToken = fmt.Errorf("the setup token has fewer than %d characters", MinTokenLength)

// Config says whom a Gate lets in.
type Config struct {
	Token     string   // "" for a random one
	Prefix    string   // "/config", or "" for the root
	Remote    bool     // peers beyond loopback are welcome
	TLS       bool     // this server ends TLS itself
	PublicURL *url.URL // where a reverse proxy publishes the page, or nil
	Hosts     []string // names that pass the Host check, besides localhost and PublicURL's
	Log       *slog.Logger

	// Each may be nil, and is called for a request with a live session or the right token.
	OnActivity func()
	OnOwner    func(*http.Request)
}

// Gate holds one run's token, codes and sessions. It is safe for concurrent use.
type Gate struct {
	config      Config
	randomToken string
	token       digest
	origins     *http.CrossOriginProtection
	codes       *tickets
	sessions    *sessionStore
	throttle    *throttle
	log         *auditLog
}

// New makes a Gate with secrets that last for this run alone.
func New(c Config) (*Gate, error) {
	g := &Gate{
		config:   c,
		origins:  http.NewCrossOriginProtection(),
		codes:    newTickets(codeLifetime, codeLifetime),
		sessions: newSessionStore(c),
		throttle: newThrottle(),
		log:      newAuditLog(c.Log),
	}
	switch {
	case c.Token == "":
		g.randomToken = newSecret()
		g.token = digestOf(g.randomToken)
	case utf8.RuneCountInString(c.Token) < MinTokenLength:
		return nil, ErrShortToken
	default:
		g.token = digestOf(c.Token)
	}
	if c.PublicURL != nil {
		// A proxy may send its upstream's address as Host, which no Origin would match.
		if err := g.origins.AddTrustedOrigin(origin(c.PublicURL)); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Prefix is the path that everything is served under: "/config", or "" for the root.
func (g *Gate) Prefix() string { return g.config.Prefix }

// RandomToken is the token that New made up, or "" if one was configured: that one is never shown.
func (g *Gate) RandomToken() string { return g.randomToken }

const codeLifetime = 2 * time.Minute

// NewCode makes a stand-in for the token that signs in once, within two minutes. It is for places
// that others can read, such as a browser's command line.
func (g *Gate) NewCode() string { return g.codes.issue("") }

// Bearer checks the token in a request's Authorization header. The API takes nothing else.
func (g *Gate) Bearer(r *http.Request) error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return noBearer()
	}
	if err := g.checkToken(r, token); err != nil {
		return err
	}
	g.noteOwner(r)
	return nil
}

// SignIn trades the token, or a code from NewCode, for a session cookie. home is the path that the
// signed-in pages live under.
func (g *Gate) SignIn(w http.ResponseWriter, r *http.Request, tokenOrCode string) (home string, err error) {
	tokenOrCode = strings.TrimSpace(tokenOrCode)
	if tokenOrCode == "" {
		return "", noToken()
	}
	with := "code"
	if !g.codes.redeem(tokenOrCode) {
		with = "token"
		if err := g.checkToken(r, tokenOrCode); err != nil {
			return "", err
		}
	}
	g.sessions.begin(w, r)
	g.log.owner(r, "signed in", "with", with)
	g.noteOwner(r)
	return g.sessions.home, nil
}

// Session checks the path and the cookie of a request for a signed-in page. A wrong path and a
// wrong cookie are refused alike.
func (g *Gate) Session(r *http.Request) (home string, err error) {
	if !g.sessions.renew(r) {
		return "", noSession()
	}
	g.noteOwner(r)
	return g.sessions.home, nil
}

// SignOut ends the request's session on the server, so that a copy of its cookie is void too.
func (g *Gate) SignOut(w http.ResponseWriter, r *http.Request) {
	if g.sessions.end(w, r) {
		g.log.owner(r, "signed out")
	}
}

func (g *Gate) checkToken(r *http.Request, token string) error {
	matches := func() bool { return g.token.equals(digestOf(token)) }
	var outcome verdict
	if g.randomToken != "" {
		// No rate of guessing finds 256 random bits, so nobody needs to wait.
		outcome = g.throttle.compare(matches)
	} else {
		outcome = g.throttle.compareInTurn(r.Context(), Network(Peer(r)), matches)
	}
	switch outcome {
	case right:
		return nil
	case wrong:
		g.log.refusal(r, "wrong token")
		return wrongToken()
	default:
		g.log.refusal(r, "too many wrong tokens")
		return tooManyGuesses()
	}
}

func (g *Gate) noteOwner(r *http.Request) {
	if g.config.OnActivity != nil {
		g.config.OnActivity()
	}
	if g.config.OnOwner != nil {
		g.config.OnOwner(r)
	}
}

// newSecret spells 256 random bits so that they need no escaping in a URL.
func newSecret() string {
	bits := make([]byte, 32)
	rand.Read(bits)
	return base64.RawURLEncoding.EncodeToString(bits)
}
