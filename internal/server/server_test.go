package server

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"configui/internal/gate"
)

const testToken = "a-token-chosen-by-a-person"

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bind makes a Server on a free loopback port.
func bind(t *testing.T, o Options) *Server {
	t.Helper()
	o.Listen, o.Prefix = "127.0.0.1:0", "/config"
	s, err := New(o)
	must(t, err)
	t.Cleanup(func() { s.listener.Close() })
	return s
}

type running struct {
	*Server
	t         *testing.T
	log       *lockedBuffer
	interrupt context.CancelFunc
	ending    func() Ending // waits for Serve to return
	client    *http.Client
}

// start serves owners, which may be nil, to the requests that the gate lets in.
func start(t *testing.T, o Options, owners http.HandlerFunc) *running {
	t.Helper()
	r := &running{t: t, log: &lockedBuffer{}}
	o.Token, o.Log = testToken, NewLog(r.log)
	r.Server = bind(t, o)
	handler := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		err := errors.Join(r.gate.Admit(request), r.gate.Bearer(request))
		if refusal, ok := errors.AsType[*gate.Refusal](err); ok {
			w.WriteHeader(refusal.Status)
		} else if owners != nil {
			owners(w, request)
		}
	})
	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan Ending, 1)
	go func() {
		ending, err := r.Serve(ctx, handler)
		if err != nil {
			t.Error(err)
		}
		ended <- ending
	}()
	r.interrupt, r.ending = interrupt, sync.OnceValue(func() Ending { return <-ended })
	t.Cleanup(func() { r.ending() })

	roots := x509.NewCertPool()
	if r.certificate != nil {
		leaf, err := x509.ParseCertificate(r.certificate.Certificate[0])
		must(t, err)
		roots.AddCert(leaf)
	}
	r.client = &http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	return r
}

// get returns the status, or 0 if there was no answer.
func (r *running) get(token, host string) int {
	scheme := "http://"
	if r.certificate != nil {
		scheme = "https://"
	}
	request, _ := http.NewRequest(http.MethodGet, scheme+r.address.String(), nil)
	request.Host = host
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := r.client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

// dawdle opens a connection that sends a few bytes and no more.
func (r *running) dawdle(start string) net.Conn {
	r.t.Helper()
	conn, err := net.Dial("tcp", r.address.String())
	must(r.t, err)
	r.t.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, start)
	must(r.t, err)
	return conn
}

func TestAStopLetsTheOwnersRequestComplete(t *testing.T) {
	t.Parallel()
	saving, dropped := make(chan struct{}), make(chan struct{})
	server := start(t, Options{}, func(http.ResponseWriter, *http.Request) {
		close(saving)
		<-dropped
	})
	anonymous := server.dawdle("")
	go func() {
		<-saving
		server.interrupt()
		_, _ = io.Copy(io.Discard, anonymous)
		close(dropped)
	}()
	if status, ending := server.get(testToken, ""), server.ending(); status != 200 || ending != Interrupted {
		t.Errorf("status %d, ending %d", status, ending)
	}
}

func TestFinishFreesTheAddress(t *testing.T) {
	t.Parallel()
	server := start(t, Options{}, nil)
	server.Finish()
	server.Finish()
	if ending := server.ending(); ending != Finished {
		t.Errorf("ending %d", ending)
	}
	app, err := net.Listen("tcp", server.address.String())
	must(t, err)
	app.Close()
}

func TestASignalBeatsFinish(t *testing.T) {
	t.Parallel()
	server := start(t, Options{}, nil)
	server.Finish()
	server.interrupt()
	if ending := server.ending(); ending != Interrupted {
		t.Errorf("ending %d", ending)
	}
}

func TestAnonymousRequestsDoNotKeepItAlive(t *testing.T) {
	t.Parallel()
	server := start(t, Options{IdleTimeout: 300 * time.Millisecond}, nil)
	for deadline := time.Now().Add(20 * time.Second); server.get("wrong", "") != 0; {
		if time.Now().After(deadline) {
			t.Fatal("it is still serving")
		}
	}
	if ending := server.ending(); ending != Idle {
		t.Errorf("ending %d", ending)
	}
}

func TestSlowConnectionsDoNotPushTheOwnerOut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		options Options
		start   string
	}{
		"silent":           {Options{}, ""},
		"half a request":   {Options{}, "GET / HTTP/1.1\r\nHost: "},
		"half a handshake": {Options{Remote: true}, "\x16\x03\x01"},
	} {
		t.Run(name, func(t *testing.T) {
			saving, flooded := make(chan struct{}), make(chan struct{})
			var first sync.Once
			server := start(t, c.options, func(http.ResponseWriter, *http.Request) {
				wait := func() {}
				first.Do(func() { close(saving); wait = func() { <-flooded } })
				wait()
			})
			longSave := make(chan int)
			go func() { longSave <- server.get(testToken, "") }()
			<-saving
			for range maxConnections + 20 {
				server.dawdle(c.start)
			}
			newcomer := server.get(testToken, "")
			server.connections.mu.Lock()
			open := len(server.connections.open)
			server.connections.mu.Unlock()
			close(flooded)
			if saved := <-longSave; saved != 200 || newcomer != 200 || open > maxConnections {
				t.Errorf("a request under way %d, a new one %d, %d connections", saved, newcomer, open)
			}
			if log := server.log.String(); log != "" {
				t.Errorf("the log got %s", log)
			}
		})
	}
}

func TestRemoteAnswersToItsOwnNamesOverTLS(t *testing.T) {
	t.Parallel()
	server := start(t, Options{Remote: true, Hosts: []string{"setup.test"}, Machine: Machine{Hostname: "box.corp.test"}}, nil)
	for host, want := range map[string]int{"box": 200, "box.corp.test": 200, "box.local": 200, "setup.test": 200, "198.51.100.7:443": 200, "rebound.test": 403} {
		if got := server.get(testToken, host); got != want {
			t.Errorf("%s: got %d, want %d", host, got, want)
		}
	}
	if got := server.get("wrong", ""); got != 401 {
		t.Errorf("a wrong token: %d", got)
	}
}

func TestOnlyAPublicURLTurnsTLSOff(t *testing.T) {
	t.Parallel()
	server := start(t, Options{Remote: true, PublicURL: &url.URL{Scheme: "https", Host: "setup.test"}}, nil)
	if status := server.get(testToken, "setup.test"); server.certificate != nil || status != 200 {
		t.Errorf("status %d, TLS %v", status, server.certificate != nil)
	}
}

func TestACrashIsLoggedWithoutItsValue(t *testing.T) {
	t.Parallel()
	server := start(t, Options{}, func(http.ResponseWriter, *http.Request) { panic("stored-secret\ngoroutine stored-secret") })
	server.get(testToken, "")
	log := server.log.String()
	if !strings.Contains(log, "a request crashed") || !strings.Contains(log, "server_test.go") || strings.Contains(log, "stored-secret") {
		t.Errorf("the log got %s", log)
	}
}
