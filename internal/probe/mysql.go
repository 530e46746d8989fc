package probe

import (
	"context"
	"errors"
	"net"

	"github.com/go-sql-driver/mysql"

	"configui/internal/connection"
	"configui/internal/message"
)

// tryMySQL signs in to the database and leaves. It runs no query.
func tryMySQL(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	config := mysql.NewConfig()
	config.Net, config.Addr = "tcp", t.Address()
	config.User, config.Passwd, config.DBName = t.User, t.Password, t.Database
	config.Logger = &mysql.NopLogger{}
	config.DialFunc = func(context.Context, string, string) (net.Conn, error) { return n.dial(ctx, t) }
	if t.Encryption != connection.Never {
		config.TLS, config.AllowFallbackToPlaintext = n.tlsConfig(t), t.Encryption == connection.IfOffered
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return connection.Result{}, err
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return connection.Result{}, mysqlFailure(t, err)
	}
	_ = conn.Close()
	return passed(message.New("Signed in to MySQL or MariaDB at {0}.", t.Address())), nil
}

// The numbers of the servers' errors.
const (
	mysqlDatabaseDenied    = 1044
	mysqlAccessDenied      = 1045
	mysqlUnknownDatabase   = 1049
	mysqlHostNotAllowed    = 1130
	mysqlSocketOnly        = 1698
	mysqlMustChange        = 1820
	mysqlPasswordExpired   = 1862
	mysqlAccountLocked     = 3118
	mysqlNeedsTLS          = 3159
	mariaDBAccountIsLocked = 4151
)

func mysqlFailure(t connection.Target, err error) error {
	switch {
	case errors.Is(err, mysql.ErrNoTLS):
		return noEncryption(t.Address())
	case errors.Is(err, mysql.ErrUnknownPlugin), errors.Is(err, mysql.ErrCleartextPassword), errors.Is(err, mysql.ErrOldPassword):
		return connection.Fail(connection.CauseUnsupported, message.New("{0} wants a way of signing in that this test does not use.", t.Address()))
	}
	refusal, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return err
	}
	switch refusal.Number {
	case mysqlAccessDenied, mysqlSocketOnly:
		failure := wrongCredentials(t)
		if t.Encryption == connection.Never { // MariaDB has no other error for it
			failure.Hint = connection.Both(failure.Hint, message.New("The server or the user may also require TLS."))
		}
		return failure
	case mysqlHostNotAllowed:
		return connection.Fail(connection.CauseCredentials, message.New("{0} does not let this user in from this machine.", t.Address()))
	case mysqlMustChange, mysqlPasswordExpired, mysqlAccountLocked, mariaDBAccountIsLocked:
		return connection.Fail(connection.CauseCredentials, message.New("{0} says that the account is locked, or its password has expired.", t.Address()))
	case mysqlNeedsTLS:
		return connection.Fail(connection.CauseEncryption, message.New("{0} lets nobody sign in without encryption.", t.Address())).
			Hinting(message.New("Switch on TLS in the settings."))
	case mysqlUnknownDatabase:
		return noSuchDatabase(t)
	case mysqlDatabaseDenied:
		return databaseDenied(t).Hinting(message.New("Check the name: the server says the same of a database that does not exist."))
	}
	return notReady(t)
}
