package project

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"configui/internal/testenv"
)

// tree is contents by path. A "+" before a path means that the file is written after the commit.
type tree map[string]string

const (
	nextApp    = `{"dependencies": {"next": "15"}}`
	symfonyApp = `{"require": {"symfony/dotenv": "7"}}`
)

func takes(envFile string) string {
	return "services: {app: {image: example/app, env_file: " + envFile + "}}"
}

const interpolatesA = "services: {app: {image: example/app, environment: ['A=${A:-1}']}}"

func (files tree) write(t testing.TB, inGit bool) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "notes")
	for _, late := range []bool{false, true} {
		for name, text := range files {
			if name, isLate := strings.CutPrefix(name, "+"); isLate == late {
				path := filepath.Join(dir, name)
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
					t.Fatal(err)
				}
			}
		}
		for _, args := range []string{"init -q", "add -A", "-c user.name=a -c user.email=a@example.org commit -qm first"} {
			if inGit && !late {
				git := exec.CommandContext(t.Context(), testenv.Program(t, "git"), strings.Fields(args)...)
				git.Dir = dir
				if out, err := git.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
			}
		}
	}
	return dir
}

func pairOf(p *Files) string { return p.relative(p.TemplatePath) + " > " + p.relative(p.EnvPath) }

func TestFindsByEvidence(t *testing.T) {
	for _, c := range []struct {
		name         string
		files        tree
		example, env string
		want         string // a pair, or words of the error
	}{
		{name: "a stage", files: tree{".env.production.sample": "A=1"}, want: ".env.production.sample > .env.production"},
		{name: "an odd name", files: tree{".example.env": "A=1"}, want: ".example.env > .env"},
		{name: "the README names the file", files: tree{".env.example": "A=1", "README.md": "Run `cp .env.example .env.local`."}, want: ".env.example > .env.local"},
		{name: "the README names one for tests", files: tree{".env.example": "A=1", "README.md": "cp .env.example .env.test"}, want: ".env.example > .env"},
		{name: "the README names the template", files: tree{"deploy.env": "A=1", "other.env": "A=1", "README.md": "cp deploy.env .env"}, want: "deploy.env > .env"},
		{name: "the README knows only .env", files: tree{".env-min.example": "A=1", "README.md": "Make a `.env` first."}, want: ".env-min.example > .env"},
		{name: "the README knows both", files: tree{".env.api.example": "A=1", "README.md": "`.env` and `.env.api`"}, want: ".env.api.example > .env.api"},
		{name: "the README names an odd file", files: tree{"sample.conf": "A=1", "readme.md": "cp sample.conf .env && up"}, want: "sample.conf > .env"},
		{name: "Compose names it without a dot", files: tree{"env_app_template": "A=1", "compose.yaml": takes("env_app")}, want: "env_app_template > env_app"},
		{name: "a sample Compose file", files: tree{"env.cloud.example": "A=1", "compose.example.yml": takes(".env")}, example: "env.cloud.example", want: "env.cloud.example > .env"},
		{name: "variants alone", files: tree{"env-example-mysql": "", "env-example-mongo": ""}, want: "several templates"},
		{name: "a translation", files: tree{".env.example.zh-CN": "", ".example.env": ""}, want: ".example.env > .env"},
		{name: "Compose names it", files: tree{"app.env.example": "A=1", "compose.yaml": takes("app.env")}, want: "app.env.example > app.env"},
		{name: "Compose names another", files: tree{".env.example": "A=1", "compose.yaml": takes("stack.env")}, want: ".env.example > stack.env"},
		{name: "a .env that exists stays", files: tree{".env.example": "A=1", "+.env": "", "compose.yaml": takes("stack.env")}, want: ".env.example > .env"},
		{name: "Compose cannot aim outside", files: tree{".env.example": "A=1", "compose.yaml": takes("../x.env")}, want: ".env.example > .env"},
		{name: "nor at any file", files: tree{".env.example": "A=1", "compose.yaml": takes(".bashrc")}, want: ".env.example > .env"},
		{name: "Compose names two", files: tree{".env.example": "A=1", "compose.yaml": takes("[a.env, b.env]")}, want: "a.env, b.env. Name the file"},
		{name: "a copy line", files: tree{".env.example": "# Copy this file to `.env.local`.\nA=1"}, want: ".env.example > .env.local"},
		{name: "a line against copying", files: tree{".env.example": "# Do not copy this to .env.local\nA=1"}, want: ".env.example > .env"},
		{name: "a stage copied to .env", files: tree{".env.prod.example": "# cp .env.prod.example .env\nA=1"}, want: ".env.prod.example > .env"},
		{name: "a lone stage for Compose", files: tree{".env.prod.example": "A=1", "compose.yaml": takes(".env")}, want: ".env.prod.example > .env"},
		{name: "a lone stage beside a .env", files: tree{".env.prod.example": "A=1", "+.env": ""}, want: ".env, .env.prod. Name the file"},
		{name: "never another stage's file", example: ".env.test.example", want: ".env.test.example > .env.test",
			files: tree{".env.example": "A=", ".env.test.example": "# cp .env.example .env\nA=1", "+.env": "", "compose.yaml": takes(".env")}},
		{name: "several stages", files: tree{".env.dev.example": "", ".env.prod.example": ""}, want: ".env.dev.example, .env.prod.example"},
		{name: "the stage in use", files: tree{".env.dev.example": "", ".env.prod.example": "", "+.env.prod": ""}, want: ".env.prod.example > .env.prod"},
		{name: "the template of --env", files: tree{".env.dev.example": "", ".env.prod.example": ""}, env: ".env.dev", want: ".env.dev.example > .env.dev"},
		{name: "a framework's file exists", files: tree{".env.example": "", "+.env.local": "", "package.json": nextApp}, want: ".env.example > .env.local"},
		{name: "an unmarked template", files: tree{"variables.env": "A=1", "+.env": "", "compose.yaml": interpolatesA}, want: "variables.env > .env"},
		{name: "one that is mounted too", want: ".env.docker > .env",
			files: tree{".env.docker": "A=1", "compose.yaml": "services: {app: {volumes: ['./.env:/a', './.env.docker:/b']}}"}},
		{name: "a private file is no template", files: tree{"+mine.env": "A=1", "compose.yaml": interpolatesA}, want: "--env FILE: mine.env"},
		{name: "a committed .env", files: tree{".env": "A=1", ".env.big-example": "A=2"}, want: ".env > .env"},
		{name: "a committed env_file", files: tree{".env": "COMPOSE_PROJECT_NAME=a", "app.env": "A=1", "compose.yaml": takes("app.env")}, want: "app.env > app.env"},
		{name: "a committed .env under Next.js", files: tree{".env": "A=1", "package.json": nextApp}, want: ".env > .env.local"},
		{name: "a .env that points to .env.local", files: tree{".env": "# Use .env.local.\nA=1", "package.json": nextApp, "compose.yaml": interpolatesA}, want: ".env > .env.local"},
		{name: "an env_file of any name", files: tree{"environment": "A=1", "compose.yaml": takes("environment")}, want: "environment > environment"},
		{name: "and its template", files: tree{"app.conf.example": "A=1", "compose.yaml": takes("app.conf")}, want: "app.conf.example > app.conf"},
		{name: "but not a private one", files: tree{"+notes": "A=1", "compose.yaml": takes("notes")}, want: "There is no template"},
		{name: "a choice of Compose files", files: tree{".env": "COMPOSE_PROJECT_NAME=a", "app.env": "A=1", "compose.sqlite.yml": takes("app.env")}, want: "app.env > app.env"},
		{name: "development values stay out of .env", files: tree{".env.development.default": "A=1", "compose.yaml": interpolatesA}, want: ".env.development.default > .env.development"},
		{name: "a file that says it is the template", want: "deploy.env > .env",
			files: tree{"deploy.env": "# Copy this to .env\nA=1", "dev.env": "# Copy this to .env\nA=1", "env.secret.example": "", "env.other.example": ""}},
		{name: "a private .env", files: tree{"README": "", "+.env": "A=1"}, want: ".env > .env"},
		{name: "a private file by name", files: tree{"README": "", "+.env": "", "+prod.env": "A=1"}, env: "prod.env", want: "prod.env > prod.env"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, err := Find(Options{Dir: c.files.write(t, true), Example: c.example, Env: c.env, StateDir: t.TempDir()})
			if err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("%v, want %s", err, c.want)
			} else if err == nil && pairOf(p) != c.want {
				t.Errorf("%s, want %s", pairOf(p), c.want)
			}
		})
	}
}

func TestAProjectInADeployFolderIsNamedAfterItsRepository(t *testing.T) {
	for folder, want := range map[string]string{"docker": "notes", "deployments/cli/community": "notes", "apps/api": "api"} {
		p, err := Find(Options{Dir: filepath.Join(tree{folder + "/.env.example": ""}.write(t, true), folder)})
		if err != nil || p.Name != want {
			t.Errorf("%s: %v, %+v", folder, err, p)
		}
	}
}

func TestOnlyWhatIsCommittedIsPublic(t *testing.T) {
	const private = "k8d7f6g5h4j3"
	for name, c := range map[string]struct {
		files tree
		inGit bool
		want  string
	}{
		"a changed file":     {tree{".env": "# Help.\nA=1\n", "+.env": "A=" + private}, true, "# Help.\nA=1\n"},
		"an untracked file":  {tree{"README": "", "+.env": "# old: " + private + "\nA=" + private + "\n" + private + "==\n"}, true, "A=\n"},
		"Symfony's, ignored": {tree{"composer.json": symfonyApp, ".gitignore": ".env", ".env": "A=" + private}, true, "A=\n"},
		"Symfony's, changed": {tree{"composer.json": symfonyApp, ".env": "A=1\n", "+.env": "A=2\nB=" + private}, true, "A=1\n\n\nB=\n"},
		"Symfony's, no git":  {tree{"composer.json": symfonyApp, ".env": "A=" + private}, false, "A=\n"},
		"a layer":            {tree{"package.json": nextApp, ".env.local.example": "A=\n", "+.env": "A=" + private}, true, "A=\n"},
		"Compose, untracked": {tree{".env.example": "A=\n", "+compose.yaml": "services: {a: {image: '${A:-" + private + "}'}}"}, true, "A=\n"},
		"Compose, changed":   {tree{".env.example": "A=\n", "compose.yaml": interpolatesA, "+compose.yaml": "services: {a: {image: " + private + "}}"}, true, "A=\n"},
		"Compose, a secret in its text": {tree{".env.example": "A=\n", "compose.yaml": strings.ReplaceAll(
			"services: {a: {command: 'x --password % ${A}', environment: {API_KEY: %, URL: 'redis://:%@${A}'}}}", "%", private)}, true, "A=\n"},
		"Compose's other file": {tree{".env.example": "A=\n", "compose.yaml": takes("[.env, b.env]"), "+b.env": "B=" + private}, true, "A=\n"},
	} {
		p, err := Find(Options{Dir: c.files.write(t, c.inGit), Public: true, DownloadOnly: true})
		if err != nil {
			t.Fatal(name, err)
		}
		s, err := p.Read()
		all := fmt.Sprintf("%+v", s.Compose)
		for _, layer := range s.Layers {
			all += string(layer.Raw) + layer.File.String()
		}
		if err != nil || s.Template.String() != c.want || strings.Contains(all, private) {
			t.Errorf("%s: %v, template %q, and %s", name, err, s.Template, all)
		}
	}
}

func TestFindAll(t *testing.T) {
	files := tree{
		".env.example": "", ".env.example.zh-CN": "", ".env.test.example": "", "apps/api/.env.example": "", "apps/web/app.env.dist": "",
		"node_modules/x/.env.example": "", "vendor/y/.env.example": "", "+new/.env.sample": "", "src/env.go": "",
		"compose.yaml": takes("[.env, conf/db.env]"), "conf/db.env": "A=1",
	}
	want := []string{
		".env.example > .env", ".env.test.example > .env.test", "apps/api/.env.example > apps/api/.env",
		"apps/web/app.env.dist > apps/web/app.env", "new/.env.sample > new/.env",
	}
	for _, inGit := range []bool{false, true} {
		if inGit {
			files[".gitignore"], files["build/.env.example"] = "build\n", ""
			want = slices.Insert(want, 2, "conf/db.env > conf/db.env")
		}
		dir, outside := files.write(t, inGit), tree{".env.example": "", "other.env": ""}.write(t, false)
		for link, to := range map[string]string{"linked": "", "apps/.env.example": ".env.example", "apps/api/b.env": "other.env"} {
			if err := os.Symlink(filepath.Join(outside, to), filepath.Join(dir, link)); err != nil {
				t.Skip(err)
			}
		}
		if err := errors.Join(os.WriteFile(filepath.Join(dir, "new/.env"), nil, 0o600), os.Symlink("../new/.env", filepath.Join(dir, "src/.env"))); err != nil {
			t.Fatal(err)
		}
		all, err := FindAll(Options{Dir: dir, StateDir: t.TempDir()})
		var got []string
		for _, found := range all {
			got = append(got, pairOf(found.Files))
			if siblings := found.Files.Siblings(); len(siblings) > 0 {
				t.Errorf("%s lies beside %v", found.Template, siblings)
			}
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("in git: %v: %v\n%s", inGit, err, strings.Join(got, "\n"))
		}
	}
}

func BenchmarkFindAll(b *testing.B) {
	files := tree{".env.example": "A=1\n", "compose.yaml": takes(".env")}
	for i := range 20_000 {
		files[fmt.Sprintf("packages/p%d/src/d%d/f%d.ts", i%20, i%2000, i)] = ""
		files[fmt.Sprintf("packages/p%d/.env.example", i%20)] = "A=1\n"
	}
	for _, inGit := range []bool{true, false} {
		options := Options{Dir: files.write(b, inGit), StateDir: b.TempDir()}
		b.Run(fmt.Sprint("git=", inGit), func(b *testing.B) {
			for b.Loop() {
				if all, err := FindAll(options); err != nil || len(all) != 21 {
					b.Fatal(len(all), err)
				}
			}
		})
	}
}

func TestWhereGitIsMissingAShippedFileKeepsItsHelp(t *testing.T) {
	dir := tree{"composer.json": symfonyApp, ".env": "# Help.\nA=1\n"}.write(t, true)
	t.Setenv("PATH", "")
	for printed, want := range map[bool]string{false: "# Help.\nA=1\n", true: "A=\n"} {
		p, err := Find(Options{Dir: dir, PrintsTemplate: printed, StateDir: t.TempDir()})
		if err != nil || string(p.template.raw) != want {
			t.Errorf("printed: %v: %v, %+v", printed, err, p)
		}
	}
}
