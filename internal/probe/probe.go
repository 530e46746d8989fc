// Package probe tests whether the servers that a configuration names accept it. A test uses the
// values that it is given and nothing from this machine's environment or password files.
package probe

import (
	"context"
	"crypto/x509"
	"time"

	"configui/internal/connection"
	"configui/internal/message"
)

const timeLimit = 10 * time.Second

// Run tries the connection, for ten seconds at most.
func Run(ctx context.Context, test connection.Test) connection.Result {
	return systemNetwork().run(ctx, test)
}

func (n network) run(ctx context.Context, test connection.Test) connection.Result {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	var result connection.Result
	t, err := test.Target()
	if roots := x509.NewCertPool(); roots.AppendCertsFromPEM([]byte(t.Authority)) {
		n.roots = roots
	}
	if err == nil {
		result, err = n.try(ctx, test.Kind, t)
	}
	if err == nil {
		if !t.Doubt.IsZero() {
			result.OK, result.Cause = false, connection.CauseUnsupported
		}
		result.Hint = connection.Both(connection.Both(t.Doubt, result.Hint), t.Caveat)
		return result
	}
	f := explain(ctx, test.Title, t, err)
	result.OK, result.Cause, result.Message = false, f.Cause, f.Message
	result.Hint = connection.Both(connection.Both(result.Hint, f.Hint), t.Advice[f.Cause])
	return result
}

// try returns a *connection.Failure for what only one protocol can explain, and other errors as they come.
func (n network) try(ctx context.Context, kind connection.Kind, t connection.Target) (connection.Result, error) {
	switch kind {
	case connection.Postgres:
		return tryPostgres(ctx, n, t)
	case connection.MySQL:
		return tryMySQL(ctx, n, t)
	case connection.Redis:
		return tryRedis(ctx, n, t)
	case connection.SMTP:
		return tryMail(ctx, n, t)
	case connection.OpenAI:
		return tryModels(ctx, n, t)
	case connection.S3:
		return tryS3(ctx, n, t)
	default:
		return tryHTTP(ctx, n, t)
	}
}

func passed(text message.Text) connection.Result { return connection.Result{OK: true, Message: text} }
