package server

import (
	"log/slog"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestBanner(t *testing.T) {
	plain := Subject{Name: "shop", File: ".env"}
	for name, c := range map[string]struct {
		options      Options
		subject      Subject
		want, absent []string // PORT and TOKEN stand for this run's
	}{
		"local": {Options{}, plain,
			[]string{"shop", "  http://127.0.0.1:PORT/config?token=TOKEN\n"}, []string{"ssh", "container", "fingerprint", "by itself"}},
		"a configured token": {Options{Token: testToken}, plain,
			[]string{"  http://127.0.0.1:PORT/config\n"}, []string{testToken, "?"}},
		"over SSH": {Options{Machine: Machine{SSH: sshLogin("198.51.100.1 50000 203.0.113.9 2222", "deploy")}}, plain,
			[]string{"  ssh -N -L 127.0.0.1:PORT:127.0.0.1:PORT -p 2222 deploy@203.0.113.9\n"}, nil},
		"in a container": {Options{Machine: Machine{Container: true}}, plain,
			[]string{"--remote", "-p 127.0.0.1:PORT:PORT"}, nil},
		"remote": {Options{Remote: true, IdleTimeout: 30 * time.Minute, Machine: Machine{SSH: &SSHLogin{}}}, plain,
			[]string{"  https://127.0.0.1:PORT/config?token=TOKEN\n", "SHA-256", "after 30m unused"}, []string{"ssh"}},
		"behind a proxy": {Options{PublicURL: &url.URL{Scheme: "https", Host: "setup.test"}}, plain,
			[]string{"  https://setup.test/config?token=TOKEN\n", "127.0.0.1:PORT"}, []string{"Warning"}},
		"behind a proxy, in a container": {Options{PublicURL: &url.URL{Scheme: "https", Host: "setup.test"}, Machine: Machine{Container: true}}, plain,
			[]string{"--remote too"}, []string{"host's browser"}},
		"behind a proxy without TLS": {Options{PublicURL: &url.URL{Scheme: "http", Host: "setup.test"}}, plain,
			[]string{"Warning"}, nil},
		"things to know": {Options{}, Subject{File: ".env", Command: "shop", IgnoredKeys: []string{"CONFIG_UI_ENABLED"}, Interrupted: "7"},
			[]string{"starts shop", "CONFIG_UI_ENABLED", "--settings .env", "configui restore 7"}, nil},
		"a folder's name stays text": {Options{}, Subject{Name: "x\n  http://other.test\x1b[2J"},
			nil, []string{"\n  http://other.test", "\x1b"}},
	} {
		s := bind(t, c.options)
		banner := s.Banner(c.subject)
		for _, want := range c.want {
			if want = strings.NewReplacer("PORT", s.port(), "TOKEN", s.gate.RandomToken()).Replace(want); !strings.Contains(banner, want) {
				t.Errorf("%s: no %q in\n%s", name, want, banner)
			}
		}
		for _, absent := range c.absent {
			if strings.Contains(banner, absent) {
				t.Errorf("%s: %q in\n%s", name, absent, banner)
			}
		}
	}
}

func TestLinksWhenListeningEverywhere(t *testing.T) {
	machine := Machine{Addresses: []netip.Addr{netip.MustParseAddr("192.0.2.7"), netip.MustParseAddr("2001:db8::7")}}
	s := bind(t, Options{Remote: true, Hosts: []string{"setup.test"}, Machine: machine})
	s.address, s.options.Prefix = netip.MustParseAddrPort("[::]:8765"), ""
	want := []string{"https://setup.test:8765/", "https://192.0.2.7:8765/", "https://[2001:db8::7]:8765/", "https://127.0.0.1:8765/"}
	if got := s.links(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	s.options.Machine.Container = true
	if got := s.links(); !slices.Equal(got, []string{want[0], want[3]}) {
		t.Errorf("in a container: %v", got)
	}
}

func TestLogLines(t *testing.T) {
	for want, write := range map[string]func(*slog.Logger){
		`msg=saved peer=::1 keys=A,B`:         func(l *slog.Logger) { l.With("peer", "::1").Info("saved", "keys", []string{"A", "B"}) },
		`msg=x keys="A\nsigned in"`:           func(l *slog.Logger) { l.Warn("x", "keys", []string{"A\nsigned in"}) },
		`msg=x key="\x1b[2J\u202e\u2028\xff"`: func(l *slog.Logger) { l.Info("x", "key", "\x1b[2J\u202e\u2028\xff") },
		"msg=x key=" + strings.Repeat("a", maxLoggedValue) + "…": func(l *slog.Logger) {
			l.Debug("hidden")
			l.Info("x", "key", strings.Repeat("a", 1<<20))
		},
	} {
		var line strings.Builder
		write(NewLog(&line))
		if got := line.String(); !strings.HasSuffix(got, want+"\n") || strings.Count(got, "\n") != 1 {
			t.Errorf("got %.200q, want %.200q", got, want)
		}
	}
}
