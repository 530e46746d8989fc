package guess

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"configui/internal/envfile"
	"configui/internal/fields"
)

// lastGuessed is the field of a template's last key.
func lastGuessed(template string) *fields.Field {
	all := Schema(envfile.Parse(template)).Fields
	return all[len(all)-1]
}

func TestGuessedTypes(t *testing.T) {
	for _, c := range []struct {
		template  string
		want      fields.Type
		good, bad string
	}{
		{"LOUD=False", fields.Boolean, "true", "ture"},
		{"# Set to true to prune, and to anything else not to.\nPRUNE=true", fields.Boolean, "false", "ture"},
		{"TOKEN_AUDIENCE=https://acme.test", fields.String, "urn:acme", "https//acme.test"},
		{"USE_CACHE=1", fields.Boolean, "0", "2"},
		{"CACHE_ENABLED=", fields.Boolean, "true", "maybe"},
		{"WORKERS=1", fields.Integer, "2", "two"},
		{"MAX_TOKENS=", fields.Integer, "2048", "2k"},
		{"WAIT_SECONDS=5", fields.Number, "0.5", "5s"},
		{"# Between 1 and 9; 0 disables it.\nLANES=4", fields.Integer, "0", "10"},
		{"RUN_AT_HOUR=3", fields.Integer, "23", "25"},
		{"WEB_PORT=", fields.Port, "443", "70000"},
		{"DB_PORT=${PORT:-5432}", fields.Port, "6432", "x"},
		{"TOKEN_TTL=30m", fields.Duration, "2 hours", "3o"},
		{"HEAP_SIZE=512m", fields.String, "1.5G", "1,5G"},
		{"SWEEP=*/5 * * * *", fields.String, "@daily", "often"},
		{"SINCE=2024-02-19", fields.String, "2025-06-01T10:00", "2024-19-02"},
		{"STATS_ADDR=127.0.0.1:8125", fields.Host, "stats:9125", "stats:81250"},
		{"# The domain of the office server.\nOFFICE_DOMAIN=", fields.Host, "office.test", "https://office.test"},
		{"# Separated by commas.\nRETRY_CODES=403", fields.List, "401,403", "401;403"},
		{"LOG_SQL=true\nLOG_FILE=false", fields.Boolean, "true", "ture"},
		{"WAKE=06:30", fields.String, "23:59", "24:30"},
		{"TZ=", fields.TimeZone, "Asia/Tokyo", "Asia/Tokio"},
		{"HOME_PAGE=https://acme.test", fields.URL, "http://a:1/b", "htps://a"},
		{"LOGO_URL=false", fields.String, "/logo.png", "https//a"},
		{"S3_ENDPOINT=", fields.String, "s3.acme.test", "https:/a"},
		{"# Leave out the scheme: no protocol.\nSTATS_URL=", fields.Host, "stats.test", "https://stats.test"},
		{"# Leave out http:// and https://.\nSTATS_URL=", fields.Host, "stats.test", "https://stats.test"},
		{"DB_HOST=db", fields.Host, "::1", "10.0.0.256"},
		{"MAIL_FROM=a@acme.test", fields.Email, "Acme <b@acme.test>", "acme.test"},
		{"TAGS=[]", fields.JSON, `["a"]`, `["a"`},
		{"TAGS=['a',]", fields.String, `['b']`, `['b'`},
		{"# Comma-separated.\nTEAMS=", fields.List, "a, b", "a;b"},
		{"ALLOWED_ORIGINS=https://a.test", fields.List, "https://b.test, *", "https//b.test"},
		{"# An absolute path.\nDATA_DIR=", fields.Path, `C:\data`, "data"},
		{"LOG_LEVEL=info", fields.String, "NOTICE", "inof"},
		{"# slow | fast\nSPEED=slow", fields.Choice, "fast", "fats"},
		{"SPEED=<slow|fast>", fields.Choice, "fast", "fats"},
		{"APP_SCHEME=http", fields.Choice, "https", "htps"},
		{"USE_CACHE=enabled", fields.Choice, "disabled", "disbled"},
		{"# Set to null to keep them all.\nKEEP_DAYS=7", fields.Integer, "null", "nul"},
		{"SUBNET=10.1.0.0/16", fields.String, "10.2.0.0/24", "10.2.0.0/33"},
		{"TRUSTED_PROXIES=10.0.0.1,10.1.0.0/16", fields.List, "10.0.0.2, proxy", "10.0.0.256"},
		{"BACKOFF=1,5,30", fields.List, "2, 4", "2,four"},
		{"LDAP_FILTER=(uid=%s)", fields.String, "(&(a=1)(b=2))", "(&(a=1)(b=2)"},
		{"BRAND_COLOR='#1a2b3c'", fields.String, "teal", "#1a2b3g"},
		{"# Comma-separated. Options: a1, b2, c3\nPARTS=a1", fields.List, "b2,c3", "b2,d4"},
		{"#MAIL_DRIVER=log\n#MAIL_DRIVER=api\nMAIL_DRIVER=smtp", fields.Choice, "log", "lgo"},
		{"# slow | fast\nA_SPEED=slow\n\n# Takes the same values as A_SPEED.\nB_SPEED=", fields.Choice, "fast", "fats"},
		{"A_LANES=2\n\n# Falls back to A_LANES.\nB_LANES=", fields.Integer, "3", "x"},
	} {
		f := lastGuessed(c.template)
		if f.Type != c.want || !fields.PassesAll(f.Checks, c.good) || fields.PassesAll(f.Checks, c.bad) {
			t.Errorf("%q: type %s; %q passes: %v; %q passes: %v", c.template, f.Type, c.good, fields.PassesAll(f.Checks, c.good), c.bad, fields.PassesAll(f.Checks, c.bad))
		}
		for _, check := range f.Checks {
			if len(f.Facts) == 0 || !strings.Contains(check.Message.String(), "This is a guess from") {
				t.Errorf("%q does not explain itself: %q, %q", c.template, check.Message, f.Facts)
			}
		}
	}
}

func TestWhatIsLeftUnchecked(t *testing.T) {
	for _, template := range []string{
		"PG_VERSION=16", "CHAT_ID=12345", "SKIN_THEME=false", "ZIP=01234", "# Set it to any value to lock up.\nLOCKED=1",
		"# Such as tiny or huge.\nMODEL=tiny", "# For example WINDOW=auto\nWINDOW=5", "SMTP_USER=a@acme.test",
		"SKIP_SCRIPTS=", "# How long to keep them.\nKEEP=false",
	} {
		if f := lastGuessed(template); f.Checks != nil {
			t.Errorf("%q: %s", template, f.Checks[0].Message)
		}
	}
}

func TestGuessedOptionsAndUnits(t *testing.T) {
	for template, want := range map[string]string{
		"LOUD=no":                    "[yes no]",
		"LOUD=False\nUSE_CACHE=":     "[True False]",
		"# Set to 1 to hush.\nHUSH=": "[1 0]",
		"#MODEL=tiny\nMODEL=huge":    "[tiny huge] open",
		"# For errors alone, set PROFILE=lean\nPROFILE=full": "[full lean] open",
		"WAIT_MS=5":          "[] ms",
		"# In days.\nKEEP=5": "[] days",
	} {
		f := lastGuessed(template)
		got := fmt.Sprint(f.Options, " ", f.Unit)
		if f.OpenOptions {
			got += "open"
		}
		if strings.TrimSpace(got) != want {
			t.Errorf("%q: got %q, want %q", template, got, want)
		}
	}
}

func TestGuessedSecrets(t *testing.T) {
	for template, want := range map[string]string{
		"MAIL_PASSWORD=":                                      "secret",
		"MAIL_PASSWORD=null":                                  "secret",
		"MAIL_PASSWORD=${DB_PASSWORD}":                        "secret",
		"MAPS_APP_SECRET=false":                               "secret",
		"MAPS_API_KEY=your-key":                               "secret placeholder",
		"DB_PASSWORD=hunter2":                                 "secret placeholder",
		"# Door password, if any.\nDOOR=":                     "secret",
		"DB_URL=pg://me:hunter2@db/app":                       "secret password placeholder",
		"DB_URL=pg://me:${DB_PASS}@db/app":                    "secret password",
		"CACHE=redis://hunter2@cache":                         "secret placeholder",
		"DB_URL=pg://db/app":                                  "",
		"SITE=https://example.com":                            "placeholder",
		"USE_PROXY_TOKEN=false":                               "",
		"TLS_KEY=./tls/site.pem":                              "",
		"SESSION_SECRET=":                                     "secret generate",
		"# Any random text.\nPEER_TOKEN=":                     "secret generate",
		"# Do not use unless you run two hosts.\nJWT_SECRET=": "secret",
		"CHAT_SIGNING_SECRET=":                                "secret",
		"LOGIN_CLIENT_SECRET=":                                "secret",
		"# From their dashboard.\nJWT_SECRET=":                "secret",
	} {
		f := lastGuessed(template)
		var got []string
		for i, holds := range []bool{f.Secret, f.PasswordOnly, f.Placeholder, f.Generate != nil} {
			if holds {
				got = append(got, []string{"secret", "password", "placeholder", "generate"}[i])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", template, got, want)
		}
	}
}

func TestGuessedLevels(t *testing.T) {
	for template, want := range map[string]string{
		"# Required.\nSITE=":                                     "required",
		"# --- Required ---\nSITE=":                              "required",
		"# This needs to be set first.\nSITE=":                   "required",
		"SESSION_SECRET=":                                        "required",
		"# Recommended: a name.\nSITE=":                          "recommended",
		"SITE=":                                                  "",
		"# Required for backups.\nSITE=":                         "",
		"# --- Mail (optional) ---\n# Required.\nRELAY=":         "",
		"# MAIL_A=\n# MAIL_B= # required":                        "",
		"MAIL_ENABLED=false\n# Required.\nMAIL_RELAY=":           "when MAIL_ENABLED",
		"FILE_STORE=disk\n# Required if FILE_STORE=s3.\nBUCKET=": "when FILE_STORE",
	} {
		f := lastGuessed(template)
		got := []string{"", "recommended", "required"}[f.Level]
		if f.RequiredWhen != nil {
			got = "when " + f.RequiredWhen.Keys()[0]
		}
		if got != want || f.Declares(fields.AboutNeed) {
			t.Errorf("%q: got %q, want %q", template, got, want)
		}
	}
}

func TestDefaultsPassTheirGuessedChecks(t *testing.T) {
	heads := strings.Fields("URL ENDPOINT HOST IP PORT EMAIL EMAILS ORIGINS DOMAINS TIMEOUT SIZE MEMORY TZ JSON DIR MODE ENABLED SECRET HOUR LEVEL X")
	bits := append(strings.Fields(`0 1 -1 25 300 1234 . , : :// / @ ; * [ ] { } < > " ${A} null false http a b.test s m G your-x 10.0.0. 09:30`), " ")
	words := strings.Fields("comma-separated between 1 and 9 . , | options: a or s at least 32 characters absolute path required default: 'x' ( ) \n#")
	templates := rapid.Custom(func(t *rapid.T) string {
		some := func(pieces []string, most int) []string {
			return rapid.SliceOfN(rapid.SampledFrom(pieces), 0, most).Draw(t, "pieces")
		}
		return fmt.Sprintf("# %s\nK_%s='%s'\n", strings.Join(some(words, 8), " "), rapid.SampledFrom(heads).Draw(t, "head"), strings.Join(some(bits, 4), ""))
	})
	for seed := range 5000 {
		template := templates.Example(seed)
		if f := lastGuessed(template); f.Default != "" && !fields.PassesAll(f.Checks, f.Default) {
			t.Errorf("%q fails %q", template, f.Default)
		}
	}
}

func FuzzGuess(f *testing.F) {
	f.Add("# == Mail ==\n# One of `a`, \"b\" or c (default), 1..5; required if A_B=c\nA_MODE=c # falls back to A_B\n#A_URL=x://u:p@h\n")
	f.Fuzz(func(t *testing.T, template string) {
		for _, field := range Schema(envfile.Parse(template)).Fields {
			if field.Default != "" && !fields.PassesAll(field.Checks, field.Default) {
				t.Errorf("%s=%q fails its checks", field.Key, field.Default)
			}
		}
	})
}

// BenchmarkGuess reads wordy templates of about 42 KB and of 50 times that.
func BenchmarkGuess(b *testing.B) {
	const part = `# ── Part N ──────────────────────────────────────────────────
# Where the workers of this part keep what they have fetched, until the next
# sweep comes round. Changing it does not move what is already there.
# Options: disk (default) | memory | bucket
PN_STORE=disk

# The key that the bucket's owner gave you. Required if PN_STORE=bucket.
PN_API_KEY=your-key-here
# PN_BASE_URL=https://bucket.test/v1   # Only for a bucket of your own making,
#                                      # which must be reachable from each worker.
# PN_WAIT_SECONDS=30                   # How long a worker waits for an answer before
#                                      # it gives up, between 1 and 600. Raise it on
#                                      # a slow line, where large files time out.

`
	for _, parts := range []int{48, 2400} {
		var text strings.Builder
		for n := range parts {
			text.WriteString(strings.ReplaceAll(part, "PN_", fmt.Sprintf("P%d_", n)))
		}
		template := envfile.Parse(text.String())
		b.Run(fmt.Sprintf("%dKB", text.Len()>>10), func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				Schema(template)
			}
		})
	}
}
