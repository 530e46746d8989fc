package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

// app is a project folder with a state folder of its own outside it.
type app struct {
	*Project
	t       testing.TB
	options project.Options
}

// files are contents by name.
type files map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderWith(t testing.TB, contents files) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return folder
}

func open(t testing.TB, contents files, adjust ...func(*project.Options)) *app {
	t.Helper()
	a := &app{t: t, options: project.Options{Dir: folderWith(t, contents), StateDir: t.TempDir()}}
	for _, change := range adjust {
		change(&a.options)
	}
	return a.restart()
}

// openWith reads with Compose alone, whose references are the usual ones.
func openWith(t testing.TB, template, env string) *app {
	t.Helper()
	return open(t, files{".env.example": template, ".env": env, "compose.yaml": ""})
}

// restart opens the same folders as another run would.
func (a *app) restart() *app {
	a.t.Helper()
	p, err := Open(a.options)
	must(a.t, err)
	return &app{p, a.t, a.options}
}

func (a *app) path(name string) string { return filepath.Join(a.options.Dir, name) }

func (a *app) historyPath(names ...string) string {
	return filepath.Join(a.state().Path(), "history", filepath.Join(names...))
}

func (a *app) write(name, content string) {
	a.t.Helper()
	must(a.t, os.WriteFile(a.path(name), []byte(content), 0o644))
}

func (a *app) read(name string) string {
	a.t.Helper()
	content, err := os.ReadFile(a.path(name))
	must(a.t, err)
	return string(content)
}

func (a *app) wantEnv(want string) {
	a.t.Helper()
	if got := a.read(filepath.Base(a.EnvPath)); got != want {
		a.t.Fatalf("the file holds %q, want %q", got, want)
	}
}

func (a *app) load() *edit.Snapshot {
	a.t.Helper()
	s, err := a.Load()
	must(a.t, err)
	return s
}

func (a *app) value(key string) string {
	a.t.Helper()
	value, _ := a.load().Value(key)
	return value.Text
}

func (a *app) history() []edit.Version {
	a.t.Helper()
	versions, err := a.History()
	must(a.t, err)
	return versions
}

// set makes an edit of "KEY=value", "KEY:=expression" and "KEY" to unset.
func set(assignments ...string) edit.Edit {
	var e edit.Edit
	for _, assignment := range assignments {
		key, value, found := strings.Cut(assignment, "=")
		key, expand := strings.CutSuffix(key, ":")
		e.Changes = append(e.Changes, edit.Change{Key: key, Value: value, Unset: !found, Expand: expand})
	}
	return e
}

func forced(e edit.Edit) edit.Edit {
	e.ForceAll = true
	return e
}

func (a *app) save(e edit.Edit) *edit.Review {
	a.t.Helper()
	review, err := a.Save(e)
	must(a.t, err)
	if review.Saved == nil {
		a.t.Fatalf("not saved: %v", review.Objections)
	}
	return review
}

// wantObjection expects a save to be stopped by one objection, and to leave the file as it is.
func (a *app) wantObjection(e edit.Edit, key string, kind edit.ObjectionKind, words string) *edit.Review {
	a.t.Helper()
	before, _ := os.ReadFile(a.EnvPath)
	review, err := a.Save(e)
	must(a.t, err)
	if o := review.Objections; review.Saved != nil || len(o) != 1 || o[0].Key != key || o[0].Kind != kind || !strings.Contains(o[0].Message.String(), words) {
		a.t.Fatalf("got objections %+v, want one of kind %d to %q with %q", o, kind, key, words)
	}
	if after, _ := os.ReadFile(a.EnvPath); string(after) != string(before) {
		a.t.Fatalf("the file changed to %q", after)
	}
	return review
}

func wantError(t testing.TB, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Fatalf("got error %v, want one with %q", err, word)
		}
	}
}

func wantList(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func mapped[T any](items []T, word func(T) string) []string {
	var words []string
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

func diff(differences []edit.Difference) []string {
	return mapped(differences, func(d edit.Difference) string {
		return d.Kind.String() + " " + d.Key + ": " + d.Before + " > " + d.After
	})
}

func skipped(review *edit.Review) []string {
	return mapped(review.Skipped, func(s edit.Skipped) string {
		if s.Refused {
			return "refused " + s.Key
		}
		return s.Key
	})
}

func wantNote(t testing.TB, review *edit.Review, words string) {
	t.Helper()
	for _, note := range review.Saved.Notes {
		if strings.Contains(note.String(), words) {
			return
		}
	}
	t.Fatalf("no note has %q: %v", words, review.Saved.Notes)
}

func namesIn(t testing.TB, folder string) []string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	return mapped(entries, os.DirEntry.Name)
}
