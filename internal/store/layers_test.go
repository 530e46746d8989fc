package store

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

func adviceOf(review *edit.Review) string { return fmt.Sprint(review.Advice) }

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if absent, forbids := strings.CutPrefix(word, "!"); strings.Contains(text, absent) == forbids {
			t.Errorf("want %q in: %s", word, text)
		}
	}
}

func editing(name string) func(*project.Options) {
	return func(o *project.Options) { o.Env = name }
}

func TestEachFrameworksOrder(t *testing.T) {
	for _, c := range []struct{ manifest, text, want string }{
		{"package.json", `{"dependencies": {"next": "15"}}`, ".env .env.production .env.local* .env.production.local"},
		{"Gemfile", "gem 'rails'\ngem 'dotenv-rails'\n", ".env .env.production .env.local* .env.production.local"},
		{"package.json", `{"devDependencies": {"vite": "6"}}`, ".env .env.local* .env.production .env.production.local"},
		{"package.json", `{"dependencies": {"dotenv-flow": "4"}}`, ".env .env.local* .env.production .env.production.local"},
		{"composer.json", symfonyManifest, ".env .env.local .env.production .env.production.local*"},
		{"package.json", `{"dependencies": {"dotenv": "16"}}`, ".env*"},
	} {
		a := open(t, files{
			c.manifest: c.text, ".env.example": "APP_ENV=\nA=\n", ".env": "APP_ENV=production\nA=1\n",
			".env.local": "A=2\n", ".env.production": "A=3\n", ".env.production.local": "A=4\n",
		})
		explanation, _ := a.load().Explain("A")
		var got []string
		for _, origin := range explanation.Origins {
			name, _, _ := strings.Cut(origin.Place, ":")
			if origin.Wins {
				name += "*"
			}
			got = append(got, name)
		}
		wantList(t, got, strings.Fields(c.want)...)
	}
}

func TestSavingAKeyThatALaterFileOverrides(t *testing.T) {
	a := open(t, files{
		"package.json": `{"dependencies": {"next": "15"}}`, ".env.example": "A=\nB=\n# @required\nC=\n",
		".env": "A=1\nB=1\nC=\n", ".env.local": "A=2\nC=3\n", ".env.production": "B=2\n",
	})
	a.wantObjection(set("A=5"), "A", edit.Unconfirmed, ".env.local:1")
	wantWords(t, adviceOf(a.save(forced(set("A=5")))), ".env.local:1")
	wantWords(t, adviceOf(a.save(set("B=5"))), "production mode", ".env.production:1")
	wantWords(t, adviceOf(a.save(set("A=2"))), "!.env.local")
	if problems := a.load().Problems(); len(problems) > 0 {
		t.Errorf("a later file gives C its value, yet: %v", problems)
	}
	if text, place, _ := a.load().EffectiveText("C"); text != "3" || place != ".env.local:2" {
		t.Errorf("the app gets %q from %s", text, place)
	}
}

func TestAStagesFileIsReadOverTheCommonOne(t *testing.T) {
	a := open(t, files{
		"package.json": `{"devDependencies": {"vite": "6"}}`, ".env.example": "A=\nB=\n",
		".env": "A=1\nB=1\n", ".env.staging": "B=2\n", ".env.staging.local": "B=3\n",
	}, editing(".env.staging"))
	if a.value("A") != "1" {
		t.Error("A does not come from .env")
	}
	a.wantObjection(set("B=5"), "B", edit.Unconfirmed, ".env.staging.local:1")
}

func TestAFileWithNoTemplate(t *testing.T) {
	a := open(t, files{".env": "PORT=80\nAPI_TOKEN=k8d7f6g5h4j3k2l1\n"})
	wantWords(t, fmt.Sprint(a.load().Outline(), a.load().Problems()), "API_TOKEN", "!k8d7", "!sample")
	a.wantObjection(set("NOPE=1"), "NOPE", edit.Refused, "NOPE")
	id := a.save(set("PORT")).Saved.HistoryID
	a.restart().save(edit.Edit{Undo: id})
	if a.value("PORT") != "80" {
		t.Error("an unset key cannot be brought back")
	}
	must(t, os.Remove(a.EnvPath))
	a = a.restart()
	a.save(edit.Edit{Restore: a.LastCopy()})
	wantWords(t, a.read(".env"), "PORT=80", "k8d7f6g5h4j3k2l1")
}

func TestATargetThatWasSavedStaysTheTarget(t *testing.T) {
	a := open(t, files{".env.example": "A=\n", "compose.yaml": "services: {app: {image: example/app, env_file: app.env}}"})
	a.save(set("A=1"))
	a.write("compose.yaml", "services: {app: {image: example/app, env_file: other.env}}")
	a.write(".env", "")
	wantList(t, []string{a.restart().EnvName()}, "app.env")

	// Earlier versions saved every template to .env.
	a = open(t, files{".env.local.example": "A=\n"}, editing(".env"))
	a.save(set("A=1"))
	a.options.Env = ""
	wantList(t, []string{a.restart().EnvName()}, ".env")
}

func TestCompare(t *testing.T) {
	a := open(t, files{
		".env.example": "HOST=\nAPI_KEY=\nDB_URL=\nSAME=\nWORD=\n",
		".env":         "HOST=one\nAPI_KEY=first-k8d7\nDB_URL=postgres://u:shared-k8d7@one/app\nSAME=1\nWORD=plain-k8d7\nOTHER=x\n",
		".env.staging": "HOST=two\nAPI_KEY=second-k8d7\nDB_URL=postgres://u:shared-k8d7@two/app\nSAME=1\nWORD=k8d7-2\nU=redis://:${WORD}@h\nOTHER=x\n",
	})
	_, err := a.LoadSibling("../.env.staging")
	wantError(t, err, "not one of")
	there, err := a.LoadSibling(".env.staging")
	must(t, err)
	c := edit.Compare(a.load(), there)
	wantWords(t, fmt.Sprint(c.Rows), "HOST one two", "API_KEY", "@two/app", "!k8d7", "!SAME")
	wantList(t, c.Shared, "DB_URL")
	a.save(edit.CopyFrom(there, "HOST"))
	wantList(t, []string{a.value("HOST")}, "two")
}

func TestWorkspace(t *testing.T) {
	w, err := OpenWorkspace(project.Options{StateDir: t.TempDir(), Dir: folderWith(t, files{
		"api/.env.example": "# @required\nA=\n", "api/.env": "", "web/.env.example": "A=\x00", "worker/.env.example": "A=1\n",
	})})
	must(t, err)
	var states []string
	for _, member := range w.Members {
		states = append(states, fmt.Sprint(member.State()))
	}
	wantList(t, states, "{true 1 0}", "{false 1 0}", "{false 0 1}")
}

func TestANewStageDoesNotStartWithAnothersSecrets(t *testing.T) {
	a := open(t, files{
		"package.json": `{"dependencies": {"next": "15"}}`, ".env.example": "SESSION_SECRET=change-me\n", ".env": "SESSION_SECRET=k8d7f6g5h4j3k2l1\n",
	}, editing(".env.production"))
	a.save(edit.Edit{Init: true, Setup: true})
	wantWords(t, a.read(".env.production"), "SESSION_SECRET=", "!k8d7", "!change-me")
}

func TestAnOverrideGetsOnlyWhatDiffersAndStaysTheTarget(t *testing.T) {
	a := open(t, files{".env": "IMAGE=app:1\nPORT=80\n"})
	a.git("init", "--quiet")
	a.git("add", ".")
	a.git("-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "--quiet", "--message", "first")
	if s := a.restart().load(); !s.Committed || s.Schema.Field("PORT").Default != "80" {
		t.Error("the committed version is not the template")
	}
	a.options.Example, a.options.Env = ".env", ".env.custom"
	a.restart().save(set("PORT=81"))
	a.options.Example, a.options.Env = "", ""
	a = a.restart()
	a.wantEnv("PORT=81\n")
	a.write(".env", "IMAGE=app:2\nPORT=80\n")
	wantList(t, []string{a.value("IMAGE"), a.value("PORT")}, "app:2", "81")
}

func TestANewFileTakesOnlyTheKeysOfAPrivateOne(t *testing.T) {
	a := open(t, files{".env": "PORT=80\nAPI_TOKEN=k8d7f6g5h4j3k2l1\n"}, editing(".env.staging"))
	a.save(set("PORT=81"))
	wantWords(t, a.read(".env.staging"), "API_TOKEN=", "!k8d7")
}

func TestUnderNewerSymfonyALaterFileChangesAReference(t *testing.T) {
	for version, want := range map[string]string{"7.3.0": "", "7.4.8": "redis://prod .env.prod.local:1"} {
		s := open(t, files{
			"composer.json": `{"require": {"symfony/dotenv": "7"}}`, "composer.lock": `{"name": "symfony/dotenv", "version": "` + version + `"}`,
			".env.example": "APP_ENV=\nHOST=\nCACHE=\n", ".env.local": "APP_ENV=prod\nHOST=own\nCACHE=redis://${HOST}\n", ".env.prod.local": "HOST=prod\n",
		}, func(o *project.Options) { o.Env = ".env.local" }).load()
		text, place, _ := s.EffectiveText("CACHE")
		wantList(t, []string{strings.TrimSpace(text + " " + place)}, want)
		variables, _ := s.Variables()
		explained, _ := s.Explain("CACHE")
		if isLate := want != ""; isLate != (variables["CACHE"].Text == "redis://prod") || isLate == (explained.Value == "redis://own") {
			t.Errorf("%s: a command gets %s, and explain says %s", version, variables["CACHE"].Text, explained.Value)
		}
	}
}
