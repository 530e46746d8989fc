package store

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

// appWith is a Compose file with one service, which has these members.
func appWith(members string) string {
	return "services:\n  app: {image: example/app, " + members + "}\n"
}

func withCompose(t *testing.T, members string, more files, adjust ...func(*project.Options)) *app {
	t.Helper()
	contents := files{".env.example": "TITLE=a\n# MODEL=small\n", ".env": "TITLE=a\n", "compose.yaml": appWith(members)}
	for name, text := range more {
		contents[name] = text
	}
	return open(t, contents, adjust...)
}

func (a *app) problemText() string {
	var text string
	for _, p := range a.load().Problems() {
		text += fmt.Sprintln(p.Place, p.Key, p.Message)
	}
	return text
}

func TestTheNextStepIsTrueForTheProject(t *testing.T) {
	const passesTitle = "environment: [TITLE]"
	nodeApp := files{"package.json": `{"dependencies": {"dotenv": "16"}}`, "compose.yaml": "services: {db: {image: postgres, environment: [TITLE]}}"}
	for _, c := range []struct {
		members string
		more    files
		options project.Options
		words   []string
	}{
		{members: "env_file: .env", words: []string{"`docker compose up -d`"}},
		{members: "build: {args: [TITLE]}", words: []string{"up -d --build"}},
		{members: "volumes: ['./.env:/app/.env']", words: []string{"--force-recreate"}},
		{members: "build: .", words: []string{"built again", "!up -d"}},
		{members: "environment: [TITLE=fixed]", words: []string{"compose.yaml does not read", "!up -d"}},
		{more: nodeApp, words: []string{"up -d", "Restart the app"}},
		{members: passesTitle, options: project.Options{Env: "my stage.env"}, words: []string{"docker compose --env-file 'my stage.env' up -d"}},
		{more: files{"prod.yml": appWith(passesTitle)}, options: project.Options{Compose: []string{"prod.yml"}}, words: []string{"docker compose -f prod.yml up -d"}},
		{more: files{"prod.yml": appWith(passesTitle), ".env": "COMPOSE_FILE=prod.yml\n"}, words: []string{"`docker compose up -d`"}},
		{members: "env_file: .env", more: files{"bootstrap/cache/config.php": ""}, words: []string{"config:cache"}},
	} {
		a := withCompose(t, c.members, c.more, func(o *project.Options) { o.Env, o.Compose = c.options.Env, c.options.Compose })
		wantWords(t, a.load().NextStep().String(), c.words...)
	}
}

func TestAKeyThatReachesNoContainer(t *testing.T) {
	a := withCompose(t, "environment: [TITLE]", nil)
	wantWords(t, adviceOf(a.save(set("MODEL=large", "TITLE=b"))), "No container gets MODEL,")
	wantWords(t, a.problemText(), ".env:2 MODEL", "compose.yaml", "!TITLE")
	a.write(".env", "MODEL=large\nTITLE=${MODEL}\n")
	for name, a := range map[string]*app{
		"a reference":  a,
		"a mount":      withCompose(t, "environment: [TITLE], volumes: ['.:/app']", nil),
		"a build":      withCompose(t, "environment: [TITLE], build: .", nil),
		"the host":     withCompose(t, "", files{"compose.yaml": "services: {db: {image: postgres, environment: [TITLE]}}"}),
		"the env_file": withCompose(t, "env_file: .env", nil),
	} {
		if said := adviceOf(a.save(forced(set("MODEL=huge")))) + a.problemText(); said != "[]" {
			t.Errorf("with %s: %s", name, said)
		}
	}
}

func TestAKeyThatComposeOverrides(t *testing.T) {
	withCompose(t, "env_file: .env, environment: [TITLE=fixed]", nil).wantObjection(set("TITLE=b"), "TITLE", edit.Unconfirmed, "compose.yaml:2")
	a := withCompose(t, "env_file: [.env, late.env]", files{"late.env": "TITLE=late\n"})
	a.wantObjection(set("TITLE=b"), "TITLE", edit.Unconfirmed, "late.env")
	if origin, _ := a.load().Effective("TITLE"); origin.Value != "late" {
		t.Errorf("the app gets %+v", origin)
	}
	onHost := withCompose(t, "env_file: .env, environment: [TITLE=fixed]", files{"package.json": `{"dependencies": {"dotenv": "16"}}`})
	wantWords(t, adviceOf(onHost.save(set("TITLE=b"))), "compose.yaml:2")
}

func TestKeysThatOnlyComposeTakes(t *testing.T) {
	a := withCompose(t, `environment: {TITLE: "${TITLE:-${UNUSED:?}}", L: "${LICENCE:?}", P: "${ADMIN_PASSWORD:-hunter2}", W: "${WORKERS:-2}", T: "${TAG:-latest}", O: "${TITLE:-${OLD_PASSWORD:-hunter2}}"}`,
		files{".env": "TITLE=a\nWORKERS=4\nCOMPOSE_PROJECT_NAME=x\nTYPO=1\n"})
	wantWords(t, a.problemText(), "--allow LICENCE", "--allow ADMIN_PASSWORD", "TYPO", "!hunter2", "!WORKERS", "!COMPOSE_", "!UNUSED", "!TAG", "!OLD_")
	a.wantObjection(set("LICENCE=7"), "LICENCE", edit.Refused, "--allow LICENCE")
	a.options.Allow = []string{"LICENCE"}
	a.restart().save(set("LICENCE=7"))
	a.restart().wantObjection(set("WORKERS=5"), "WORKERS", edit.Refused, "--allow WORKERS")
	a.options.AllowCompose = true
	a = a.restart()
	a.save(set("WORKERS=5"))
	a.wantObjection(set("TYPO=2"), "TYPO", edit.Refused, "not in")
	if a.load() != a.load() { //nolint:staticcheck // two reads of the same files must give one snapshot
		t.Error("unchanged files were studied again")
	}
}

func TestSetupWithTheKeysThatOnlyComposeTakes(t *testing.T) {
	a := open(t, files{
		".env.example": "TITLE=a\n",
		"compose.yaml": `services:
  app: {image: example/app, environment: {DB: "${POSTGRES_DB:-notes}", P: "${POSTGRES_PASSWORD:-notes}", K: "${DATA_ENCRYPTION_PRIMARY_KEY:-sample}", T: "${ACME_TOKEN:-sample}"}}
  db: {image: postgres, environment: {POSTGRES_DB: "${POSTGRES_DB:-notes}", POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:-notes}"}}`,
	})
	a.options.AllowCompose = true
	a = a.restart()
	a.save(edit.Edit{Init: true, Setup: true})
	wantList(t, slices.Sorted(maps.Keys(a.load().Plain())), "DATA_ENCRYPTION_PRIMARY_KEY", "POSTGRES_PASSWORD", "TITLE")
	wantWords(t, a.problemText(), "ACME_TOKEN falls back", "!--allow")
}

func TestAComposeFileThatCannotBeRead(t *testing.T) {
	a := withCompose(t, "", files{"compose.yaml": "services:\n  app:\n    image: ${hunter2\n"})
	wantWords(t, a.problemText(), "compose.yaml:3", "!hunter2")
	a.save(set("TITLE=b"))
	a.write("compose.yaml", appWith("env_file: .env"))
	wantList(t, []string{a.problemText()}, "")
}

func TestTheChoiceOfComposeFilesIsRemembered(t *testing.T) {
	a := withCompose(t, "env_file: .env", files{"compose.prod.yaml": appWith("user: app"), "docker/compose.yml": "", "other.yaml": ""})
	available, _ := a.ComposeChoices()
	wantList(t, available, "compose.yaml", "compose.prod.yaml", "docker/compose.yml")
	wantError(t, a.ChooseCompose([]string{"other.yaml"}), "not one of")
	must(t, a.ChooseCompose(available[:2]))
	wantWords(t, a.restart().load().NextStep().String(), "-f compose.yaml -f compose.prod.yaml")
	must(t, a.ChooseCompose(nil))
	wantList(t, a.restart().load().Compose.Files, "compose.yaml")
}

func TestAComposeFileThatStandsInForTheUsualOne(t *testing.T) {
	for _, c := range []struct{ name, members, want string }{
		{"compose.example.yml", "env_file: .env", "-f compose.example.yml"},
		{"docker-compose.prod.yaml", "environment: ['B=${A}']", "-f docker-compose.prod.yaml"},
		{"compose.example.yml", "environment: [A=1]", "!compose"},
		{"docker/compose.yml", "env_file: ../.env", "-f docker/compose.yml"},
		{"docker/compose.yml", "environment: ['B=${A}']", "!compose"},
		{"compose.dev.yml", "env_file: .env", "!compose"},
	} {
		wantWords(t, open(t, files{".env.example": "A=\n", c.name: appWith(c.members)}).load().NextStep().String(), c.want)
	}
}

func TestTheComposeFileOfAFolderAbove(t *testing.T) {
	dir := folderWith(t, files{".git/HEAD": "", "compose.yaml": appWith("env_file: api/.env"), "api/.env.example": "A=\n", "web/.env.example": "A=\n"})
	for folder, want := range map[string]string{"api": "`docker compose up -d`", "web": "!compose"} {
		a := (&app{t: t, options: project.Options{Dir: filepath.Join(dir, folder), StateDir: t.TempDir()}}).restart()
		wantWords(t, a.load().NextStep().String(), want)
	}
}

func TestExplainMasksWhatComposeHolds(t *testing.T) {
	a := withCompose(t, `env_file: [.env, b.env], environment: {TITLE: "x-${API_KEY}", K: "${API_KEY:-k8d7-fallback}", URL: "redis://:k8d7-text@cache"}`, files{
		".env.example": "TITLE=\nAPI_KEY=\nURL=\nNOTE=\n", ".env": "TITLE=a\nAPI_KEY=k8d7-old\nAPI_KEY=k8d7-own\nURL=\nNOTE=\n",
		"b.env": "TOKEN=k8d7-other\nNOTE=see ${TOKEN}\n",
	})
	for _, key := range []string{"TITLE", "API_KEY", "URL", "NOTE"} {
		e, _ := a.load().Explain(key)
		shown := e.Value
		for _, origin := range e.Origins {
			shown += fmt.Sprint(" ", origin.Place, " ", origin.Value, origin.Note)
		}
		wantWords(t, shown, ".env:", "!k8d7")
	}
}

func TestThePathOfASecretIsNoPublishedSecret(t *testing.T) {
	a := withCompose(t, `env_file: .env, environment: ["A=${REDIS_TLS_KEY:-/certs/redis.key}", "B=${APP_SECRET:-/run/secrets/app}", "C=${SIGNING_KEY:-/7Lm0Rt5Yw2H9Df4Gj6SaUe1o8Kp3Nk}"]`,
		files{".env.example": "APP_SECRET=\nJWT_SECRET=./keys/jwt.pem\n", ".env": "APP_SECRET=\nJWT_SECRET=./keys/jwt.pem\n"})
	published := slices.DeleteFunc(a.load().Problems(), func(p edit.Problem) bool { return !p.Published })
	wantList(t, mapped(published, func(p edit.Problem) string { return p.Key }), "SIGNING_KEY")
}

func TestASaveThatReachesNothingAsksForNoRestart(t *testing.T) {
	const passesTitle = "environment: [TITLE]"
	a := withCompose(t, passesTitle, nil)
	wantWords(t, a.save(set("MODEL=large")).NextStep().String(), "nothing to restart", "!up -d")
	wantWords(t, a.save(set("MODEL")).NextStep().String(), "nothing to restart")
	wantWords(t, a.save(set("MODEL=large", "TITLE=b")).NextStep().String(), "up -d")
	onHost := withCompose(t, passesTitle, files{"package.json": `{"dependencies": {"dotenv": "16"}}`})
	wantWords(t, onHost.save(set("MODEL=large")).NextStep().String(), "outside Compose: Restart the app", "!up -d")
	layered := open(t, files{".env.example": "A=1\n", ".env": "A=1\n", ".env.local": "A=2\n", "package.json": `{"dependencies": {"next": "15"}}`},
		func(o *project.Options) { o.Env = ".env" })
	wantWords(t, layered.save(forced(set("A=3"))).NextStep().String(), "nothing to restart")
}

func TestAnotherEnvFileThatComposeNeedsAndThatDoesNotExist(t *testing.T) {
	a := withCompose(t, "env_file: [.env, api.env, {path: extra.env, required: false}]", nil)
	wantWords(t, a.problemText(), "compose.yaml:2", "without api.env", "!extra.env")
	a.write("api.env", "")
	wantList(t, []string{a.problemText()}, "")
	wantList(t, []string{withCompose(t, "env_file: [.env, api.env], profiles: [tools]", nil).problemText()}, "")
}
