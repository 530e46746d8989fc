package server

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// peerConn is a connection from any address that a test likes.
type peerConn struct {
	net.Conn
	peer   string
	closed bool
}

func (c *peerConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(c.peer), Port: 1} }
func (c *peerConn) Close() error         { c.closed = true; return nil }

func TestWhichConnectionMakesRoom(t *testing.T) {
	const owner, anonymous = "198.51.100.1", "203.0.113.9"
	type held struct {
		peer  string
		steps string // r: a request starts; g: the gate lets it in; d: it is done
	}
	for name, c := range map[string]struct {
		open   []held
		victim int // len(open) for the newcomer
	}{
		"the stalest anonymous one":  {[]held{{owner, "rgd"}, {owner, "r"}, {owner, ""}}, 1},
		"the most crowded network":   {[]held{{owner, ""}, {anonymous, "rd"}, {anonymous, ""}}, 1},
		"a /64 counts as one":        {[]held{{owner, ""}, {"2001:db8::1", ""}, {"2001:db8::2", ""}}, 1},
		"a proxy's reused one":       {[]held{{owner, "rgd"}, {owner, "rgdr"}}, 1},
		"the owner's idle one":       {[]held{{owner, "rg"}, {owner, "rgd"}}, 1},
		"never the owner's busy one": {[]held{{owner, "rg"}, {owner, "rg"}}, 2},
	} {
		table := newConnections(len(c.open))
		var conns []*peerConn
		for _, h := range append(c.open, held{peer: "192.0.2.1"}) {
			conn := &peerConn{peer: h.peer}
			conns = append(conns, conn)
			table.track(conn, http.StateNew)
			for _, step := range h.steps {
				switch step {
				case 'r':
					table.track(conn, http.StateActive)
				case 'g':
					table.protect(new(http.Request).WithContext(withConnection(t.Context(), conn)))
				case 'd':
					table.track(conn, http.StateIdle)
				}
			}
		}
		victim := slices.IndexFunc(conns, func(conn *peerConn) bool { return conn.closed })
		if victim != c.victim || len(table.open) != len(c.open) {
			t.Errorf("%s: closed number %d, and holds %d", name, victim, len(table.open))
		}
	}
}

func TestAnonymousBodiesShareOneAllowance(t *testing.T) {
	table := newConnections(maxConnections)
	handler := table.meter(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/signed-in" {
			table.protect(r)
		}
		_, _ = io.Copy(io.Discard, r.Body)
	}))
	post := func(path string, size int) *peerConn {
		conn := &peerConn{peer: "203.0.113.9"}
		table.track(conn, http.StateNew)
		body := bytes.NewReader(make([]byte, size))
		handler.ServeHTTP(nil, httptest.NewRequestWithContext(withConnection(t.Context(), conn), http.MethodPost, path, body))
		return conn
	}
	answered := post("/", maxAnonymousBytes)
	table.track(answered, http.StateIdle)
	owner, large := post("/signed-in", maxAnonymousBytes), post("/", maxAnonymousBytes)
	if large.closed {
		t.Error("a body within the allowance is cut off")
	}
	if signIn := post("/", 100); !large.closed || signIn.closed || owner.closed || answered.closed {
		t.Errorf("closed: large %v, sign-in %v, owner %v, answered %v", large.closed, signIn.closed, owner.closed, answered.closed)
	}
}

func TestTheOwnerRestartsTheIdleTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Server{options: Options{IdleTimeout: 30 * time.Minute}, activity: make(chan struct{}, 1)}
		start := time.Now()
		time.AfterFunc(29*time.Minute, s.noteActivity)
		if ending, _ := s.wait(t.Context(), nil); ending != Idle || time.Since(start) != 59*time.Minute {
			t.Errorf("ending %d after %v", ending, time.Since(start))
		}
	})
}
