//go:build unix

package probe

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/testenv"
)

// startPostgres runs a server whose user "app" has the right secret, and returns its port and its certificate's file.
func startPostgres(t *testing.T, c certificate) (port int, certFile string) {
	t.Helper()
	initdb := testenv.Program(t, "initdb", "/usr/lib/postgresql/*/bin/initdb")
	dir, err := os.MkdirTemp("", "postgres") // t.TempDir is closed to the server's user
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	certFile, keyFile := writeFile(t, dir, "cert", c.certPEM), writeFile(t, dir, "key", c.keyPEM)
	password := writeFile(t, dir, "password", []byte(rightSecret))
	rules := writeFile(t, dir, "rules", []byte("host all app 127.0.0.1/32 scram-sha-256\n"))
	attributes := &syscall.SysProcAttr{}
	if os.Geteuid() == 0 { // PostgreSQL will not run as root
		const nobody = 65534
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		for _, path := range []string{dir, certFile, keyFile, password, rules} {
			if err := os.Chown(path, nobody, nobody); err != nil {
				t.Fatal(err)
			}
		}
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(initdb), name), append(args, "-D", "data")...)
		cmd.Dir, cmd.SysProcAttr, cmd.Env = dir, attributes, []string{"LC_ALL=C"}
		return cmd
	}
	if out, err := command("initdb", "--no-sync", "--auth=scram-sha-256", "--username=app", "--pwfile", password).CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	port = freePort(t)
	start(t, command("postgres", "-F", "-h", "127.0.0.1", "-p", fmt.Sprint(port), "-k", "", "--hba_file="+rules,
		"--ssl=on", "--ssl_cert_file="+certFile, "--ssl_key_file="+keyFile), "ready to accept connections")
	return port, certFile
}

func TestPostgres(t *testing.T) {
	c := newCertificate(t, time.Hour)
	port, certFile := startPostgres(t, c)
	ports := map[string]int{"pg": port, "noTLS": serve(t, answering("N"))}
	const url = "DATABASE_URL=postgres://app:RIGHT@server.test:{pg}/postgres"
	play(t, loopback(c.roots), ports, []scenario{
		{"url", url, "", "Signed in"},
		{"asyncpg", "DATABASE_URL=postgresql+asyncpg://app:RIGHT@server.test:{pg}/postgres?ssl=require", "", ""},
		{"credentials as parameters", "DATABASE_URL=jdbc:postgresql://server.test:{pg}/postgres?user=app&password=RIGHT", "", ""},
		{"keys", "DB_CONNECTION=pgsql; DB_HOST=server.test; DB_PORT={pg}; DB_USERNAME=app; DB_PASSWORD=RIGHT; DB_DATABASE=postgres", "", ""},
		{"unencrypted", url + "?sslmode=disable", "", ""},
		{"verified", url + "?sslmode=verify-full", "", ""},
		{"issuer alone", "DATABASE_URL=postgres://app:RIGHT@other.test:{pg}/postgres?sslmode=verify-ca", "", ""},
		{"another name", "DATABASE_URL=postgres://app:RIGHT@other.test:{pg}/postgres?sslmode=verify-full", connection.CauseCertificate, "another name"},
		{"no TLS", "DATABASE_URL=postgres://app:RIGHT@server.test:{noTLS}/postgres?sslmode=require", connection.CauseEncryption, "does not offer"},
		{"wrong password", "DATABASE_URL=postgres://app:WRONG@server.test:{pg}/postgres", connection.CauseCredentials, "refused the credentials"},
		{"user not let in", "DATABASE_URL=postgres://guest:RIGHT@server.test:{pg}/postgres", connection.CauseCredentials, "pg_hba.conf"},
		{"no such database", url + "2", connection.CauseDatabase, "no database of that name"},
	})

	t.Run("nothing comes from this machine", func(t *testing.T) {
		home := t.TempDir()
		t.Setenv("HOME", home)
		t.Setenv("PGPASSFILE", writeFile(t, home, ".pgpass", []byte("*:*:*:*:"+rightSecret+"\n")))
		t.Setenv("PGPASSWORD", rightSecret)
		t.Setenv("PGSERVICE", "absent")
		t.Setenv("PGOPTIONS", "-c no_such_setting=1")
		t.Setenv("PGSSLROOTCERT", certFile)
		play(t, loopback(newCertificate(t, time.Hour).roots), ports, []scenario{
			{"variables do not get in the way", url + "?service=absent", "", ""},
			{"password", "DATABASE_URL=postgres://app@server.test:{pg}/postgres?passfile=" + home + "/.pgpass", connection.CauseCredentials, "none is filled in"},
			{"certificate file", url + "?sslmode=verify-ca&sslrootcert=" + certFile, connection.CauseCertificate, "reads no certificate file"},
		})
		if os.Getenv("PGPASSWORD") != rightSecret {
			t.Error("the environment was not put back")
		}
	})
}
