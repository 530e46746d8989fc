package envfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseOneEntry(t *testing.T) {
	for _, c := range []struct {
		raw                string
		kind               Kind
		key, text, comment string
	}{
		{" \t\r\n", Blank, "", "", ""},
		{"## Mail\n", Comment, "", "", "# Mail"},
		{"# LDAP => a directory\n", Comment, "", "", " LDAP => a directory"},
		{"# NOTE: read this\n", Comment, "", "", " NOTE: read this"},
		{"#A=1 # one\r\n", Disabled, "A", "1", " one"},
		{"# export A = 'x y'\n", Disabled, "A", "x y", ""},
		{"# A=\"open\n", Disabled, "A", "open", ""},
		{"# A=\"x\" (or \"y\")\n", Disabled, "A", "x", ""},
		{"A=", Assignment, "A", "", ""},
		{"export=1\r", Assignment, "export", "1", ""},
		{"\texport  a.b-c = x y  # why\n", Assignment, "a.b-c", "x y", " why"},
		{"HOST: db\n", Assignment, "HOST", "db", ""},
		{"A=a#b\n", Assignment, "A", "a#b", ""},
		{"A=#fff # white\n", Assignment, "A", "#fff", " white"},
		{"A=#fill this in\n", Assignment, "A", "", "fill this in"},
		{"A= #later\n", Assignment, "A", "", "later"},
		{"A=\"x\"#y\n", Assignment, "A", "x", "y"},
		{`A="a\n\"\$\d # b"`, Assignment, "A", "a\n\"$\\d # b", ""},
		{`A='C:\data\'`, Assignment, "A", `C:\data\`, ""},
		{`A="C:\data\"`, Assignment, "A", `C:\data\`, ""},
		{`A='it\'s'`, Assignment, "A", "it's", ""},
		{`A='it'\''s #1' # c`, Assignment, "A", "it's #1", " c"},
		{`A="{"a": 1}"`, Assignment, "A", `{"a": 1}`, ""},
		{"A=\"x\r\nB=y\" # c\r\n", Assignment, "A", "x\nB=y", " c"},
		{"A=`[\n1]`\n", Assignment, "A", "[\n1]", ""},
		{"A=if(\n  eq($B, 1), x\n)\n", Assignment, "A", "if(\n  eq($B, 1), x\n)", ""},
		{"A=\"open\n", Broken, "A", "", ""},
		{"\u200BA=1\n", Broken, "A", "", ""},
		{"JUST_A_KEY\n", Broken, "JUST_A_KEY", "", ""},
		{"QUJDREVG\n", Broken, "", "", ""},
		{"ask: the admin\n", Broken, "", "", ""},
	} {
		entries := Parse(c.raw).Entries
		if len(entries) != 1 {
			t.Errorf("%q is %d entries", c.raw, len(entries))
			continue
		}
		e := entries[0]
		if e.Kind != c.kind || [4]string{e.Key, e.Text(), e.Comment, e.Raw} != [4]string{c.key, c.text, c.comment, c.raw} {
			t.Errorf("%q: got %+v with text %q", c.raw, e, e.Text())
		}
	}
}

func TestUnclosedQuoteLeavesLaterEntriesAlone(t *testing.T) {
	for _, later := range []string{`C="x"`, `C=""`, `C="#fff"`, `# say "hi"`, "C=1"} {
		entries := Parse("A=\"open\nB=1\n" + later + "\n").Entries
		if len(entries) != 3 || entries[0].Kind != Broken || entries[1].Key != "B" || entries[2].Line != 3 {
			t.Errorf("before %s: %+v", later, entries)
		}
	}
}

func TestDecodeEncodings(t *testing.T) {
	for raw, want := range map[string]Encoding{
		"A=é\n":                              UTF8,
		"\uFEFFA=é\n":                        UTF8WithBOM,
		"\xFF\xFEA\x00=\x00\xE9\x00\n\x00":   UTF16,
		"\xFE\xFF\x00A\x00=\x00\xE9\x00\x0A": UTF16,
	} {
		f, err := Decode([]byte(raw))
		if err != nil || f.Encoding != want || f.String() != "A=é\n" {
			t.Errorf("%q: %+v, %v", raw, f, err)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	var keys strings.Builder
	for i := range MaxKeys + 1 {
		fmt.Fprintf(&keys, "K%d=\n", i)
	}
	for want, raw := range map[string]string{
		"4 MiB":              strings.Repeat("#", MaxFileSize+1),
		"256 KiB":            "A=" + strings.Repeat("x", MaxValueSize+1),
		"20,000":             keys.String(),
		"Line 2 holds a NUL": "A=1\nB\x00=\x00",
	} {
		if _, err := Decode([]byte(raw)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
