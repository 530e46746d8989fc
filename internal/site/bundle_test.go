package site

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/envfile"
	"configui/internal/project"
	"configui/internal/store"
	"configui/internal/testenv"
	"configui/web/offline"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type files map[string]string

func (f files) writeTo(t testing.TB, dir string) string {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o700))
	for name, content := range f {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func (f files) commit(t testing.TB) string {
	t.Helper()
	dir, git := f.writeTo(t, t.TempDir()), testenv.Program(t, "git")
	for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com commit -qm first"} {
		must(t, exec.Command(git, append([]string{"-C", dir}, strings.Fields(args)...)...).Run())
	}
	return dir
}

func published(t testing.TB, options project.Options) string {
	t.Helper()
	bundle, err := bundleOf(options, "")
	must(t, err)
	text, err := json.Marshal(bundle)
	must(t, err)
	return string(text)
}

// download gives the values of the file that a generator makes from a posted form.
func download(t testing.TB, text, form string) map[string]envfile.Value {
	t.Helper()
	var bundle offline.Bundle
	must(t, json.Unmarshal([]byte(text), &bundle))
	engine, err := offline.New(bundle, nil)
	must(t, err)
	answer, err := engine.Answer(offline.Call{Path: "download", Form: form, Scripted: true})
	must(t, err)
	if answer.Headers["Content-Disposition"] == "" {
		t.Fatalf("no download: %s", answer.Body)
	}
	return envfile.Common().Read(envfile.Parse(string(answer.Body)))
}

func TestTheBundleDependsOnWhatIsCommittedAlone(t *testing.T) {
	committed := files{".env.example": "# The key.\nAPI_KEY=\nNAME=${USER}\n", "compose.yaml": "services: {app: {image: shop, env_file: [.env, more.env]}}\n"}
	want := published(t, project.Options{Dir: committed.commit(t)})

	used := project.Options{Dir: committed.commit(t), StateDir: t.TempDir(), Environ: []string{"API_KEY=inherited", "USER=someone"}, EnvironCounts: true}
	files{
		".env": "API_KEY=stored\nOWN=1\n", "more.env": "MORE=stored\n", "compose.override.yaml": "services: {app: {image: stored}}\n",
	}.writeTo(t, used.Dir)
	p, err := store.Open(used)
	must(t, err)
	must(t, p.ChooseLoaders([]string{"ruby"}))
	if got := published(t, used); got != want {
		t.Errorf("the bundle has something from .env, the state, the environment or a path:\n%s\nwant\n%s", got, want)
	}

	files{"package.json": `{"dependencies": {"private-package": "1"}}`}.writeTo(t, used.Dir)
	if strings.Contains(published(t, used), "private-package") {
		t.Error("the bundle has something from a manifest that git does not track")
	}
}

func TestSecretsAreMadeInTheEngineByWhatComposeAndManifestsSay(t *testing.T) {
	options := project.Options{Allow: []string{"EXTRA"}, Dir: files{
		".env.example":  "APP_KEY=\nSTORE_PASSWORD=sample\nSTORE_URL=postgres://postgres:sample@db/app\n",
		"composer.json": `{"require": {"laravel/framework": "^12"}}`,
		"compose.yaml":  "services:\n  app: {image: shop, env_file: .env}\n  db: {image: postgres, environment: {POSTGRES_PASSWORD: '${STORE_PASSWORD}'}}\n",
	}.commit(t)}
	text := published(t, options)
	if published(t, options) != text {
		t.Error("the bundle differs from one time to the next")
	}
	first, second := download(t, text, "v..EXTRA=1"), download(t, text, "")
	password := first["STORE_PASSWORD"].Text
	if password == "sample" || password == second["STORE_PASSWORD"].Text || first["STORE_URL"].Text != "postgres://postgres:"+password+"@db/app" {
		t.Errorf("the password is not made for each reader, or the URL does not follow: %v", first)
	}
	if !strings.HasPrefix(first["APP_KEY"].Text, "base64:") || first["EXTRA"].Text != "1" {
		t.Errorf("Laravel's key or the allowed one is wrong: %v", first)
	}
}

func TestWhatCannotBePublishedIsRefused(t *testing.T) {
	dir := files{".env.example": "A=1\n", ".env": "A=stored\n", "latin.example": "A=1\n# caf\xE9\n"}.writeTo(t, t.TempDir())
	for want, options := range map[string]project.Options{
		"latin.example:2 ":      {Dir: dir, Example: "latin.example", Env: ".env"},
		"must not be published": {Dir: dir, Rules: ".env"},
	} {
		if _, err := bundleOf(options, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
