package envfile

import (
	"slices"
	"strings"
	"testing"
)

// checkAnyText holds for every input, and serves both the seeded test and the fuzzer.
func checkAnyText(t *testing.T, ls Loaders, text, value string) {
	t.Helper()
	f := Parse(text)
	if f.String() != text {
		t.Fatalf("%q prints as %q", text, f)
	}
	line := 1
	for _, e := range f.Entries {
		if e.Line != line || !strings.Contains(e.Raw, e.Spelling) || !strings.Contains(e.Raw, e.Comment) {
			t.Fatalf("%q has the entry %+v on line %d", text, e, line)
		}
		line += countLineEnds(e.Raw)
	}

	var ids []string
	for _, found := range ls.CheckLines(f) {
		if slices.Contains(ids, found.ID) {
			t.Fatalf("%q has two findings %s", text, found.ID)
		}
		ids = append(ids, found.ID)
	}
	if got := ls.Repair(f, nil).String(); got != text {
		t.Fatalf("no repair turns %q into %q", text, got)
	}
	ls.Repair(f, ids)
	_, _ = ls.Adopt(f, ls.Start(f), []int{1, 2, 3})

	edited, refusals := ls.Apply(f, f, []Change{{Key: "B", Value: value}})
	if refusals != nil {
		if edited.String() != text {
			t.Fatalf("a refusal turns %q into %q", text, edited)
		}
		return
	}
	if got, set := ls.Read(edited)["B"]; !set || got.Text != value {
		t.Fatalf("%v: B=%q in %q gives %q, read as %q", ls.Names(), value, text, edited, got.Text)
	}
	if !slices.Equal(allButB(f), allButB(edited)) {
		t.Fatalf("%v: B=%q turns %q into %q", ls.Names(), value, text, edited)
	}
	if unset, refusals := ls.Apply(edited, nil, []Change{{Key: "B", Unset: true}}); refusals == nil {
		if _, set := ls.Read(unset)["B"]; set || !slices.Equal(allButB(f), allButB(unset)) {
			t.Fatalf("unset turns %q into %q", edited, unset)
		}
	}
}

func allButB(f *File) []string {
	var others []string
	for _, e := range f.Entries {
		if e.Key != "B" && (e.Kind == Assignment || e.Kind == Broken) {
			others = append(others, e.body())
		}
	}
	return others
}

func TestAnyTextSurvivesParsingAndAnEdit(t *testing.T) {
	r, sets := newRandom(), loaderSets()
	for range 3000 * *scale {
		checkAnyText(t, pick(r, sets), join(r, 20, linePieces), join(r, 4, hardPieces))
	}
}

func FuzzFile(f *testing.F) {
	f.Add("# help\r\nexport A = 'x' # c\n# B=\"y\nC=\"${A:-$B}\n\\\"z\"\nD=if(\n )\n", "it's \"$x\"", uint8(0))
	sets := loaderSets()
	f.Fuzz(func(t *testing.T, text, value string, set uint8) {
		checkAnyText(t, sets[int(set)%len(sets)], text, value)
	})
}

// FuzzParse holds the parser to losing nothing, in any encoding.
func FuzzParse(f *testing.F) {
	f.Add([]byte("\xFF\xFEA\x00=\x00"))
	f.Add([]byte("A=\"x\r\n\\\"\"\n\n\n# B=y\rC={\n \"a\": 1\n}\nD=-----BEGIN Q-----\nQQ==\n-----END Q-----"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		file, err := Decode(raw)
		if err != nil {
			return
		}
		if file.Encoding == UTF8 && file.String() != string(raw) {
			t.Fatalf("%q prints as %q", raw, file)
		}
		for i := range file.Entries {
			if e := &file.Entries[i]; file.At(e.Line) != e || !strings.Contains(e.masked("*"), e.Key) && e.Kind == Assignment {
				t.Fatalf("%q has the entry %+v", raw, e)
			}
		}
		file.SwallowedKeys()
		Common().Ambiguities(file)
	})
}

// FuzzLoaders gives any text to each loader's reader, and has the reader take back its own spelling of that text.
func FuzzLoaders(f *testing.F) {
	for _, value := range everydayValues {
		f.Add(value)
		f.Add(`"` + value + `" # c`)
	}
	var writers []*writer
	for _, l := range All() {
		writers = append(writers, Loaders{l}.writer())
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, w := range writers {
			l := w.loaders[0]
			l.read(text)
			spelling, err := w.spellText(text)
			if err != nil {
				continue
			}
			if got := l.read(spelling); got.fault == 0 && !got.value.equal(literal(text)) {
				t.Fatalf("%s spells %q as %q, and reads %+v", l.Name, text, spelling, got)
			}
		}
	})
}

func TestSpellThenReadIsTheIdentity(t *testing.T) {
	values := append(hardValues(600), everydayValues...)
	for _, ls := range loaderSets() {
		w := ls.writer()
		for _, value := range values {
			spelling, err := w.spellText(value)
			if err != nil {
				continue
			}
			if got := ls.Read(Parse("K=" + spelling + "\n"))["K"].Text; got != value {
				t.Fatalf("%v spell %q as %q and read %q", ls.Names(), value, spelling, got)
			}
			if err := w.readBack("K="+spelling, "K", literal(value)); err != nil {
				t.Fatalf("%v spell %q as %q: %v", ls.Names(), value, spelling, err)
			}
		}
	}
}

// hardExpressions mix references with hard text, in the form that Value.Expression has.
func hardExpressions(count int) []string {
	r := newRandom()
	expressions := make([]string, count**scale)
	for i := range expressions {
		text := func() string { return literal(pick(r, hardPieces)).typed() }
		expressions[i] = text() + pick(r, []string{"${A}", "${A}", "${NOPE:-x y}", "${NOPE:-${A}}"}) + text()
	}
	return expressions
}

func TestExpressionsRoundTrip(t *testing.T) {
	for _, ls := range loaderSets() {
		for _, typed := range hardExpressions(100) {
			f, refusals := ls.Apply(Parse("A=one\n"), nil, []Change{{Key: "K", Value: typed, Expand: true}})
			if refusals != nil && slices.Equal(ls, Loaders{&compose}) {
				t.Fatalf("Compose can carry %q: %v", typed, refusals)
			}
			if got := ls.Read(f)["K"]; refusals == nil && got.Expression != typed {
				t.Fatalf("%v write %q as %q and read %q", ls.Names(), typed, f, got.Expression)
			}
		}
	}
}
