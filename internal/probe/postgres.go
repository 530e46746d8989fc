package probe

import (
	"context"
	"errors"
	"net"
	"os"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"

	"configui/internal/connection"
	"configui/internal/message"
)

// tryPostgres signs in and leaves. It runs no query.
func tryPostgres(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	config, err := blankPostgresConfig()
	if err != nil {
		return connection.Result{}, err
	}
	config.Host, config.Port = t.Host, t.Port
	config.User, config.Password, config.Database = t.User, t.Password, t.Database
	config.MaxProtocolMessageBodyLen = 1 << 16
	config.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{host}, nil }
	config.DialFunc = func(context.Context, string, string) (net.Conn, error) { return n.dial(ctx, t) }
	if t.Encryption != connection.Never {
		config.TLSConfig = n.tlsConfig(t)
	}
	if t.Encryption == connection.IfOffered {
		config.Fallbacks = []*pgconn.FallbackConfig{{Host: t.Host, Port: t.Port}}
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && t.CodeMayEncrypt && isAboutAccess(refusal) {
		t.Encryption, t.CodeMayEncrypt = connection.IfOffered, false
		if _, err := tryPostgres(ctx, n, t); err != nil {
			return connection.Result{}, err
		}
		return connection.Result{}, connection.Fail(connection.CauseUnsupported, message.New("{0} takes the credentials, but only over TLS.", t.Address())).
			Hinting(message.New("node-postgres encrypts only if the address has sslmode=require, or the app's code asks for it."))
	}
	if err != nil {
		return connection.Result{}, postgresFailure(t, err)
	}
	_ = conn.Close(ctx)
	return passed(message.New("Signed in to PostgreSQL at {0}.", t.Address())), nil
}

// isAboutAccess is true of all refusals but those of a password or a database. Poolers each have their own for TLS.
func isAboutAccess(refusal *pgconn.PgError) bool {
	return refusal.Code != "28P01" && refusal.Code != "3D000"
}

var environmentLock sync.Mutex

// blankPostgresConfig is a configuration that owes nothing to this machine. pgconn accepts only one
// made by its parser, which always reads the PG* variables, and no setting overrides PGSERVICE.
// A stand-in user and password, and empty file names, keep it from the files in the home folder.
func blankPostgresConfig() (*pgconn.Config, error) {
	environmentLock.Lock()
	defer environmentLock.Unlock()
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(strings.ToUpper(name), "PG") {
			_ = os.Unsetenv(name)
			defer os.Setenv(name, value)
		}
	}
	return pgconn.ParseConfig("host=unset user=unset password=unset sslmode=disable sslrootcert='' sslcert='' sslkey=''")
}

func postgresFailure(t connection.Target, err error) error {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok && t.Encryption == connection.Upgraded && strings.Contains(err.Error(), "server refused TLS"): // pgconn has no type for it
		return noEncryption(t.Address())
	case !ok:
		return err
	case refusal.Code == "28P01":
		return wrongCredentials(t)
	case refusal.Code == "28000":
		return connection.Fail(connection.CauseCredentials, message.New("{0} does not let this user in from this machine.", t.Address())).
			Hinting(message.New("Check the user name, the SSL mode and the server's pg_hba.conf."))
	case refusal.Code == "3D000":
		return noSuchDatabase(t)
	case refusal.Code == "42501":
		return databaseDenied(t)
	case refusal.Code == "08P01" && strings.Contains(refusal.Message, "authentication failed"): // PgBouncer
		return wrongCredentials(t)
	}
	return notReady(t)
}
