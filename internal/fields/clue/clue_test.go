package clue

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParseName(t *testing.T) {
	for key, want := range map[string]string{"SMTP_HOST": "SMTP HOST", "smtp.authToken": "SMTP AUTH TOKEN", "Db__Host": "DB HOST", "S3_KEY_2": "S3 KEY 2", "_": "_"} {
		if got := strings.Join(ParseName(key), " "); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestSecrecy(t *testing.T) {
	for want, keys := range map[Secrecy]string{
		Secret:       "MAIL_PASSWORD PGPASSWORD DIR_BINDPW ID_SALT BOT_TOKEN INVITE_CODE OTLP_HEADERS APPRISE_URLS CHAT_WEBHOOK_URL BLOB_CONNECTION_STRING SENTRY_DSN apiSecret",
		LikelySecret: "API_TOKENS CHAT_TOKENS CLOUD_SECRET_ID MAPS_API_KEY MAPS_KEY_2 TOKEN_GITHUB VITE_MAPS_API_KEY GRAPH_AUTH",
		Public:       "TOKEN_TTL PASSWORD_MIN_LENGTH MAX_INPUT_TOKENS CAPTCHA_SITE_KEY PUSH_PUBLIC_KEY API_KEY_FILE SECRET_KEY_ID CACHE_KEY PROMPT_TOKENS",
		Unknown:      "KEYCLOAK_REALM VALKEY_HOST PROXY_BYPASS WEBHOOK_BASE_URL SMTP_AUTH REQUIRE_INVITE_CODE",
	} {
		for key := range strings.FieldsSeq(keys) {
			if got := ParseName(key).Secrecy(); got != want {
				t.Errorf("%s: got %d, want %d", key, got, want)
			}
		}
	}
}

func TestValueShapes(t *testing.T) {
	for _, c := range []struct {
		name    string
		test    func(string) bool
		yes, no []string
	}{
		{"number", IsNumber, []string{"0", "-1", "2.50"}, []string{"", "007", "1.2.3", "1e3", "-"}},
		{"duration", IsDuration, []string{"30s", "1h30m", "1.5d"}, []string{"", "30", "s", "2G"}},
		{"size", IsSize, []string{"2G", "512mb", "1.5GiB"}, []string{"", "30s", "G"}},
		{"URL", IsURL, []string{"redis+tls://a", "jdbc:mysql://a/b"}, []string{"a.test", "http://", "http://a b"}},
		{"e-mail", IsEmail, []string{"a+b@c.test"}, []string{"a@", "sip:a@c.test", "image@1.2"}},
		{"host", IsHost, []string{"db", "db.test:5432", "10.0.0.1"}, []string{"10.0.0", "db:port", "a/b"}},
		{"cron", IsCron, []string{"*/5 * * * *", "0 0 3 * * *"}, []string{"1 2 3 4 5", "* * *"}},
		{"placeholder", IsPlaceholder, []string{"CHANGE_ME", "sk-your-key", "<token>", "xxxx", "/path/to/it", "a@example.com", "sk_test_***", "db://[USER]@host"},
			[]string{"[INFO] ready", "^[A-Z]", "* * * * *", "Reset your password", "Acme <a@acme.test>", "exchange", "mercury"}},
	} {
		for _, value := range slices.Concat(c.yes, c.no) {
			if got := c.test(value); got != slices.Contains(c.yes, value) {
				t.Errorf("%s(%q) = %v", c.name, value, got)
			}
		}
	}
}

func TestChoices(t *testing.T) {
	for _, c := range []struct{ key, sample, text, want string }{
		{"SPEED", "slow", "Can be 'slow', 'fast' or 'wild'.", "slow fast wild"},
		{"SPEED", "slow", "slow | fast\nwild | mad", "slow fast wild mad"},
		{"SPEED", "slow", "Tempo: slow oder fast", "slow fast"},
		{"SPEED", "", "slow (default) | fast | very fast | wild", "slow fast very fast wild"},
		{"SPEED", "slow", "How fast (slow/fast)", "slow fast"},
		{"SPEED", "", "Valid values: slow, fast, which is risky", "slow fast"},
		{"SPEED_MODE", "slow", "How to run - slow or fast.", "slow fast"},
		{"SPEED", "slow", "速度：slow（默认）/ fast。", "slow fast"},
		{"SPEED", "slow", "Note: mind it\n- slow: safe\n- `fast` skips checks", "slow fast"},
		{"SPEED", "", "empty => slow\nslow => safe\nfast => not safe", "slow fast"},
		{"SPEED", "slow", `Use "slow" for disks. Use "fast" for memory.`, "slow fast"},
		{"SPEED", "slow", "Options: slow (default)/fast/wild", "slow fast wild"},
		{"NOISE", "1", "0: none\n1: some\n2/3: much", "0 1 2 3"},
		{"B_STORE", "disk", "Cache: disk, ram, net\nStore: disk, tape", "disk tape"},
		{"SPEED", "slow", "Such as slow, fast or wild.", "slow fast wild …"},
		{"SPEED", "slow", "Options: slow, fast, etc.", "slow fast …"},
		{"SPEED", "slow", `Try "fast" if "slow" bores you.`, "fast slow …"},
		{"SPEED", "slow", "Affects disks, tapes and nets.", ""},
		{"SPEED", "", "Optional speed (metric, preferred).", ""},
		{"DB_USER", "postgres", "Only with Postgres or Oracle.", ""},
		{"DEPTH_X", "4", "Should be between 0 and 4.", ""},
	} {
		choices := ReadProse(c.text).Choices(ParseName(c.key), c.sample)
		got := strings.Join(choices.Values, " ")
		if choices.Open {
			got += " …"
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestNeed(t *testing.T) {
	for want, texts := range map[Need][]string{
		Required:    {"Required.", "REQUIRED: a name for the site", "The site's name (mandatory)", "This is required.", "You must change this.", "名称（必填）"},
		Optional:    {"Not required.", "No key is required.", "Optional: a name", "A name (optional)", "名称（可选）"},
		Conditional: {"Required if mail is on.", "Only required for backups.", "At least one is required.", "Leave empty to skip.", "Must be set when using S3."},
		Recommended: {"Recommended: a name"},
		Unsaid:      {"A name.", "Must be a number."},
	} {
		for _, text := range texts {
			if got := ReadProse(text).Need(); got != want {
				t.Errorf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}

func (b Bounds) String() string {
	end := func(n *float64) string {
		if n == nil {
			return ""
		}
		return fmt.Sprint(*n)
	}
	if b.Exclusive {
		return ">" + end(b.Min)
	}
	return end(b.Min) + ".." + end(b.Max)
}

func TestRange(t *testing.T) {
	for text, want := range map[string]string{
		"Must be between 5 and 90.": "5..90", "Warmth, 0..1.5.": "0..1.5", "Quality (1-100)": "1..100", "编号（1~15）": "1..15",
		"Must be at least 2.": "2..", "Lanes (max: 8)": "..8", "Seconds; greater than zero.": ">0", "Must be positive.": ">0",
		"Usually between 5 and 10.": "..", "Between 2 and 4 is recommended.": "..", "Takes 2-3 days to apply.": "..",
	} {
		if got := ReadProse(text).Range().String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestFallbacks(t *testing.T) {
	for text, want := range map[string]string{
		"Falls back to MAIN_URL.": "MAIN_URL", "Defaults to the value of `MAIN_URL`, then SPARE_URL.": "MAIN_URL SPARE_URL", "Empty uses MAIN_URL.": "MAIN_URL",
		"The proxy uses MAIN_URL.": "", "SPARE_URL falls back to MAIN_URL.": "", "Defaults to ${MAIN_URL}/files": "", "Falls back to LOST_URL.": "",
	} {
		got := ReadProse(text).Fallbacks("OWN_URL", func(key string) bool { return key != "LOST_URL" })
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
