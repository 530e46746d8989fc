//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"configui/internal/envfile/realloader"
	"configui/internal/testenv"
	"configui/internal/testenv/realserver"
)

// The sample password stands in keys, in URLs and in a fallback of Compose.
const (
	serversTemplate = `POSTGRES_USER=shop
POSTGRES_PASSWORD=changeme
DATABASE_URL=postgresql://shop:changeme@db:5432/shop

LEGACY_DB_HOST=legacy
LEGACY_DB_PORT=3306
LEGACY_DB_USER=archive
LEGACY_DB_PASSWORD=changeme
LEGACY_DB_NAME=archive
MARIADB_ROOT_PASSWORD=

REDIS_PASSWORD=changeme
REDIS_URL=redis://:changeme@cache:6379/2
`
	serversCompose = `services:
  app:
    image: shop/app
    env_file: .env
    environment:
      REPORTS_URL: postgres://${POSTGRES_USER}:${POSTGRES_PASSWORD:-changeme}@db/shop
  db:
    image: postgres:17
    environment:
      POSTGRES_USER: ${POSTGRES_USER}
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-changeme}
      POSTGRES_DB: shop
  legacy:
    image: mariadb:11
    environment:
      - MARIADB_USER=${LEGACY_DB_USER}
      - MARIADB_PASSWORD=${LEGACY_DB_PASSWORD}
      - MARIADB_DATABASE=${LEGACY_DB_NAME}
      - MARIADB_ROOT_PASSWORD=${MARIADB_ROOT_PASSWORD:?}
  cache:
    image: redis:7
    command: redis-server --requirepass ${REDIS_PASSWORD}
`
)

type container struct {
	Environment map[string]string
	Command     []string
}

// stack is a project whose databases really run, each set up as its image would be.
type stack struct {
	*project
	ports map[string]int // by service
}

// containers is what Docker Compose itself gives each service now.
func (s stack) containers() map[string]container {
	var config struct{ Services map[string]container }
	must(s.t, json.Unmarshal(realloader.ComposeConfig(s.t, s.dir), &config))
	return config.Services
}

func (s stack) startServers() {
	containers := s.containers()
	db, legacy := containers["db"].Environment, containers["legacy"].Environment
	s.ports["db"] = realserver.Postgres{User: db["POSTGRES_USER"], Password: db["POSTGRES_PASSWORD"], Database: db["POSTGRES_DB"]}.Start(s.t)
	s.ports["legacy"] = realserver.MariaDB{Setup: []string{
		fmt.Sprintf("GRANT ALL ON *.* TO root@'%%' IDENTIFIED BY '%s' WITH GRANT OPTION", legacy["MARIADB_ROOT_PASSWORD"]),
		fmt.Sprintf("ALTER USER root@localhost IDENTIFIED BY '%s'", legacy["MARIADB_ROOT_PASSWORD"]),
		"DROP USER IF EXISTS root@'127.0.0.1'",
		"CREATE DATABASE " + legacy["MARIADB_DATABASE"],
		fmt.Sprintf("GRANT ALL ON %s.* TO '%s'@'%%' IDENTIFIED BY '%s'", legacy["MARIADB_DATABASE"], legacy["MARIADB_USER"], legacy["MARIADB_PASSWORD"]),
	}}.Start(s.t)
	s.ports["cache"] = realserver.Redis(s.t, containers["cache"].Command[1:]...)
}

// run gives what a program printed, and whether it succeeded.
func (s stack) run(program string, args ...string) (string, bool) {
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.dir, s.environ
	output, err := cmd.CombinedOutput()
	return string(output), err == nil
}

func (s stack) want(output string, ok bool) {
	s.t.Helper()
	if !ok {
		s.t.Fatal(output)
	}
}

// onLoopback does what Docker's network would: it leads a service's name to its server. The login keeps its text.
func (s stack) onLoopback(address string) string {
	parsed, err := url.Parse(address)
	must(s.t, err)
	return strings.Replace(address, "@"+parsed.Host, fmt.Sprint("@127.0.0.1:", s.ports[parsed.Hostname()]), 1)
}

func (s stack) psql(address, statement string) (string, bool) {
	return s.run(testenv.Program(s.t, "psql"), "--no-psqlrc", "--no-password", "--command", statement, s.onLoopback(address))
}

func (s stack) mariadb(app map[string]string, user, password, statement string) (string, bool) {
	return s.run(testenv.Program(s.t, "mariadb"), "--no-defaults", "--host=127.0.0.1", fmt.Sprint("--port=", s.ports[app["LEGACY_DB_HOST"]]),
		"--user="+user, "--password="+password, "--execute", statement, app["LEGACY_DB_NAME"])
}

// signIns tries each server's own client with what the app gets, and lists those that get in.
func (s stack) signIns(app map[string]string) string {
	var in []string
	for _, key := range []string{"DATABASE_URL", "REPORTS_URL"} {
		if _, ok := s.psql(app[key], "SELECT 1"); ok {
			in = append(in, key)
		}
	}
	if _, ok := s.mariadb(app, app["LEGACY_DB_USER"], app["LEGACY_DB_PASSWORD"], "SELECT 1"); ok {
		in = append(in, "LEGACY_DB")
	}
	// redis-cli wants the default user spelt out.
	redisURL := strings.Replace(s.onLoopback(app["REDIS_URL"]), "//:", "//default:", 1)
	if output, _ := s.run(testenv.Program(s.t, "redis-cli"), "-u", redisURL, "PING"); strings.Contains(output, "PONG") {
		in = append(in, "REDIS_URL")
	}
	return strings.Join(in, " ")
}

func (s stack) wantSignIns(app map[string]string, want string) {
	s.t.Helper()
	if got := s.signIns(app); got != want {
		s.t.Fatalf("signed in with %q, want %q", got, want)
	}
}

// rotate makes a new password past the confirmation, and gives that confirmation's statement with the password in it.
func (s stack) rotate(key string) (statement string) {
	s.t.Helper()
	old := s.containers()["app"].Environment[key]
	refusal, saved := s.run(binary, "set", "--generate", key)
	statement = regexp.MustCompile(`ALTER USER [^;]*;`).FindString(strings.Join(strings.Fields(refusal), " "))
	if saved || statement == "" || strings.Contains(refusal, old) {
		s.t.Fatalf("saved: %v\n%s", saved, refusal)
	}
	s.want(s.run(binary, "set", "--generate", key, "--force"))
	return strings.ReplaceAll(statement, "the new password", s.containers()["app"].Environment[key])
}

func TestAFirstFileSignsInToRealServersAndSoDoesARotatedOne(t *testing.T) {
	const all = "DATABASE_URL REPORTS_URL LEGACY_DB REDIS_URL"
	s := stack{newProject(t, serversTemplate), map[string]int{}}
	s.write("compose.yaml", serversCompose)
	s.write(".env", strings.Replace(serversTemplate, "ROOT_PASSWORD=", "ROOT_PASSWORD=changeme", 1))
	samples := s.containers()["app"].Environment
	must(t, os.Remove(s.path(".env")))

	s.want(s.run(binary, "init"))
	s.startServers()
	first := s.containers()["app"].Environment
	s.wantSignIns(first, all)
	s.wantSignIns(samples, "")

	s.write("compose.override.yaml", fmt.Sprintf("services:\n  db: {ports: ['127.0.0.1:%d:5432']}\n  legacy: {ports: ['%d:3306']}\n  cache: {ports: ['%d:6379']}\n",
		s.ports["db"], s.ports["legacy"], s.ports["cache"]))
	if report, ok := s.run(binary, "check", "--strict", "--connect"); !ok || strings.Count(report, "\nok ") != 3 {
		t.Errorf("check --connect:\n%s", report)
	}

	// With another home, configui does not know that it made these passwords a moment ago.
	s.environ = append(s.environ, "HOME="+t.TempDir())
	forPostgres, forMariaDB, forRoot := s.rotate("POSTGRES_PASSWORD"), s.rotate("LEGACY_DB_PASSWORD"), s.rotate("MARIADB_ROOT_PASSWORD")
	rotated := s.containers()["app"].Environment
	s.wantSignIns(rotated, "REDIS_URL")
	s.want(s.psql(first["DATABASE_URL"], forPostgres))
	s.want(s.mariadb(first, "root", first["MARIADB_ROOT_PASSWORD"], forMariaDB+forRoot))
	s.wantSignIns(rotated, all)
	s.wantSignIns(first, "REDIS_URL")
	const rootPasswords = "SELECT CONCAT(COUNT(DISTINCT authentication_string), ' in use') FROM mysql.user WHERE user = 'root' AND host IN ('%', 'localhost')"
	if output, ok := s.mariadb(rotated, "root", rotated["MARIADB_ROOT_PASSWORD"], rootPasswords); !ok || !strings.Contains(output, "1 in use") {
		t.Errorf("root's passwords:\n%s", output)
	}
}
