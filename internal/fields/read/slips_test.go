package read

import (
	"strings"
	"testing"

	"configui/internal/fields"
)

func TestSlipsComeWithTheirCorrection(t *testing.T) {
	schema := readCleanly(t, "K=\n# Such as debug, info or warn.\nL=info\n# For example smtp, eu-west-1 or local.\nM=local\n# Valid values are fast, slow and off.\nN=\nLOG_LEVEL=info\n")
	for _, c := range []struct{ key, value, says, corrected string }{
		{"K", "postgres://app:sec#ret@db/app", "Percent-encode", "postgres://app:sec%23ret@db/app"},
		{"K", "postgres://app:12/sec@db/app", "Percent-encode", "postgres://app:12%2Fsec@db/app"},
		{"K", "redis://:sec@ret@cache", "Percent-encode", "redis://:sec%40ret@cache"},
		{"K", "postgres://app:secret@db:99999/app", "65535", ""},
		{"K", "“secret”", "curly", "secret"},
		{"K", "‘secret'", "curly", "secret"},
		{"K", "secret ", "space", "secret"},
		{"L", "wran", "Did you mean warn?", "warn"},
		{"LOG_LEVEL", "wran", "Did you mean warn?", "warn"},
		{"N", "fsat", "Did you mean fast? Enter one of these", "fast"},
		{"N", "medium", "Enter one of these", ""},
		{key: "K", value: "postgres://app:sec%23ret@db:5432/app"},
		{key: "K", value: "https://social.test/@me?to=a@b.test"},
		{key: "K", value: "http://[::1]:8080/a:99999"},
		{key: "K", value: "“One” or “two”"},
		{key: "K", value: "Bob’s"},
		{key: "L", value: "trace"},
		{key: "M", value: "smtps"},
		{key: "M", value: "eu-west-2"},
	} {
		var got fields.Problem
		if problems := schema.Problems(fields.Values{c.key: c.value}); len(problems) > 0 {
			got = problems[0]
		}
		said := got.Message.String()
		if (said == "") != (c.says == "") || !strings.Contains(said, c.says) || got.Corrected != c.corrected || strings.Contains(said, "sec") {
			t.Errorf("%s=%s gives %q and offers %q", c.key, c.value, said, got.Corrected)
		}
	}
}

func TestSamplePasswordIsFlaggedOnAnyHost(t *testing.T) {
	schema := readCleanly(t, "DB=postgres://app:testpass@db/app\n")
	for value, want := range map[string]string{"postgres://app:testpass@db.internal/app": "DB:placeholder?", "postgres://app:mine@db/app": ""} {
		if got := summary(schema.Problems(fields.Values{"DB": value})); got != want {
			t.Errorf("%s gives %q, want %q", value, got, want)
		}
	}
}

func TestClosedLists(t *testing.T) {
	for comment, want := range map[string]string{
		"Valid values are fast, slow and off.": "fast slow off", "The possible values are\n# fast, slow, off": "fast slow off",
		"Can be fast, slow or off.": "fast slow off", "The output. It can be text or json.": "text json",
		"Can be added or removed.": "", "This can be empty, short or long.": "", "Answers may be wrong or late.": "", "It can be hex, base64 or plain text.": "",
	} {
		if f := readCleanly(t, "# "+comment+"\nTHING=\n").Fields[0]; strings.Join(f.Options, " ") != want || f.OpenOptions {
			t.Errorf("%q gives %q, open: %v", comment, f.Options, f.OpenOptions)
		}
	}
}
