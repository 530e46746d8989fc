package e2e

import (
	"encoding/json"
	"net/url"
	"os/exec"
	"testing"

	"configui/internal/envfile/realloader"
	"configui/internal/testenv"
)

// The stack is an app with a bundled database, as its repository would ship it.
const stackTemplate = `# ----- App -----
# The public URL of the app.
APP_URL=http://localhost:3000
# Signs the session cookies. Make one with ` + "`openssl rand -hex 32`" + `.
SESSION_SECRET=changeme
# The key that came with your licence.
# @required @role=issued
LICENCE_KEY=

# ----- First sign-in -----
ADMIN_USER=admin
ADMIN_PASSWORD=changeme

# ----- Database -----
POSTGRES_PASSWORD=sample-pass
DATABASE_URL=postgres://shop:sample-pass@db:5432/shop

# ----- Sign in with GitHub -----
# @feature="Sign in with GitHub"
GITHUB_CLIENT_ID=your-client-id
# @feature="Sign in with GitHub"
GITHUB_CLIENT_SECRET=your-client-secret
`

const stackCompose = `services:
  app:
    image: shop
    env_file: .env
    ports: ["3000:3000"]
    environment:
      LICENCE_KEY: ${LICENCE_KEY:?}
  db:
    image: postgres:17
    environment:
      POSTGRES_USER: shop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
`

const (
	stackAddress = "https://corner-shop.net" // only ever typed and compared
	stackLicence = "lic-77$#x"
)

func newStack(t testing.TB) *project {
	t.Helper()
	p := newProject(t, stackTemplate)
	p.write("compose.yaml", stackCompose)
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
