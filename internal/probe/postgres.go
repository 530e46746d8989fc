package probe

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"

	"configui/internal/message"
)

// postgres signs in and leaves. It runs no query.
type postgres struct{}

func (postgres) title() string { return "PostgreSQL" }

func (postgres) aim(s settings) (target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	t.port = cmp.Or(t.port, 5432)
	t.user = cmp.Or(t.user, "postgres")
	query := t.url.Query()
	mode := cmp.Or(query.Get("sslmode"), query.Get("ssl"))
	for _, key := range s.security {
		mode = cmp.Or(mode, s.get(key))
	}
	switch mode = strings.ToLower(mode); {
	case mode == "disable" || isOff(mode):
		t.encryption = never
	case mode == "verify-full":
		t.encryption = upgraded
	case mode == "verify-ca", mode == "require" && query.Get("sslrootcert") != "":
		t.encryption, t.trust = upgraded, min(t.trust, checkIssuer)
	case mode == "require" || mode == "no-verify" || isOn(mode):
		t.encryption, t.trust = upgraded, checkNothing
	case mode == "" || mode == "prefer" || mode == "allow":
		t.encryption, t.trust = ifOffered, checkNothing
	default:
		return t, message.New("The SSL mode for {0} must be disable, allow, prefer, require, verify-ca or verify-full.", s.addressKey())
	}
	return t, t.expectScheme(kindPostgres, s)
}

func (postgres) try(ctx context.Context, n network, t target) (Result, error) {
	config, err := blankPostgresConfig()
	if err != nil {
		return Result{}, err
	}
	config.Host, config.Port = t.host, t.port
	config.User, config.Password, config.Database = t.user, t.password, t.database
	config.MaxProtocolMessageBodyLen = 1 << 16
	config.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{host}, nil }
	config.DialFunc = func(context.Context, string, string) (net.Conn, error) { return n.dial(ctx, t) }
	if t.encryption != never {
		config.TLSConfig = n.tlsConfig(t)
	}
	if t.encryption == ifOffered {
		config.Fallbacks = []*pgconn.FallbackConfig{{Host: t.host, Port: t.port}}
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return Result{}, postgresFailure(t, err)
	}
	_ = conn.Close(ctx)
	return passed(message.New("Signed in to PostgreSQL at {0}.", t.address())), nil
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

func postgresFailure(t target, err error) error {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok && t.encryption == upgraded && strings.Contains(err.Error(), "server refused TLS"): // pgconn has no type for it
		return noEncryption(t)
	case !ok:
		return err
	case refusal.Code == "28P01":
		return wrongCredentials(t)
	case refusal.Code == "28000":
		return fail(CauseCredentials, message.New("{0} does not let this user in from this machine.", t.address())).
			hinting(message.New("Check the user name, the SSL mode and the server's pg_hba.conf."))
	case refusal.Code == "3D000":
		return fail(CauseDatabase, message.New("{0} took the credentials, but has no database of that name.", t.address())).
			hinting(message.New("Check the name, or create the database."))
	case refusal.Code == "42501":
		return fail(CauseDatabase, message.New("{0} took the credentials, but this user may not use that database.", t.address()))
	case refusal.Code == "08P01" && strings.Contains(refusal.Message, "authentication failed"): // PgBouncer
		return wrongCredentials(t)
	}
	return notReady(t)
}
