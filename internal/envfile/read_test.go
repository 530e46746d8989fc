package envfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ loaders, file, text, expression string }{
		{"", "K=1\nK=2\n# K=3\n", "2", ""},
		{"", "K= # note\n", "", ""},
		{"compose", "K= # note\n", "# note", ""},
		{"", "K=pa$sword#1\n", "pa$sword#1", ""},
		{"node", "K=pa$sword#1\n", "pa$sword", ""},
		{"docker", "K=\"x\" # y\n", `"x" # y`, ""},
		{"", "K=\"x\r\ny\"\r\n", "x\ny", ""},
		{"", "A=1\nK=\"$A:${A}\"\n", "1:1", "${A}:${A}"},
		{"node", "A=1\nK=${A}\n", "${A}", ""},
		{"compose", "A=1\nK=$$${A}\n", "$1", "$$${A}"},
		{"compose node", "K=$$2y$$10\n", "$2y$10", ""},
		{"compose", "A=\nK=${A:-${B-x}}${A+y}${A:+z}\n", "xy", "${A:-${B-x}}${A+y}${A:+z}"},
		{"python", "A=\nK='${A:-x}${B:-y}'\n", "y", "${A:-x}${B:-y}"},
		{"php", "K=${NOPE}\n", "${NOPE}", "${NOPE}"},
		{"", "K=1\nK=${K}2\n", "12", "${K}2"},
		{"", "K=x${LATER}\nLATER=1\n", "x", "x${LATER}"},
	} {
		if got := named(t, c.loaders).Read(Parse(c.file))["K"]; got.Text != c.text || got.Expression != c.expression {
			t.Errorf("%q for %q: got %+v", c.file, c.loaders, got)
		}
	}
	got := Common().Read(Parse("\nK=${B}${A:-${C}}${B}\n"))["K"]
	if got.Line != 2 || !slices.Equal(got.References, []string{"B", "A", "C"}) {
		t.Errorf("got %+v", got)
	}
}

func TestResolve(t *testing.T) {
	lookup := func(key string) (string, bool) { return "<" + key + ">", key != "NOPE" }
	for expression, want := range map[string]string{
		"${A}:$B/$$5 $": "<A>:<B>/$5 $",
		"${NOPE-{$A}}":  "{<A>}",
		"${A":           "${A",
	} {
		if got := Resolve(expression, lookup); got != want {
			t.Errorf("%s: got %q", expression, got)
		}
	}
}

func chainOfKeys(count int, format string) *File {
	var text strings.Builder
	text.WriteString("K0=x\n")
	for i := 1; i < count; i++ {
		fmt.Fprintf(&text, "K%d="+format+"\n", i, i-1)
	}
	return Parse(text.String())
}

func TestLongChainsAreBounded(t *testing.T) {
	ls := named(t, "compose")
	if got := ls.Read(chainOfKeys(MaxKeys, "${K%d}"))["K19999"].Text; got != "x" {
		t.Errorf("a chain of aliases gives %q", got)
	}
	for _, format := range []string{"${K%[2]d}${K%[2]d}", "${K%d}abc"} {
		f, total := chainOfKeys(MaxKeys, format), 0
		for _, v := range ls.Read(f) {
			total += len(v.Text)
		}
		if findings := ls.CheckLines(f); total > maxResolved+MaxFileSize || len(findings) != 1 || !strings.HasPrefix(findings[0].ID, "too-large") {
			t.Errorf("%s: %d bytes, %d findings", format, total, len(findings))
		}
	}
	ring := Parse(strings.Replace(chainOfKeys(MaxKeys, "${K%d}").String(), "K0=x", "K0=${K19999}", 1))
	if findings := ls.CheckLines(ring); len(findings) != 1 || findings[0].ID != "cycle:K0" {
		t.Errorf("a ring gives %v", findings)
	}
}

func TestNamed(t *testing.T) {
	if ls, err := Named("shell", "compose", "shell"); err != nil || !slices.Equal(ls.Names(), []string{"compose", "shell"}) {
		t.Errorf("got %v, %v", ls.Names(), err)
	}
	if _, err := Named("perl"); err == nil || !strings.Contains(err.Error(), "node-expand") {
		t.Errorf("got %v", err)
	}
}
