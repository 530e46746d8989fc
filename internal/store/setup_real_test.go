//go:build unix

package store

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/envfile/realloader"
	"configui/internal/testenv"
	"configui/internal/testenv/realserver"
)

// threeServers passes each password on in another way: a fallback, an env file and a command line.
var threeServers = files{
	".env.example": "DB_PASS=notes\nDATABASE_URL=\n\nMARIADB_USER=shop\nMARIADB_PASSWORD=secret\nSHOP_DB_HOST=shop\nSHOP_DB_USER=shop\nSHOP_DB_PASSWORD=secret\n\n" +
		"# CACHE_PASSWORD=changeme\nCACHE_URL=redis://default:changeme@cache:6379\n",
	"compose.yaml": `services:
  app:
    image: example/app
    env_file: .env
    environment:
      DATABASE_URL: ${DATABASE_URL:-postgres://postgres:notes@db/postgres}
  db:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${DB_PASS:-notes}
  shop:
    image: mariadb:11
    env_file: .env
  cache:
    image: redis:7
    command: redis-server --requirepass ${CACHE_PASSWORD:-changeme}
`,
}

type startedWith struct {
	Environment map[string]string
	Command     []string
}

func (a *app) containers() map[string]startedWith {
	var config struct{ Services map[string]startedWith }
	must(a.t, json.Unmarshal(realloader.ComposeConfig(a.t, a.options.Dir), &config))
	return config.Services
}

func onLoopback(t *testing.T, address string, port int) string {
	u, err := url.Parse(address)
	must(t, err)
	u.Host = fmt.Sprint("127.0.0.1:", port)
	return u.String()
}

func TestRealServersLetTheAppInAfterSetupAndRotation(t *testing.T) {
	a := open(t, threeServers)
	a.save(edit.Edit{Init: true, Setup: true})
	got := a.containers()
	if published := regexp.MustCompile(`notes|secret|changeme`).FindString(fmt.Sprint(got)); published != "" {
		t.Fatalf("a container still gets %q", published)
	}
	shop := got["shop"].Environment
	postgres := realserver.Postgres{User: "postgres", Password: got["db"].Environment["POSTGRES_PASSWORD"], Database: "postgres"}.Start(t)
	mariadb := realserver.MariaDB{Setup: []string{fmt.Sprintf("CREATE USER '%s'@'%%' IDENTIFIED BY '%s'", shop["MARIADB_USER"], shop["MARIADB_PASSWORD"]),
		"GRANT CREATE USER ON *.* TO 'shop'@'%'"}}.Start(t)
	redis := realserver.Redis(t, got["cache"].Command[1:]...)

	run := func(program string, args ...string) (string, error) {
		out, err := exec.CommandContext(t.Context(), testenv.Program(t, program, filepath.Join("/usr/lib/postgresql/*/bin", program)), args...).CombinedOutput()
		return string(out), err
	}
	clients := map[string]func(app map[string]string, sql string) (string, error){
		"DB_PASS": func(app map[string]string, sql string) (string, error) {
			return run("psql", "-w", onLoopback(t, app["DATABASE_URL"], postgres), "-c", sql)
		},
		"MARIADB_PASSWORD": func(app map[string]string, sql string) (string, error) {
			return run("mariadb", "--no-defaults", "--skip-ssl", "-h127.0.0.1", fmt.Sprint("-P", mariadb), "-u"+app["SHOP_DB_USER"], "-p"+app["SHOP_DB_PASSWORD"], "-e", sql)
		},
	}
	first := got["app"].Environment
	if out, _ := run("redis-cli", "-u", onLoopback(t, first["CACHE_URL"], redis), "ping"); !strings.Contains(out, "PONG") {
		t.Errorf("Redis says %s", out)
	}
	for key, query := range clients {
		rotation := edit.Edit{Changes: []edit.Change{{Key: key, Generate: true}}}
		a.forgetWhatWasJustMade()
		_, statement, _ := strings.Cut(a.wantObjection(rotation, key, edit.Unconfirmed, "ALTER USER").Objections[0].Message.String(), "run: ")
		a.save(forced(rotation))
		rotated := a.containers()["app"].Environment
		if _, err := query(rotated, "SELECT 1"); err == nil {
			t.Errorf("%s: the server takes the new password before it is told", key)
		}
		if out, err := query(first, strings.Replace(statement, "the new password", a.value(key), 1)); err != nil {
			t.Fatalf("%s: with the first password: %s", key, out)
		}
		if out, err := query(rotated, "SELECT 1"); err != nil {
			t.Errorf("%s: with the new password: %s", key, out)
		}
	}
}

// forgetWhatWasJustMade has the next edit take the secrets for ones that are in use.
func (a *app) forgetWhatWasJustMade() {
	a.options.StateDir = a.t.TempDir()
	*a = *a.restart()
}
