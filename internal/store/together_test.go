package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
	"configui/internal/secret"
)

// monorepo has the server's password in a later file than the URL that needs it.
var monorepo = files{
	"api/.env.example":       "DATABASE_URL=postgres://postgres:sample@db/app\nSHARED_SECRET=change-me\n",
	"db/.env.example":        "POSTGRES_PASSWORD=sample\n",
	"live/.env.example":      "SHARED_SECRET=change-me\n",
	"live/.env.test.example": "SHARED_SECRET=change-me\n",
	"compose.yaml":           "services:\n  api: {image: example/api, env_file: api/.env}\n  db: {image: postgres, env_file: db/.env}\n  live: {image: example/live, env_file: live/.env}\n",
}

func batchOf(t *testing.T, o project.Options, editOf func(name string) edit.Edit) *Batch {
	t.Helper()
	w, err := OpenWorkspace(o)
	must(t, err)
	var b Batch
	for _, m := range w.Members {
		b.Add(m, editOf(m.Name))
	}
	return &b
}

func (b *Batch) valueIn(t *testing.T, name, key string) string {
	t.Helper()
	for i, f := range b.Files {
		if f.Name == name {
			s, err := b.Projects[i].Load()
			must(t, err)
			return s.Plain()[key]
		}
	}
	t.Fatalf("no %s", name)
	return ""
}

func setUpAll(string) edit.Edit { return edit.Edit{Init: true, Setup: true} }

func TestSecretsStayTheSameAcrossFiles(t *testing.T) {
	o := project.Options{Dir: folderWith(t, monorepo), StateDir: t.TempDir()}
	previous := "sample"
	for _, editOf := range []func(string) edit.Edit{setUpAll, func(name string) edit.Edit {
		if name == "api/.env" {
			return forced(set("DATABASE_URL=postgres://postgres:Xk29fjQ0zLm4@db/app"))
		}
		return forced(edit.Edit{})
	}} {
		b := batchOf(t, o, editOf)
		must(t, b.Save())
		password, shared := b.valueIn(t, "db/.env", "POSTGRES_PASSWORD"), b.valueIn(t, "api/.env", "SHARED_SECRET")
		if url := b.valueIn(t, "api/.env", "DATABASE_URL"); b.IsObjectedTo() || password == previous || secret.Password(url) != password {
			t.Fatalf("the server has %q, and the app %q", password, url)
		}
		if shared == "change-me" || b.valueIn(t, "live/.env", "SHARED_SECRET") != shared || b.valueIn(t, "live/.env.test", "SHARED_SECRET") == shared {
			t.Error("the two services do not share the secret, or the test stage has it too")
		}
		previous = password
	}
}

func TestEarlierFilesArePutBackWhenALaterOneCannotBeWritten(t *testing.T) {
	o := project.Options{Dir: folderWith(t, monorepo), StateDir: t.TempDir()}
	const existing = "DATABASE_URL=postgres://postgres:sample@db/app\n"
	must(t, os.WriteFile(filepath.Join(o.Dir, "api/.env"), []byte(existing), 0o600))
	must(t, os.WriteFile(filepath.Join(o.Dir, "live/.env"), []byte("SHARED_SECRET=a\n"), 0o400))
	b := batchOf(t, o, func(name string) edit.Edit {
		if name == "live/.env" {
			return forced(set("SHARED_SECRET=b"))
		}
		return edit.Edit{Setup: true, ForceAll: true}
	})
	if err := b.Save(); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Fatalf("got %v", err)
	}
	if !b.Files[0].Review.ChangesFile {
		t.Fatal("the first file was not part of the edit")
	}
	if got, _ := os.ReadFile(filepath.Join(o.Dir, "api/.env")); string(got) != existing {
		t.Errorf("api/.env holds %q", got)
	}
	if _, err := os.Stat(filepath.Join(o.Dir, "db/.env")); err == nil || b.Projects[1].LastCopy() != "" {
		t.Error("db/.env, or its history, is still there")
	}
}

func TestASecretThatHasPartedBetweenFilesIsReported(t *testing.T) {
	o := project.Options{Dir: folderWith(t, monorepo), StateDir: t.TempDir()}
	parted := func() (names string) {
		w, err := OpenWorkspace(o)
		must(t, err)
		var agreement edit.Agreement
		for _, m := range w.Members {
			s, err := m.Load()
			must(t, err)
			for _, problem := range agreement.Add(m.Name, s) {
				names += m.Name + ":" + problem.Key
			}
		}
		return names
	}
	must(t, batchOf(t, o, setUpAll).Save())
	if got := parted(); got != "" {
		t.Errorf("after setup: %s", got)
	}
	must(t, os.WriteFile(filepath.Join(o.Dir, "live/.env"), []byte("SHARED_SECRET=Xk29fjQ0zLm4\n"), 0o600))
	if got := parted(); got != "live/.env:SHARED_SECRET" {
		t.Errorf("after an edit by hand: %q", got)
	}
}

func TestALaterFileTakesTheSecretsOfItsOwnInstall(t *testing.T) {
	const minio = "  files: {image: minio/minio, environment: {MINIO_ROOT_PASSWORD: '${S3_SECRET_KEY}'}}\n"
	b := batchOf(t, project.Options{StateDir: t.TempDir(), Dir: folderWith(t, files{
		".env.example":                 "S3_SECRET_KEY=secret-key\n",
		".env":                         "S3_SECRET_KEY=Xk29fjQ0zLm4\n",
		"compose.yaml":                 "services:\n  api: {image: example/api, env_file: apps/api/.env}\n" + minio,
		"apps/api/.env.example":        "S3_SECRET_KEY=secret-key\nSHARED_SECRET=change-me\n",
		"apps/live/.env.local.example": "SHARED_SECRET=change-me\n",
		"other/.env.example":           "S3_SECRET_KEY=secret-key\n",
		"other/compose.yaml":           "services:\n" + minio,
	})}, func(name string) edit.Edit { return edit.Edit{Init: name != ".env", Setup: name != ".env"} })
	must(t, b.Save())
	own, other := b.valueIn(t, "apps/api/.env", "S3_SECRET_KEY"), b.valueIn(t, "other/.env", "S3_SECRET_KEY")
	if own != "Xk29fjQ0zLm4" || other == own {
		t.Errorf("the app has %q, and the other stack %q", own, other)
	}
	if api, live := b.valueIn(t, "apps/api/.env", "SHARED_SECRET"), b.valueIn(t, "apps/live/.env.local", "SHARED_SECRET"); api != live || api == "change-me" {
		t.Errorf("the parts of the app have %q and %q", api, live)
	}
}
