// Package probe tests whether the servers that a configuration names accept it. A test uses the
// values that it is given and nothing from this machine's environment or password files.
package probe

import (
	"context"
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
	result, err := n.try(ctx, test)
	if err != nil {
		f := explain(ctx, test, err)
		result.OK, result.Cause, result.Message, result.Hint = false, f.Cause, f.Message, f.Hint
	}
	return result
}

// try returns a *connection.Failure for what only one protocol can explain, and other errors as they come.
func (n network) try(ctx context.Context, test connection.Test) (connection.Result, error) {
	t, err := test.Target()
	if err != nil {
		return connection.Result{}, err
	}
	switch test.Kind {
	case connection.Postgres:
		return tryPostgres(ctx, n, t)
	case connection.Redis:
		return tryRedis(ctx, n, t)
	case connection.SMTP:
		return tryMail(ctx, n, t)
	case connection.OpenAI:
		return tryOpenAI(ctx, n, t)
	default:
		return tryHTTP(ctx, n, t)
	}
}

func passed(text message.Text) connection.Result { return connection.Result{OK: true, Message: text} }
