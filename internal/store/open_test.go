package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/project"
)

const symfonyManifest = `{"require": {"symfony/dotenv": "7.*"}}`

func TestFindsTheTemplateAndTheFile(t *testing.T) {
	for _, c := range []struct {
		files           files
		options         project.Options
		template, saved string
	}{
		{files{".env.sample": "", ".env.example": ""}, project.Options{}, ".env.example", ".env"},
		{files{"example.env": ""}, project.Options{}, "example.env", ".env"},
		{files{"api/settings": ""}, project.Options{Example: "api/settings"}, "api/settings", "api/.env"},
		{files{".env.dist": ""}, project.Options{Env: "prod.env"}, ".env.dist", "prod.env"},
		{files{".env": "", "composer.json": symfonyManifest}, project.Options{}, ".env", ".env.local"},
		{files{".env": "", ".env.example": "", "composer.json": symfonyManifest}, project.Options{}, ".env.example", ".env"},
		{files{".env.example": "# @target=.env.local\n# ---\n\nA=1\n"}, project.Options{}, ".env.example", ".env.local"},
	} {
		c.options.Dir = folderWith(t, c.files)
		p, err := Open(c.options)
		must(t, err)
		wantList(t, []string{p.Display(p.TemplatePath), p.EnvName()}, filepath.FromSlash(c.template), filepath.FromSlash(c.saved))
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		files   files
		options project.Options
		words   []string
	}{
		{files{"notes.txt": ""}, project.Options{}, []string{".env.example", "--example"}},
		{files{"api/.env.example": "", "web/example.env": ""}, project.Options{}, []string{filepath.Join("api", ".env.example"), filepath.Join("web", "example.env")}},
		{files{}, project.Options{Example: "absent"}, []string{"Cannot read absent"}},
		{files{".env.example": ""}, project.Options{Rules: "absent"}, []string{"Cannot read absent"}},
		{files{".env.example/x": ""}, project.Options{}, []string{".env.example", "directory"}},
		{files{".env.example": "A=\x00"}, project.Options{}, []string{".env.example", "Line 1"}},
		{files{".env.example": strings.Repeat("#", envfile.MaxFileSize+1)}, project.Options{}, []string{".env.example", "4 MiB"}},
		{files{".env.example": ""}, project.Options{Env: "./.env.example"}, []string{"would overwrite .env.example"}},
		{files{".env.example": "", "rules": ""}, project.Options{Rules: "rules", Env: "rules"}, []string{"would overwrite rules"}},
		{files{".env.example": ""}, project.Options{Loaders: []string{"cobol"}}, []string{"cobol"}},
	} {
		c.options.Dir = folderWith(t, c.files)
		_, err := Open(c.options)
		wantError(t, err, c.words...)
	}
}

func TestATemplateCannotAimASaveAtAnyFile(t *testing.T) {
	for _, target := range []string{"../.env", ".bashrc", ".git/config", "/etc/app.env"} {
		folder := folderWith(t, files{".env.example": "# @target=" + target + "\n# ---\n\nA=1\n"})
		if p, err := Open(project.Options{Dir: folder}); err == nil && p.EnvName() != ".env" {
			t.Errorf("%s would be saved to %s", target, p.EnvPath)
		}
	}
}

func TestTheFileIsADirectory(t *testing.T) {
	a := open(t, files{".env.example": "A=\n", ".env/x": ""})
	_, err := a.Save(set("A=1"))
	wantError(t, err, ".env", "directory")
}

func TestEditsByHandShowAtTheNextLoad(t *testing.T) {
	a := openWith(t, "A=\n", "A=1\n")
	if first := a.load(); a.load() != first {
		t.Error("unchanged files were parsed again")
	}
	a.write(".env", "A=2\n")
	a.write(".env.example", "A=\nB=\n")
	if s := a.load(); s.Values["A"].Text != "2" || s.Schema.Field("B") == nil {
		t.Errorf("got %v", s.Values)
	}
}

func TestTheChoiceOfLoaderIsRemembered(t *testing.T) {
	a := openWith(t, "A=\n", "A='x'\n")
	if step := a.load().NextStep().String(); !strings.Contains(step, "docker compose up -d") {
		t.Errorf("the next step is %q", step)
	}
	must(t, a.ChooseLoaders([]string{"docker"}))
	if got := a.restart().value("A"); got != "'x'" {
		t.Errorf("docker reads %q", got)
	}
	wantError(t, a.ChooseLoaders([]string{"cobol"}), "cobol")

	a.options.Loaders = []string{"ruby"}
	flagged := a.restart()
	wantList(t, flagged.load().Loaders.Names(), "ruby")
	must(t, flagged.ChooseLoaders(nil))
	wantList(t, flagged.load().Loaders.Names(), "compose")
	wantList(t, a.load().Loaders.Names(), "compose")
}

func TestSymfonyLayout(t *testing.T) {
	const base = "# The mode.\nAPP_ENV=dev\nHOST=localhost\nTITLE=Shop\n# LOCALE=en\n"
	a := open(t, files{".env": base, "composer.json": symfonyManifest})
	a.save(set("APP_ENV=prod", "HOST=localhost", "TITLE:=${HOST}-shop"))
	if local := a.read(".env.local"); strings.Count(local, "\n") != 2 || !strings.HasPrefix(local, "APP_ENV=prod\n") || a.read(".env") != base {
		t.Fatalf(".env.local holds %q", local)
	}
	s := a.load()
	wantList(t, []string{s.Values["TITLE"].Text, s.PlaceOf("TITLE"), s.PlaceOf("HOST")}, "localhost-shop", ".env.local:2", ".env:3")
	if problems := s.Problems(); len(problems) > 0 || len(s.Upgrade().New) > 0 {
		t.Errorf("got %v and %v", problems, s.Upgrade())
	}

	review := a.save(set("APP_ENV", "HOST"))
	wantList(t, diff(review.Differences), "changed APP_ENV: prod > dev")
	wantList(t, skipped(review), "HOST")

	id := a.save(set("HOST=db")).Saved.HistoryID
	a.save(set("LOCALE=de"))
	a.save(edit.Edit{Undo: id})
	if local := a.read(".env.local"); strings.Contains(local, "\nHOST=") || a.value("LOCALE") != "de" {
		t.Errorf("after the undo .env.local holds %q", local)
	}
}

func TestDownloadOnly(t *testing.T) {
	a := open(t, files{".env.example": "TITLE=x\nAPI_KEY=\n", ".env": "API_KEY=stored\n"}, func(o *project.Options) {
		o.DownloadOnly, o.Environ = true, []string{"TITLE=other"}
	})
	must(t, a.ChooseLoaders([]string{"node"}))
	review, err := a.Review(set("TITLE=typed"))
	must(t, err)
	if got := review.After.File.String(); got != "TITLE=typed\nAPI_KEY=\n" {
		t.Errorf("the download is %q", got)
	}
	s := a.load()
	wantList(t, []string{s.Values["TITLE"].Text, s.Values["API_KEY"].Text, s.Loaders.Names()[0]}, "x", "", "node")
	_, err = a.Save(set("TITLE=typed"))
	wantError(t, err, "Download")
	wantError(t, a.Ignore(), "Download")
	must(t, a.ClearHistory())
	if len(a.history()) > 0 || len(s.Problems()) > 0 {
		t.Errorf("got %v and %v", a.history(), s.Problems())
	}
	wantList(t, namesIn(t, a.options.StateDir))
	a.wantEnv("API_KEY=stored\n")
}

func TestTranslatedTemplate(t *testing.T) {
	a := open(t, files{".env.example": "# The title.\nTITLE=x\n", ".env.example.zh-CN": "# 标题。\nTITLE=y\nOTHER=1\n"})
	s := a.load()
	chinese := a.Translated(s, "zh-CN")
	wantList(t, []string{chinese.Field("TITLE").Description, chinese.Field("TITLE").Default}, "标题。", "x")
	if a.Translated(s, "zh-CN") != chinese || a.Translated(s, "de") != s.Schema || a.Translated(s, "x/../.env") != s.Schema {
		t.Error("another schema than expected")
	}
	must(t, os.Remove(a.path(".env.example.zh-CN")))
	if a.Translated(s, "zh-CN") != s.Schema {
		t.Error("a deleted translation is still used")
	}
}
