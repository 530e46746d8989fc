package store

import (
	"os"
	"os/exec"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
	"configui/internal/testenv"
)

func (a *app) git(args ...string) {
	a.t.Helper()
	git := exec.Command(testenv.Program(a.t, "git"), args...)
	git.Dir = a.options.Dir
	if output, err := git.CombinedOutput(); err != nil {
		a.t.Fatalf("git %v: %v: %s", args, err, output)
	}
}

func openInRepository(t *testing.T) *app {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	a := open(t, files{"api/.env.example": "TITLE=\nAPI_KEY=sample\n", "api/.env": "TITLE=x\n"}, func(o *project.Options) { o.Example = "api/.env.example" })
	a.git("init", "--quiet")
	return a
}

func TestASecretGoesIntoATrackedFileOnlyAfterConfirming(t *testing.T) {
	a := openInRepository(t)
	a.save(set("API_KEY=first"))
	a.git("add", ".")
	t.Setenv("GIT_INDEX_FILE", a.path("another-index"))

	a.wantObjection(set("API_KEY=second"), "API_KEY", edit.Unconfirmed, "Git tracks")
	a.wantObjection(set("TITLE=postgres://app:pw@db"), "TITLE", edit.Unconfirmed, "Git tracks")
	if review, err := a.Try(set("API_KEY=second")); err != nil || len(review.Objections) > 0 {
		t.Errorf("Try asked git: %v, %v", review, err)
	}
	for _, harmless := range []string{"TITLE=y", "API_KEY=", "API_KEY=sample", "API_KEY"} {
		a.save(set(harmless))
	}
	a.save(forced(set("API_KEY=second")))
	if c := a.Conditions(); !c.Tracked || c.Unignored || !c.ReadOnly.IsZero() {
		t.Errorf("got %+v", c)
	}
}

func TestWhenGitCannotTell(t *testing.T) {
	a := openInRepository(t)
	a.write(".git/index", "damaged")
	a.wantObjection(set("API_KEY=first"), "API_KEY", edit.Unconfirmed, "would not say")
	t.Setenv("PATH", t.TempDir())
	wantNote(t, a.save(set("API_KEY=first")), "not installed")
}

func TestIgnore(t *testing.T) {
	a := openInRepository(t)
	a.write("api/.gitignore", "build\r\ndist")
	if !a.Conditions().Unignored {
		t.Fatal("no offer to ignore the file")
	}
	must(t, a.Ignore())
	must(t, a.Ignore())
	wantList(t, []string{a.read("api/.gitignore")}, "build\r\ndist\r\n/.env\r\n")
	if a.Conditions().Unignored || openWith(t, "", "").Conditions().Unignored {
		t.Error("an offer to ignore a file that is ignored, or in no repository")
	}
}

func TestGitRunsNothingFromTheRepositorysConfiguration(t *testing.T) {
	a := openInRepository(t)
	a.git("add", "api/.env.example")
	a.git("config", "core.fsmonitor", "echo > ran;")
	a.Conditions()
	a.save(set("API_KEY=first"))
	wantList(t, namesIn(t, a.options.Dir), ".git", "api")

	a.git("ls-files")
	wantList(t, namesIn(t, a.options.Dir), ".git", "api", "ran") // so the trap was real
}
