package offline

import (
	"net/http"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/web/actions"
)

func newEngine(t *testing.T) *Engine {
	t.Helper()
	engine, err := New(Bundle{Names: edit.Names{Env: ".env", Template: ".env.example"}, Template: "NAME=\n", Loaders: []string{"python"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func wantAnswer(t *testing.T, engine *Engine, call Call, status int, text string) {
	t.Helper()
	answer, err := engine.Answer(call)
	if err != nil || answer.Status != status || !strings.Contains(string(answer.Body), text) {
		t.Errorf("%s: %v, status %d and %s; want %d and %q", call.Path, err, answer.Status, answer.Body, status, text)
	}
}

func TestActionsThatNeedADiskAreNotThere(t *testing.T) {
	for _, path := range []string{"save", "history", "test", "ignore", "finish", "files", "compare", "choose-compose"} {
		wantAnswer(t, newEngine(t), Call{Path: path, Form: "v..NAME=typed"}, http.StatusNotFound, `value="typed"`)
	}
}

func TestAnotherLoaderChangesHowTheDownloadIsWritten(t *testing.T) {
	engine := newEngine(t)
	wantAnswer(t, engine, Call{Path: "download", Form: "v..NAME=a+b"}, http.StatusOK, "NAME='a b'")
	wantAnswer(t, engine, Call{Path: "./choose-loaders", Form: "v..NAME=a+b&alone=docker&next=review", Scripted: true}, http.StatusOK, "Review .env")
	wantAnswer(t, engine, Call{Path: "download", Form: "v..NAME=a+b"}, http.StatusOK, "NAME=a b")
}

func TestACrashKeepsTheDraftAndTheEngine(t *testing.T) {
	engine := newEngine(t)
	engine.page.Open = func([]byte) error { panic("a fault") }
	wantAnswer(t, engine, Call{Path: "open-file", Form: "v..NAME=typed", Upload: &actions.File{}}, http.StatusInternalServerError, `value="typed"`)
	wantAnswer(t, engine, Call{Path: "download", Form: "v..NAME=typed"}, http.StatusOK, "NAME=typed")
}
