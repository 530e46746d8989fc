package envfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile/realloader"
)

// keysPerFile is how many values share a file, so that each has hard neighbours.
const keysPerFile = 100

// TestRealLoadersReadWhatApplyWrites saves hard values for every set of loaders, in LF and CRLF
// files, with and without inline comments, and asks each real loader of the set for them.
func TestRealLoadersReadWhatApplyWrites(t *testing.T) {
	values := slices.Concat(hardValues(470), everydayValues, loneDollars())
	for _, l := range All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			var texts []string
			var wants []map[string]string
			for _, ls := range loaderSets() {
				if !slices.Contains(ls, l) || l == &compose && len(ls) == 2 && *scale == 1 {
					continue
				}
				for chunk := range slices.Chunk(values, keysPerFile) {
					crlf := len(texts)%2 == 1 && !ls.Assumed()
					text, want := saveAll(t, ls, chunk, crlf)
					texts, wants = append(texts, text), append(wants, want)
				}
			}
			for i, got := range realloader.ReadAll(t, l.Name, texts) {
				if got == nil {
					t.Fatalf("it fails on\n%s", texts[i])
				}
				for key, want := range wants[i] {
					if got[key] != want || len(got) != len(wants[i]) {
						f := Parse(texts[i])
						t.Fatalf("%q is read as %q, not %q, among %d keys of %d", f.Entries[newIndex(f).live(key)].Raw, got[key], want, len(got), len(wants[i]))
					}
				}
			}
		})
	}
}

func saveAll(t *testing.T, ls Loaders, values []string, crlf bool) (string, map[string]string) {
	t.Helper()
	comments := []string{"", "", " # it's", "\t# say \"this\"", " # see #2", " # as in X=\"1", "#x"}
	var old strings.Builder
	var changes []Change
	want := map[string]string{}
	for i, value := range values {
		key := fmt.Sprint("K", i)
		fmt.Fprintf(&old, "%s='old'%s\n", key, comments[i%len(comments)])
		if _, err := ls.writer().spellText(value); err != nil {
			value = "refused"
		}
		changes, want[key] = append(changes, Change{Key: key, Value: value}), value
	}
	text := old.String()
	if crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	f, refusals := ls.Apply(Parse(text), nil, changes)
	for _, r := range refusals {
		t.Fatalf("%v: spellText takes %q but Apply says: %s", ls.Names(), want[r.Key], r.Message)
	}
	return f.String(), want
}

// TestReadingsMatchRealLoaders compares our reading of random lines with the real one, wherever we
// claim to know the value or that the loader fails on the line or skips it.
func TestReadingsMatchRealLoaders(t *testing.T) {
	r := newRandom()
	var entries []Entry
	for len(entries) < 400**scale {
		quote := pick(r, []string{"", "", `"`, `"`, "'", "`"})
		head := pick(r, []string{"KK=", "KK=", "KK=", "KK=", "KK=", "KK=", "KK= ", "KK =", "export KK=", " KK=", "KK: "})
		f := Parse(head + quote + join(r, 4, hardPieces) + quote + pick(r, []string{"", "", "", " ", " # c", "#c"}) + "\n")
		if e := f.Entries[0]; len(f.Entries) == 1 && e.Kind == Assignment && !strings.HasSuffix(e.Raw, "\r\n") {
			entries = append(entries, e)
		}
	}
	for _, l := range All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			var texts []string
			var wants []map[string]string
			var meant []string
			for i := range entries {
				text := "A=one\n" + entries[i].Raw + "Z=last\n"
				if want, known := predict(l, &entries[i]); known && i%sampling(l) == 0 {
					texts, wants, meant = append(texts, text), append(wants, want), append(meant, entries[i].Text())
				}
			}
			for i, got := range realloader.ReadAll(t, l.Name, texts) {
				intact := maps.Equal(got, map[string]string{"A": "one", "KK": meant[i], "Z": "last"})
				if wants[i] == nil && intact || wants[i] != nil && !maps.Equal(got, wants[i]) {
					t.Errorf("%q: it reads %q, we expect %q", texts[i], got, wants[i])
				}
			}
		})
	}
}

// sampling spares the loaders that must be started for each file.
func sampling(l *Loader) int {
	switch l {
	case &docker:
		return 20
	case &bun:
		return 3
	}
	return 1
}

// predict gives the values of TestReadingsMatchRealLoaders' file, or nil if it is not read as meant.
func predict(l *Loader, e *Entry) (values map[string]string, known bool) {
	r := Loaders{l}.readings(e)[0]
	if r.fault != 0 {
		return nil, r.fault == fails || r.fault == skips
	}
	text, _ := evaluator{keepsUndefined: l.keepsUndefined, lookup: func(p part) (string, bool) {
		if p.name == "A" {
			return "one", true
		}
		return "", false
	}}.evaluate(r.value)
	return map[string]string{"A": "one", "KK": text, "Z": "last"}, true
}

func TestRealLoadersResolveWhatApplyWrites(t *testing.T) {
	var changes []Change
	for i, typed := range hardExpressions(300) {
		changes = append(changes, Change{Key: fmt.Sprint("K", i), Value: typed, Expand: true})
	}
	for _, l := range All().expanding() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			ls := Loaders{l}
			f, _ := ls.Apply(Parse("A=one\n"), nil, changes)
			got, want := realloader.Read(t, l.Name, f.String()), ls.Read(f)
			if len(want) < len(changes)/3 {
				t.Errorf("only %d of %d expressions were taken", len(want), len(changes))
			}
			for key, v := range want {
				if got[key] != v.Text {
					t.Fatalf("%q is read as %q, not %q", v.Expression, got[key], v.Text)
				}
			}
		})
	}
}

func TestBashIsNotGivenTheNamesThatItKeeps(t *testing.T) {
	var texts []string
	for _, key := range shell.ownKeys {
		change := []Change{{Key: key, Value: "77777"}}
		if _, refusals := named(t, "shell").Apply(Parse(""), nil, change); len(refusals) != 1 {
			t.Errorf("%s is written for Bash", key)
		}
		f, refusals := Common().Apply(Parse(""), nil, change)
		if refusals != nil {
			t.Errorf("%s is refused though Bash is only assumed", key)
		}
		texts = append(texts, f.String())
	}
	for i, got := range realloader.ReadAll(t, shell.Name, texts) {
		if got[shell.ownKeys[i]] == "77777" {
			t.Errorf("Bash takes %s", texts[i])
		}
	}
}

func TestRealLoadersReadTheLargestValues(t *testing.T) {
	for _, l := range All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			ls := Loaders{l}
			var texts, values []string
			for _, unit := range []string{"abcdefg ", "a \"q\" $'", "QUJDREVGR0hJSktMTU5PUFFSU1RVVldY\n"} {
				value := strings.Repeat(unit, ls.writer().maxBytes/len(unit))
				if f, refusals := ls.Apply(Parse(""), nil, []Change{{Key: "K", Value: value}}); refusals == nil {
					texts, values = append(texts, f.String()), append(values, value)
				}
			}
			for i, got := range realloader.ReadAll(t, l.Name, texts) {
				if got["K"] != values[i] {
					t.Errorf("%.20q... comes back with %d bytes of %d", values[i], len(got["K"]), len(values[i]))
				}
			}
		})
	}
}
