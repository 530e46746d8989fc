package handlers

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/gate"
	"configui/internal/project"
	"configui/internal/store"

	"golang.org/x/net/html"
)

const (
	token        = "a-token-for-the-tests"
	storedSecret = "stored-secret-91c4"
)

// site is a project behind the real router, and a client with a cookie jar.
type site struct {
	*testing.T
	url, home, dir string
	client         *http.Client
	log            bytes.Buffer
}

func serve(t *testing.T, template, env string, adjust ...func(*Config)) *site {
	t.Helper()
	s := &site{T: t, dir: t.TempDir()}
	state := t.TempDir()
	for _, name := range []string{"HOME", "XDG_STATE_HOME", "LocalAppData"} {
		t.Setenv(name, state)
	}
	s.write(".env.example", template)
	if env != "" {
		s.write(".env", env)
	}
	log := slog.New(slog.NewTextHandler(&s.log, nil))
	project, err := store.Open(project.Options{Dir: s.dir, Environ: os.Environ()})
	s.must(err)
	guard, err := gate.New(gate.Config{Token: token, Prefix: "/config", Log: log})
	s.must(err)
	config := Config{Project: project, Gate: guard, Log: log}
	for _, change := range adjust {
		change(&config)
	}
	server := httptest.NewServer(New(config))
	t.Cleanup(server.Close)
	s.url, s.client = server.URL, server.Client()
	s.client.Jar, err = cookiejar.New(nil)
	s.must(err)
	s.home = s.send(http.MethodGet, "/config?token="+token, "", "").path
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(name, content string) {
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
}

func (s *site) wantEnv(want string) {
	s.Helper()
	if got, _ := os.ReadFile(filepath.Join(s.dir, ".env")); string(got) != want {
		s.Errorf(".env is %q, want %q", got, want)
	}
}

type answer struct {
	*testing.T
	status     int
	path, body string
}

func (s *site) send(method, path, mediaType, body string) answer {
	s.Helper()
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	s.must(err)
	request.Header.Set("Content-Type", mediaType)
	if strings.HasPrefix(path, "/config/api/") {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := s.client.Do(request)
	s.must(err)
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	s.must(err)
	return answer{s.T, response.StatusCode, response.Request.URL.Path, string(read)}
}

// post sends a form to a signed-in page.
func (s *site) post(page string, fields url.Values) answer {
	s.Helper()
	return s.send(http.MethodPost, s.home+page, "application/x-www-form-urlencoded", fields.Encode())
}

func (s *site) api(method, path, body string) answer {
	s.Helper()
	return s.send(method, "/config/api"+path, "application/json", body)
}

func (a answer) is(status int, texts ...string) answer {
	a.Helper()
	if a.status != status {
		a.Fatalf("%s: status %d, want %d: %s", a.path, a.status, status, a.body)
	}
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			a.Errorf("%s lacks %q: %s", a.path, text, a.body)
		}
	}
	return a
}

func (a answer) lacks(text string) answer {
	a.Helper()
	if strings.Contains(a.body, text) {
		a.Errorf("%s holds %q", a.path, text)
	}
	return a
}

// carried is the page's hidden fields, with further names and values.
func (a answer) carried(more ...string) url.Values {
	page, err := html.Parse(strings.NewReader(a.body))
	if err != nil {
		a.Fatal(err)
	}
	fields := url.Values{}
	for node := range page.Descendants() {
		attributes := map[string]string{}
		for _, attribute := range node.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		if attributes["type"] == "hidden" {
			fields.Add(attributes["name"], attributes["value"])
		}
	}
	for i := 0; i < len(more); i += 2 {
		fields.Add(more[i], more[i+1])
	}
	return fields
}
