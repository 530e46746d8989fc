package store

import (
	"fmt"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/envfile"
)

// lines repeats a format, in which %[1]d is the line's number and %[2]d the one before.
func lines(count int, format string) string {
	var out strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&out, format+"\n", i, i-1)
	}
	return out.String()
}

func TestAFileAtEveryLimitCanBeEdited(t *testing.T) {
	keys := lines(envfile.MaxKeys-1, "K%[1]d=%[2]d")
	env := keys + "BIG=" + strings.Repeat("x", envfile.MaxValueSize) + "\n"
	env += "#" + strings.Repeat("x", envfile.MaxFileSize-len(env)-2) + "\n"
	a := openWith(t, keys+"BIG=\n", env)
	id := a.save(set("K1=9")).Saved.HistoryID
	if s := a.load(); !s.Report().OK || len(s.Settings()) != envfile.MaxKeys || a.value("K1") != "9" {
		t.Fatal(s.Report())
	}
	a.save(edit.Edit{Undo: id})
	a.wantEnv(env)
}

func TestNoEditTakesTheFilePastALimit(t *testing.T) {
	const template = "A=more-than-there-is-room-for\n# B=\n"
	for name, env := range map[string]string{
		"size": "#" + strings.Repeat("x", envfile.MaxFileSize-10) + "\n",
		"keys": lines(envfile.MaxKeys, "# K%[1]d=%[2]d"),
	} {
		t.Run(name, func(t *testing.T) {
			a := openWith(t, template, env)
			for _, e := range []edit.Edit{set("A=more-than-there-is-room-for"), {Import: []byte(template)}, {Sync: true}} {
				if review := a.wantObjection(e, "", edit.Refused, "limit"); !review.Objections[0].PastLimit {
					t.Errorf("%+v is not marked as past a limit", e)
				}
			}
		})
	}
}

func TestHostileFilesAreCheckedAndEdited(t *testing.T) {
	const depth = 20_000
	for name, c := range map[string]struct{ template, env string }{
		"doubling references": {"K0=\nK99=\n", "K0=x\n" + lines(99, "K%[1]d=${K%[2]d}${K%[2]d}")},
		"nested references":   {"B=\n", "B=" + strings.Repeat("${A:-", depth) + strings.Repeat("}", depth)},
		"nested JSON":         {"# @type=json\nB=\n", "B='" + strings.Repeat(`{"a":[`, depth) + "'"},
		"a nested decorator":  {"# @required=" + strings.Repeat("not(", depth) + "\nB=\n", ""},
		"a backtracking trap": {"# @type=string(matches=/^(a|aa)*b$/)\nB=\n", "B=" + strings.Repeat("a", depth)},
	} {
		t.Run(name, func(t *testing.T) {
			a := openWith(t, "A=\n\n"+c.template, "A=1\n"+c.env+"\n")
			if text := shown(a, a.save(set("A=2"))); len(a.load().Problems()) == 0 || len(text) > envfile.MaxFileSize {
				t.Errorf("%d problems, %d bytes shown", len(a.load().Problems()), len(text))
			}
			a.wantEnv("A=2\n" + c.env + "\n")
		})
	}
}
