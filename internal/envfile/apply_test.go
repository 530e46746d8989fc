package envfile

import (
	"fmt"
	"strings"
	"testing"
)

// parseChanges reads "A=1", "A:=${B}" (an expression) and "-A" (unset), separated by "|".
func parseChanges(text string) []Change {
	var changes []Change
	for word := range strings.SplitSeq(text, "|") {
		key, value, _ := strings.Cut(word, "=")
		key, expand := strings.CutSuffix(key, ":")
		key, unset := strings.CutPrefix(key, "-")
		changes = append(changes, Change{Key: key, Value: value, Unset: unset, Expand: expand})
	}
	return changes
}

func TestApply(t *testing.T) {
	for _, c := range []struct{ name, loaders, template, before, changes, after string }{
		{"in place", "", "", "# a\n  export A=1  # note\nB=007\n", "A=2", "# a\n  export A=2  # note\nB=007\n"},
		{"the same value", "", "", "A=\"1\"\n", "A=1", "A=\"1\"\n"},
		{"the same value, misread", "", "", "A=x y\n", "A=x y", "A='x y'\n"},
		{"spaces go", "", "", "A = 1\n", "A=2", "A=2\n"},
		{"colon form", "node", "", "A: 1\n", "A=2", "A=2\n"},
		{"the last duplicate", "", "", "A=1\nA=2\n", "A=3", "A=1\nA=3\n"},
		{"the last change", "", "", "A=1\n", "A=2|A=3", "A=3\n"},
		{"emptied", "", "", "A=1 # note\n", "A=", "A=\"\" # note\n"},
		{"comment after a tab", "compose", "", "A='1'\t# note\n", "A=2", "A=2\t # note\n"},
		{"comment with a second sign", "godotenv", "", "A='1' # see #2\n", "A=2", "# see #2\nA=2\n"},
		{"comment of a multi-line value", "ruby", "", "A=1 # note\n", "A=x\ny", "# note\nA='x\ny'\n"},
		{"docker has no comments or export", "docker", "", "export A=1 # note\n", "A=x y", "# note\nA=x y\n"},
		{"docker's old value is no comment", "docker", "", "A=old #secret\n", "A=new", "A=new\n"},
		{"phpdotenv and a one-letter export", "php", "", "export A=1\nexport BB=1\n", "A=2|BB=2", "A=2\nexport BB=2\n"},
		{"a broken line", "", "", "A=\"open\nB=1\n", "A=2", "A=2\nB=1\n"},
		{"a broken duplicate", "", "", "A='open\nA=1\n", "A=1", "A=1\n"},
		{"a whole call", "", "", "A=if(\n  x,\n)\nB=1\n", "A=2", "A=2\nB=1\n"},

		{"CRLF", "", "", "A=1\r\n", "B=x\ny", "A=1\r\nB=\"x\ny\"\r\n"},
		{"CRLF for a shell", "shell", "", "A=1\r\nB=1\r\n", "A=1", "A=1\nB=1\r\n"},
		{"lone CR", "node", "", "A=1\rB=1\r", "A=2|C=3", "A=2\rB=1\rC=3\r"},
		{"lone CR for Compose", "compose", "", "# a\rA=1\r", "A=2", "# a\r\nA=2\n"},
		{"no final newline", "", "", "A=1", "A=2", "A=2"},
		{"no final newline, moved comment", "docker", "", "A=1 # note", "A=2|B=3", "# note\nA=2\nB=3\n"},

		{"switched on", "", "# A=1 # note\n", "# A=1 # note\n", "A=2", "A=2 # note\n"},
		{"a broken line, for one loader", "compose", "", "\u200BA=\"open\n", "A=2", "A=2\n"},
		{"switched on again", "", "A=1\n", "# A=1\n", "A=2", "A=2\n"},
		{"a value put aside stays", "", "A=1\n", "#A=mine\nB=1\n", "A=2", "A=2\n#A=mine\nB=1\n"},
		{"switched on, prose kept", "", "# A=s3 <- for S3\n", "# A=s3 <- for S3\n", "A=2", "A=2\n# A=s3 <- for S3\n"},
		{"switched on, open quote", "", "# A=\"x\n# y\"\n", "# A=\"x\n# y\"\n", "A=2", "A=2\n# A=\"x\n# y\"\n"},
		{"an example stays", "", "# A=sample\nA=\nB=\n", "# A=sample\nB=1\n", "A=2", "# A=sample\nA=2\nB=1\n"},
		{"in template order", "", "A=\nB=\nC=\nD=\n", "A=1\nD=1\n", "Z=1|C=1|B=1", "A=1\nB=1\nC=1\nD=1\nZ=1\n"},
		{"before a later key", "", "export A=\nB=\n", "X=1\n# b\nB=1\n", "A=1", "X=1\nexport A=1\n# b\nB=1\n"},
		{"under its help", "", "A=\n\n# b\nB=\nC=\n", "A=1\n\n# b\nC=1\n", "B=1", "A=1\n\n# b\nB=1\nC=1\n"},
		{"after continued help", "", "A=\nB=\n", "A=1 # long\n    # help\n", "B=1", "A=1 # long\n    # help\nB=1\n"},

		{"unset", "", "A=\n", "A=1 # was 0\nB=1\nA=\"x\ny\"\nA='open\n", "-A", "B=1\n"},
		{"unset goes back", "", "# a\n# A=1\n", "# a\nA=secret\n", "-A", "# a\n# A=1\n"},
		{"unset keeps help's key", "", "# a\nA=1\n", "# a\nA=1\n", "-A", "# a\n# A=\n"},
		{"unset keeps inline help", "", "A=1 # a\n", "A=2 # a\n", "-A", "# A= # a\n"},
		{"unset in a hand-made file", "", "# a\n# A=1\n", "A=2\n", "-A", ""},

		{"a reference", "", "", "A=1\n", "B:=$A:80", "A=1\nB=${A}:80\n"},
		{"a reference and a dollar", "compose", "", "", "B:=${A:-x y} $$5", "B=\"${A:-x y} \\$5\"\n"},
		{"a reference that was there", "", "", "B=${A:-x}\n", "B:=${A:-x}", "B=${A:-x}\n"},
		{"typed text is literal", "compose", "", "", "B=${A}", "B='${A}'\n"},
	} {
		before := Parse(c.before)
		f, refusals := named(t, c.loaders).Apply(before, Parse(c.template), parseChanges(c.changes))
		if f.String() != c.after || refusals != nil || before.String() != c.before {
			t.Errorf("%s: got %q, %v", c.name, f, refusals)
		}
	}
}

func TestApplySwitchesOnTheFieldsOwnLine(t *testing.T) {
	template := Parse("# one\n# A=x\n# two\n# A=x\n")
	f, _ := Common().Apply(template, template, []Change{{Key: "A", Value: "y", TemplateLine: 4}})
	if want := "# one\n# A=x\n# two\nA=y\n"; f.String() != want {
		t.Errorf("got %q", f)
	}
}

func TestApplyRefuses(t *testing.T) {
	for _, c := range []struct{ loaders, before, changes, says string }{
		{"docker", "", "A=hunter2\nx", "docker --env-file reads a line break"},
		{"", "", "A=hunter2 it's $X", "--loader"},
		{"", "", "A=hunter2\x00", "NUL"},
		{"", "", "a-b=hunter2", "godotenv cannot read a key"},
		{"python", "", "A\nB=hunter2", "cannot read a key"},
		{"node", "", "A:=hunter2${B}", "does not expand"},
		{"godotenv", "", "A:=${B:-hunter2}", "form of reference"},
		{"compose", "", "A:=hunter2${B", "not complete"},
		{"docker", "", "A=hunter2" + strings.Repeat("x", 64<<10), "63 KiB"},
		{"docker", "B=\"open\nA=1\n", "A=hunter2\"", "line 1"},
		{"", "#" + strings.Repeat("x", MaxFileSize-5) + "\n", "A=hunter2", "4 MiB"},
	} {
		f, refusals := named(t, c.loaders).Apply(Parse(c.before), nil, parseChanges(c.changes))
		said := fmt.Sprint(refusals)
		if f.String() != c.before || !strings.Contains(said, c.says) || strings.Contains(said, "hunter2") {
			t.Errorf("%.40q for %q: %s", c.changes, c.loaders, said)
		}
	}
}

func TestApplyMakesTheChangesThatItCan(t *testing.T) {
	f, refusals := named(t, "docker").Apply(Parse(""), nil, parseChanges("A=x\ny|B=1"))
	if f.String() != "B=1\n" || len(refusals) != 1 || refusals[0].Key != "A" {
		t.Errorf("got %q, %v", f, refusals)
	}
}

// A wrong style must not reach the file: the readings, and godotenv itself, each stop it.
func TestApplyDoesNotTrustTheStyles(t *testing.T) {
	careless := goDotenv
	careless.quotings, careless.realParser = []quoting{{quote: ""}}, nil
	deluded := careless
	deluded.read, deluded.realParser = readDocker, goDotenv.realParser
	for _, l := range []*Loader{&careless, &deluded} {
		if f, refusals := (Loaders{l}).Apply(Parse(""), nil, parseChanges("A=x$Y")); len(refusals) != 1 {
			t.Errorf("wrote %q", f)
		}
	}
}

func TestStart(t *testing.T) {
	for _, c := range []struct{ loaders, template, want string }{
		{"", "# a\nA=1 # note\n# B=x y\nC=\"${A}\"\nD=~/d\n", "# a\nA=1 # note\n# B=x y\nC=\"${A}\"\nD=~/d\n"},
		{"", "A=   # fill in\nB=#fill this in\nC=#fff\n", "A=\"\"   # fill in\nB=\"\" #fill this in\nC='#fff'\n"},
		{"python", "A= # fill in\n", "A=\"\" # fill in\n"},
		{"docker", "export A=\"x y\" # note\nB=\"${A}\"\n", "# note\nA=x y\nB=${A}\n"},
		{"", "read me\nA=\"open\nB=if(\n  x\n)\nC=eq($B, 1)\n", "# read me\nA=\"open\"\n# B=if(\n#   x\n# )\n# C=eq($B, 1)\n"},
		{"php", "# A=\"open\nB=x y\n", "# A= \"open\nB='x y'\n"},
		{"godotenv", "A=${A:-1}\nB=${A:-2}\nC=${A:?needed}/c\n", "A=1\nB=${A}\nC=${A}/c\n"},
		{"compose", "A=${A:-1}\nB=$$2y$$10\n", "A=${A:-1}\nB=$$2y$$10\n"},
		{"python", "# caf\xE9\n", `# caf\xE9` + "\n"},
		{"compose", "# caf\xE9\n", "# caf\xE9\n"},
		{"ruby", "A=$(date)\n", "A=$(date)\n"},
		{"", "A=1\r\n", "A=1\r\n"},
		{"shell", "A=1\r\n", "A=1\n"},
		{"compose", "# a\rA=1\r", "# a\nA=1\n"},
	} {
		if got := named(t, c.loaders).Start(Parse(c.template)).String(); got != c.want {
			t.Errorf("%q for %q: got %q", c.template, c.loaders, got)
		}
	}
}

func TestAdopt(t *testing.T) {
	template := Parse("# top\n\nA=1\n\n## Mail\n\n# b\nB= # fill in\n  # more\n# c\n# C=3\n\n# d\nD=4\n")
	for _, c := range []struct {
		before string
		lines  []int
		after  string
	}{
		{"A=5\nD=6\n", []int{11, 8}, "A=5\n\n## Mail\n\n# b\nB=\"\" # fill in\n  # more\n# c\n# C=3\nD=6\n"},
		{"A=5\r\n\r\n## Mail\r\n", []int{11}, "A=5\r\n\r\n## Mail\r\n# c\r\n# C=3\r\n"},
		{"D=6", []int{3, 14, 99}, "# top\n\nA=1\nD=6"},
		{"", []int{14}, "# d\nD=4\n"},
	} {
		f, err := Common().Adopt(Parse(c.before), template, c.lines)
		if got := f.String(); err != nil || got != c.after {
			t.Errorf("%v into %q: got %q", c.lines, c.before, got)
		}
	}
}
