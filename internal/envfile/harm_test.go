package envfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBrokenReferences(t *testing.T) {
	for _, c := range []struct{ loaders, file, changes, want string }{
		{"node-expand", "WORD=\nLINE=a-${WORD}-z\n", "WORD=pa$sword", "LINE>WORD"},
		{"compose", "WORD=\nLINE=a-${WORD}-z\n", "WORD=pa$sword", ""},
		{"node-expand", "WORD=\\$x\nLINE=${WORD}\nB=\n", "B=1", ""},
		{"compose", "LINK=\nNAME=box\n", "LINK:=${NOPE}${NAME}", "LINK>NAME"},
		{"compose", "A=1\nB=${A}\n", "A:=${B}", "A>B"},
		{"compose", "A=1\n", "A:=${ELSEWHERE}", ""},
		{"compose python", "A=1\nB=${A:-x}\n", "A=", "B>A"},
	} {
		ls, before := named(t, c.loaders), Parse(c.file)
		after, _ := ls.Apply(before, nil, parseChanges(c.changes))
		got := ""
		for _, b := range ls.BrokenReferences(before, after) {
			got += b.Key + ">" + b.Target
		}
		if got != c.want {
			t.Errorf("%s in %q for %s: got %q", c.changes, c.file, c.loaders, got)
		}
	}
}

func TestSwallowedKeys(t *testing.T) {
	f := Parse("TITLE=\"My app\nSMTP_PASSWORD=x\n# note\nscreen=27\"\nPEM='a\nQUJD==\nb'\nONE=\"A=1\"\n")
	if got := fmt.Sprint(f.SwallowedKeys()); got != "map[TITLE:[SMTP_PASSWORD screen]]" {
		t.Errorf("got %s", got)
	}
}

func allRepairs(ls Loaders, f *File) (ids []string) {
	for _, found := range ls.CheckLines(f) {
		ids = append(ids, found.ID)
	}
	return ids
}

func TestARepairKeepsCommentsInOtherEncodings(t *testing.T) {
	const comments = "# \xCA\xFD\xBE\xDD\xBF\xE2\n# caf\xE9\n"
	for _, ls := range loaderSets() {
		f := Parse(comments + "A=\"open\n")
		if got := ls.Repair(f, allRepairs(ls, f)).String(); got != comments+"A=\"open\"\n" {
			t.Errorf("%v: got %q", ls.Names(), got)
		}
	}
}

func TestPreviewRepairs(t *testing.T) {
	for _, c := range []struct {
		loaders, file string
		plain, masked Rewrite
	}{
		{"compose", "export A=x$hunter2 # b\n", Rewrite{"export A=x$hunter2 # b", "export A='x$hunter2' # b"}, Rewrite{"export A=* # *", "export A='*' # *"}},
		{"docker", "A=x #hunter2\n", Rewrite{"A=x #hunter2", "#hunter2\nA=x"}, Rewrite{"A=* # *", "# *\nA=*"}},
		{"", "A=\"hunter2\n", Rewrite{`A="hunter2`, `A="hunter2"`}, Rewrite{`A="*`, `A="*"`}},
		{"", "hunter2 x\n", Rewrite{"hunter2 x", "# hunter2 x"}, Rewrite{"*", "# *"}},
		{"", "A=hunter2\nA=1\n", Rewrite{"A=hunter2", ""}, Rewrite{"A=*", ""}},
	} {
		ls, f := named(t, c.loaders), Parse(c.file)
		ids := allRepairs(ls, f)
		if got := ls.PreviewRepairs(f, ids)[ids[0]]; got != c.plain || got.Masked("*") != c.masked {
			t.Errorf("%q: got %q, masked %q", c.file, got, got.Masked("*"))
		}
	}
}

func TestAmbiguities(t *testing.T) {
	for _, c := range []struct{ loaders, file, read, meant string }{
		{"node", "K=abc#hunter2", "abc", "abc#hunter2"},
		{"compose", "K=$argon2id$v=19$m=64$hunter2", "=19=64", "$argon2id$v=19$m=64$hunter2"},
		{"compose", "K=abc$HUNTER2_X", "abc", "abc$HUNTER2_X"},
		{"compose", "A=1\nK=${A}$hunter2", "1", "1$hunter2"},
		{"docker", `K="hunter2"`, `"hunter2"`, "hunter2"},
		{"", "K=abc#hunter2", "", ""},
		{"node", "K=abc # note", "", ""},
		{"node", "A=1\nK=${A}", "", ""},
		{"compose", "A=1\nK=$A:$HOME:${NOPE}", "", ""},
		{"compose", "K=a$b\nK='a$b'", "", ""},
	} {
		got := named(t, c.loaders).Ambiguities(Parse(c.file))["K"]
		if got.Read.Text != c.read || got.Meant.Text != c.meant || strings.Contains(strings.ToLower(got.Message.String()), "hunter2") {
			t.Errorf("%q for %q: got %+v", c.file, c.loaders, got)
		}
	}
}

func TestTheChoiceOfLoadersTravelsInTheFile(t *testing.T) {
	const text = "A=1\r\n# caf\xE9\r\n"
	f := Parse(text).WithChosenLoaders(named(t, "python compose"))
	if f.String() != text+"# configui loader: compose python\r\n" || !slices.Equal(f.ChosenLoaders(), named(t, "compose python")) {
		t.Fatalf("got %q", f)
	}
	f = Parse(f.String() + "B=2").WithChosenLoaders(named(t, "node"))
	if f.String() != text+"# configui loader: node\r\nB=2" {
		t.Errorf("got %q", f)
	}
	if f = f.WithChosenLoaders(nil); f.String() != text+"B=2" || f.ChosenLoaders() != nil {
		t.Errorf("got %q", f)
	}
}

func TestALongRunOfEmptyLinesIsFewEntries(t *testing.T) {
	gap := strings.Repeat("\n \r\n", 1000)
	f, refusals := Common().Apply(Parse("A=1\n"+gap+"B=1\n"+gap), nil, parseChanges("B=2|C=3"))
	if f.String() != "A=1\n"+gap+"B=2\n"+gap+"C=3\n" || refusals != nil {
		t.Fatalf("got %q, %v", f, refusals)
	}
	if line := Common().Read(f)["B"].Line; line != 2002 || len(f.Entries) > 20 {
		t.Errorf("B is on line %d, among %d entries", line, len(f.Entries))
	}
}
