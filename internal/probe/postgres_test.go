//go:build unix

package probe

import (
	"os"
	"strings"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/testenv/realserver"
)

func TestPostgres(t *testing.T) {
	c := newCertificate(t, time.Hour)
	port := realserver.Postgres{User: "app", Password: rightSecret, Database: "postgres", Certificate: c.pem}.Start(t)
	certFile := writeFile(t, t.TempDir(), "cert", c.pem.Cert)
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
		{"the app goes by a file", url + "?sslmode=verify-full&sslrootcert=other.pem", connection.CauseUnsupported, "does not read"},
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
			{"an authority for the whole app", url + "?sslmode=verify-full; NODE_EXTRA_CA_CERTS=ca.pem", connection.CauseUnsupported, "reads no certificate file"},
			{"an authority in the settings", url + "?sslmode=verify-full; DATABASE_CA_CERT=" + authorityOf(c), "", "Signed in"},
			{"another authority", url + "?sslmode=verify-full; DATABASE_CA_CERT=" + authorityOf(newCertificate(t, time.Hour)), connection.CauseCertificate, "not signed"},
			{"certificate file", url + "?sslmode=verify-ca&sslrootcert=" + certFile, connection.CauseUnsupported, "reads no certificate file"},
		})
		if os.Getenv("PGPASSWORD") != rightSecret {
			t.Error("the environment was not put back")
		}
	})
}

func TestPostgresByTheAppsClient(t *testing.T) {
	c := newCertificate(t, time.Hour)
	ports := map[string]int{"pg": realserver.Postgres{User: "app", Password: "p@ss", Database: "shop", OnlyTLS: true, Certificate: c.pem}.Start(t)}
	const (
		raw = "://app:p@ss@server.test:{pg}/shop"
		url = "DATABASE_URL=postgres://app:p%40ss@server.test:{pg}/shop"
	)
	play(t, loopback(newCertificate(t, time.Hour).roots), ports, []scenario{
		{"SQLAlchemy splits at the first @", "uses sqlalchemy psycopg; DATABASE_URL=postgresql" + raw, connection.CauseSettings, "%40"},
		{"and is known by its scheme", "uses pg; DATABASE_URL=postgresql+asyncpg" + raw, connection.CauseSettings, "%40"},
		{"so does libpq", "DATABASE_URL=postgresql" + raw, connection.CauseSettings, "%40"},
		{"node-postgres splits at the last", "uses pg; DATABASE_URL=postgresql" + raw + "?sslmode=no-verify", "", "Signed in"},
		{"encoded", "uses sqlalchemy; " + url, "", "Signed in"},
		{"libpq requires any certificate", "uses psycopg; " + url + "?sslmode=require", "", "Signed in"},
		{"node-postgres verifies", "uses pg; " + url + "?sslmode=require", connection.CauseCertificate, "sslmode=no-verify"},
		{"where it prefers too", "uses pg; " + url + "?sslmode=prefer", connection.CauseCertificate, "node-postgres"},
		{"unless told not to", "uses pg; " + url + "?sslmode=no-verify", "", "Signed in"},
		{"or to follow libpq", "uses pg; " + url + "?sslmode=require&uselibpqcompat=true", "", "Signed in"},
		{"Prisma's own engine", "uses pg @prisma/client; " + url + "?sslmode=require", "", "Signed in"},
		{"Prisma through node-postgres", "uses @prisma/adapter-pg @prisma/client; " + url + "?sslmode=require", connection.CauseCertificate, ""},
		{"no mode for node-postgres", "uses pg; " + url, connection.CauseUnsupported, "only over TLS"},
		{"and a wrong password", "uses pg; DATABASE_URL=postgres://app:WRONG@server.test:{pg}/shop", connection.CauseCredentials, "refused"},
		{"two clients", "uses pg github.com/jackc/pgx/v5; " + url + "?sslmode=require", "", "If node-postgres reads"},
	})
	play(t, loopback(c.roots), ports, []scenario{{"a trusted certificate", "uses pg; " + url + "?sslmode=require", "", "Signed in"}})
}

// authorityOf gives a certificate on one line.
func authorityOf(c certificate) string { return strings.ReplaceAll(string(c.pem.Cert), "\n", `\n`) }
