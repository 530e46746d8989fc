package gate

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

const testToken = "a token chosen by a person"

func newGate(t *testing.T, c Config) *Gate {
	t.Helper()
	g, err := New(c)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// request is a browser's on the same machine, changed by pairs of header name and value.
func request(method, path string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, "http://127.0.0.1:8765"+path, nil)
	r.RemoteAddr = "127.0.0.1:50000"
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func statusOf(err error) int {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Status
	}
	if err != nil {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

var publicURL = &url.URL{Scheme: "https", Host: "Setup.Example.com:443"}

func TestPeerRule(t *testing.T) {
	local, remote := newGate(t, Config{}), newGate(t, Config{Remote: true})
	proxied := newGate(t, Config{PublicURL: publicURL})
	for peer, onThisMachine := range map[string]bool{
		"127.0.0.1:1": true, "127.8.9.10:1": true, "[::1]:1": true, "[::ffff:127.0.0.1]:1": true,
		"172.17.0.1:1": false, "192.168.1.5:1": false, "203.0.113.9:1": false, "0.0.0.0:1": false,
		"[fe80::1%eth0]:1": false, "[2001:db8::1]:1": false, "[::ffff:10.0.0.1]:1": false, "[::127.0.0.1]:1": false,
		"localhost:1": false, "@": false, "": false,
	} {
		r := request("GET", "/")
		r.RemoteAddr = peer
		if got := local.Admit(r) == nil; got != onThisMachine {
			t.Errorf("localhost-only admits %q: %v", peer, got)
		}
		r.Header.Set("X-Forwarded-For", "127.0.0.1")
		if got := proxied.Admit(r) == nil; got != onThisMachine {
			t.Errorf("a public URL without Remote admits %q: %v", peer, got)
		}
		if err := remote.Admit(r); err != nil {
			t.Errorf("remote refuses %q: %v", peer, err)
		}
	}
}

func TestForwardingHeadersAreRefusedWhileLocalhostOnly(t *testing.T) {
	g := newGate(t, Config{})
	for _, name := range []string{"forwarded", "x-forwarded-for", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via", "CF-Connecting-IP"} {
		err := g.Admit(request("GET", "/", name, ""))
		if statusOf(err) != http.StatusForbidden || !strings.Contains(err.Error(), "--public-url") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestHostRule(t *testing.T) {
	gates := map[string]*Gate{
		"local":   newGate(t, Config{}),
		"remote":  newGate(t, Config{Remote: true, Hosts: []string{"Box"}}),
		"proxied": newGate(t, Config{PublicURL: publicURL}),
	}
	for host, admittedBy := range map[string]string{
		"127.0.0.1:8765":         "local remote proxied",
		"localhost:9999":         "local remote proxied", // an SSH tunnel with a port of its own
		"LOCALHOST.":             "local remote proxied",
		"[::1]:8765":             "local remote proxied",
		"192.168.1.5:18765":      "remote proxied",
		"[2001:db8::1]":          "remote proxied",
		"0.0.0.0:8765":           "remote proxied",
		"box:8765":               "remote",
		"setup.example.com":      "proxied",
		"setup.example.com:443":  "proxied",
		"rebound.example":        "",
		"localhost.example":      "",
		"127.0.0.1.example:8765": "",
		"box.example":            "",
		"":                       "",
	} {
		for mode, g := range gates {
			r := request("GET", "/")
			r.Host = host
			if mode != "local" {
				r.Header.Set("X-Forwarded-Host", "localhost")
			}
			if got := g.Admit(r) == nil; got != strings.Contains(admittedBy, mode) {
				t.Errorf("%s admits %q: %v", mode, host, got)
			}
		}
	}
}

func TestOriginRule(t *testing.T) {
	const site, mode = "Sec-Fetch-Site", "Sec-Fetch-Mode"
	g := newGate(t, Config{PublicURL: publicURL})
	for name, c := range map[string]struct {
		request *http.Request
		want    int
	}{
		"curl":                         {request("PUT", "/"), 200},
		"our own form":                 {request("POST", "/", site, "same-origin", mode, "navigate"), 200},
		"a link on another site":       {request("GET", "/", site, "cross-site", mode, "navigate"), 200},
		"our form over plain HTTP":     {request("POST", "/", "Origin", "http://127.0.0.1:8765"), 200},
		"a proxy that rewrites Host":   {request("POST", "/", "Origin", "https://setup.example.com"), 200},
		"another site's form":          {request("POST", "/", site, "cross-site", mode, "navigate"), 403},
		"another port's form":          {request("POST", "/", site, "same-site", mode, "navigate"), 403},
		"another port, over HTTP":      {request("POST", "/", "Origin", "http://127.0.0.1:3000"), 403},
		"the public host without TLS":  {request("POST", "/", "Origin", "http://setup.example.com"), 403},
		"a sandboxed frame":            {request("POST", "/", "Origin", "null"), 403},
		"another site's script tag":    {request("GET", "/", site, "cross-site", mode, "no-cors"), 403},
		"another site's fetch of data": {request("GET", "/", "Origin", "http://other.example"), 403},
	} {
		if got := statusOf(g.Admit(c.request)); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestNetwork(t *testing.T) {
	for peer, want := range map[string]string{
		"203.0.113.9":        "203.0.113.9/32",
		"::ffff:203.0.113.9": "203.0.113.9/32",
		"2001:db8:0:7:a::b":  "2001:db8:0:7::/64",
		"fe80::1%eth0":       "fe80::/64",
	} {
		if got := Network(netip.MustParseAddr(peer)).String(); got != want {
			t.Errorf("%s: got %s, want %s", peer, got, want)
		}
	}
}
