package e2e

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"testing"

	"configui/internal/envfile/realloader"
	"configui/internal/testenv"
)

const (
	stackAddress = "https://corner-shop.net" // only ever typed and compared
	stackLicence = "lic-77$#x"
)

// newStack is a fresh clone of the example with a bundled database.
func newStack(t testing.TB) *project {
	t.Helper()
	p := newProject(t, example(t, "shop"))
	compose, err := os.ReadFile("../examples/shop/compose.yaml")
	must(t, err)
	p.write("compose.yaml", string(compose))
	p.write(".gitignore", ".env\n")
	p.commit()
	return p
}

func (p *project) commit() {
	p.t.Helper()
	for _, args := range [][]string{{"init", "--quiet"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--quiet", "--message", "Start"}} {
		git := exec.Command(testenv.Program(p.t, "git"), args...)
		git.Dir, git.Env = p.dir, p.environ
		must(p.t, git.Run())
	}
}

// wantWorkingStack has Docker Compose read the project, and gives what the app's container gets.
func (p *project) wantWorkingStack(t *testing.T) map[string]string {
	t.Helper()
	var config struct {
		Services map[string]struct{ Environment map[string]string }
	}
	must(t, json.Unmarshal(realloader.ComposeConfig(t, p.dir), &config))
	app, password := config.Services["app"].Environment, config.Services["db"].Environment["POSTGRES_PASSWORD"]
	database, err := url.Parse(app["DATABASE_URL"])
	must(t, err)
	inURL, _ := database.User.Password()
	wantEqual(t, "the password in DATABASE_URL", inURL, password)
	wantEqual(t, "APP_URL", app["APP_URL"], stackAddress)
	wantEqual(t, "LICENCE_KEY", app["LICENCE_KEY"], stackLicence)
	for _, made := range []string{password, app["SESSION_SECRET"], app["ADMIN_PASSWORD"]} {
		if len(made) < 16 {
			t.Errorf("%q was not made up", made)
		}
	}
	return app
}
