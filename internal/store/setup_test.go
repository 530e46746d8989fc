package store

import (
	"fmt"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

func TestASampleThatAMountedFileSpellsOutStays(t *testing.T) {
	const (
		template = "POSTGRES_PASSWORD=notespass\nDATABASE_URL=postgres://postgres:notespass@db/notes\nSESSION_SECRET=tulip-harbour-71\n"
		services = "services:\n  db: {image: postgres, env_file: .env}\n  app: {image: example/app, env_file: .env, volumes: ['./conf:/etc/app'], environment: [%s]}\n"
	)
	for _, c := range []struct{ text, byName, kept string }{
		{"database:\n  password: 'notespass'\n", "", "POSTGRES_PASSWORD"},
		{"url: postgres://postgres:notespass@db/notes\n", "", "POSTGRES_PASSWORD"},
		{"cookie_key: tulip-harbour-71\n", "", "SESSION_SECRET"},
		{"password: notespass\n", "POSTGRES_PASSWORD", ""},
		{"password: ${POSTGRES_PASSWORD:-notespass}\n# password: notespass\ndatabase: notespass\n", "", ""},
	} {
		a := open(t, files{".env.example": template, "compose.yaml": fmt.Sprintf(services, c.byName), "conf/app.yml": c.text})
		a.save(edit.Edit{Init: true, Setup: true})
		for key, sample := range map[string]string{"POSTGRES_PASSWORD": "notespass", "SESSION_SECRET": "tulip-harbour-71"} {
			if kept := a.value(key) == sample; kept != (key == c.kept) {
				t.Errorf("with %q, %s is %q", c.text, key, a.value(key))
			}
		}
		if want := "postgres://postgres:" + a.value("POSTGRES_PASSWORD") + "@db/notes"; a.value("DATABASE_URL") != want {
			t.Errorf("with %q, the URL is %s", c.text, a.value("DATABASE_URL"))
		}
		if c.kept != "" {
			review := a.save(forced(edit.Edit{Changes: []edit.Change{{Key: c.kept, Generate: true}}}))
			wantWords(t, fmt.Sprint(review.Advice), "conf/app.yml:")
		}
	}
}

func TestTwoComposeProjectsShareASecretButNotTheirDatabasesPasswords(t *testing.T) {
	const (
		template = "POSTGRES_PASSWORD=notespass\nSHARED_SECRET=change-me\n"
		services = "services:\n  app: {image: example/app, env_file: .env}\n  db: {image: postgres, env_file: .env}\n"
	)
	folder := folderWith(t, files{"a/.env.example": template, "a/compose.yaml": services, "b/.env.example": template, "b/compose.yaml": services})
	b := batchOf(t, project.Options{Dir: folder, StateDir: t.TempDir()}, setUpAll)
	must(t, b.Save())
	for key, isShared := range map[string]bool{"POSTGRES_PASSWORD": false, "SHARED_SECRET": true} {
		first, second := b.valueIn(t, "a/.env", key), b.valueIn(t, "b/.env", key)
		if (first == second) != isShared || min(len(first), len(second)) < 20 {
			t.Errorf("%s is %q and %q", key, first, second)
		}
	}
}
