package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"configui/internal/server"
)

const secret = "s3cret-0123456789abcdef"

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "own.env")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// load takes the environment's names without their prefix.
func load(t *testing.T, file string, environ ...string) Source {
	t.Helper()
	var prefixed []string
	for _, entry := range environ {
		prefixed = append(prefixed, NamePrefix+entry)
	}
	source, err := Load(file, prefixed)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestFlagsThenTheEnvironmentThenTheFile(t *testing.T) {
	file := write(t, "CONFIG_UI_LISTEN=file\nCONFIG_UI_ENV=file\nexport CONFIG_UI_RULES='file' # note\n")
	source := load(t, file, "LISTEN=environment", "ENV=environment", "RULES=").WithFlags(map[string]string{Listen: "flag"})
	for name, want := range map[string]string{Listen: "flag", Env: "environment", Rules: "file", Loader: ""} {
		if got := source.Get(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestAnUnreadableFileIsNamedButNotQuoted(t *testing.T) {
	for content, line := range map[string]string{
		"A=1\nB=\"" + secret + "\n":     ":2:",
		"A=1\n\n# x\nA-B=" + secret:     ":4:",
		secret + "\nA=1\n":              ":1:",
		"\ufeffCONFIG_UI_ENV=" + secret: ":1:",
	} {
		_, err := Load(write(t, content), nil)
		if err == nil || !strings.Contains(err.Error(), "own.env"+line) || strings.Contains(err.Error(), secret) {
			t.Errorf("%q: %v", content, err)
		}
	}
	if _, err := Load(write(t, strings.Repeat("#\n", 3<<20)), nil); err == nil {
		t.Error("a file over the limit is read")
	}
}

func TestServing(t *testing.T) {
	for environ, want := range map[string]Serving{
		"":                                       {Options: server.Options{Prefix: "/config"}},
		"PATH_PREFIX=/":                          {},
		"PATH_PREFIX=tools/setup/":               {Options: server.Options{Prefix: "/tools/setup"}},
		"LOCALHOST_ONLY=False":                   {Options: server.Options{Prefix: "/config", Remote: true, IdleTimeout: 30 * time.Minute}},
		"LOCALHOST_ONLY=0 IDLE_TIMEOUT=0":        {Options: server.Options{Prefix: "/config", Remote: true}},
		"IDLE_TIMEOUT=90s NO_OPEN=yes":           {Options: server.Options{Prefix: "/config", IdleTimeout: 90 * time.Second}, NoOpen: true},
		"ALLOWED_HOSTS=a.test,b.test":            {Options: server.Options{Prefix: "/config", Hosts: []string{"a.test", "b.test"}}},
		"PUBLIC_URL=https://a.test/":             {Options: server.Options{Prefix: "/config", IdleTimeout: 30 * time.Minute}},
		"PUBLIC_URL=https://a.test/x/":           {Options: server.Options{Prefix: "/x", IdleTimeout: 30 * time.Minute}},
		"PUBLIC_URL=http://[::1] PATH_PREFIX=/x": {Options: server.Options{Prefix: "/x", IdleTimeout: 30 * time.Minute}},
	} {
		got, err := load(t, "", strings.Fields(environ)...).Serving()
		if got.PublicURL != nil && strings.Contains(environ, got.PublicURL.String()) {
			want.PublicURL = got.PublicURL
		}
		if len(got.Hosts) == 0 {
			got.Hosts = nil
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", environ, got, err)
		}
	}
}

func TestFaultsNameTheSettingAndNeverItsValue(t *testing.T) {
	for environ, want := range map[string]string{
		"LOCALHOST_ONLY=" + secret:                      LocalhostOnly + " must be true or false",
		"IDLE_TIMEOUT=30":                               "--idle-timeout",
		"IDLE_TIMEOUT=-1m":                              "--idle-timeout",
		"PATH_PREFIX=/a//b":                             "--path-prefix",
		"PATH_PREFIX=//":                                "--path-prefix",
		"PATH_PREFIX=/../x":                             "--path-prefix",
		"PATH_PREFIX=/:id":                              "--path-prefix",
		"PATH_PREFIX=/a;b":                              "--path-prefix",
		"ALLOWED_HOSTS=a.test:8765":                     "--allow-host",
		"ALLOWED_HOSTS=*":                               "--allow-host",
		"PUBLIC_URL=a.test":                             "--public-url",
		"PUBLIC_URL=ftp://a.test":                       "--public-url",
		"PUBLIC_URL=https://bücher.test":                "xn--",
		"PUBLIC_URL=https://u:" + secret + "@a.test":    "no user",
		"PUBLIC_URL=https://a.test/x|PATH_PREFIX=/y":    "differs",
		"TLS_CERT=cert.pem":                             "--tls-key",
		"SETUP_TOKEN=s3cret":                            "16 characters",
		"SETUP_TOKEN=s3cret                    ":        "16 characters",
		"SETUP_TOKEN=# s3cret, or so the template says": "comment",
		"SETUP_TOKEN=" + secret + "\nmore":              "one line",
		"SETUP_TOKEN=" + secret + "|SETUP_TOKEN_FILE=f": "both",
		"SETUP_TOKEN_FILE=" + write(t, ""):              "too short",
		"SETUP_TOKEN_FILE=" + secret:                    "--token-file",
	} {
		_, err := load(t, "", strings.Split(environ, "|")...).Serving()
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", environ, err)
		}
	}
}

func TestATokenFileOnTheCommandLineBeatsTheEnvironment(t *testing.T) {
	source := load(t, "", "SETUP_TOKEN=another-long-enough-token").WithFlags(map[string]string{SetupTokenFile: write(t, secret+"\r\n")})
	if got, err := source.Serving(); err != nil || got.Token != secret {
		t.Errorf("got %q, %v", got.Token, err)
	}
}

func TestWizard(t *testing.T) {
	for value, want := range map[string]Wizard{"": WhenNeeded, "true": Always, "false": Never} {
		if got, err := load(t, "", "ENABLED="+value).Wizard(); err != nil || got != want {
			t.Errorf("%q: got %d, %v", value, got, err)
		}
	}
	if _, err := load(t, "", "ENABLED=flase").Wizard(); err == nil {
		t.Error("a typo passes")
	}
}
