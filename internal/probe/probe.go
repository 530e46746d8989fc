// Package probe tests whether the servers that a configuration names accept it. A test uses the
// values that it is given and nothing from this machine's environment or password files.
package probe

import (
	"context"
	"time"

	"configui/internal/message"
)

const timeLimit = 10 * time.Second

// Test is one connection that can be tried.
type Test struct {
	ID    string   // stable while values change
	Title string   // "PostgreSQL"
	Keys  []string // the first is the row that gets the button
	Host  string   // "db:5432", or "" while unknown
	Blank bool     // not filled in yet, and so not in use

	obstacle error // why Host is unknown
	protocol protocol
	target   target
	source   *source
}

// Result is how a test went. It holds no secret and none of the server's own words, model names aside.
type Result struct {
	OK            bool
	Cause         Cause // of a failure
	Message, Hint message.Text
	ModelKey      string   // the key that Models are choices for
	Models        []string // sorted
}

// protocol is one kind of server.
type protocol interface {
	title() string
	// aim works out where to connect and how, without I/O. A message.Text says what is wrong with the settings.
	aim(s settings) (target, error)
	// try connects. It returns a *failure for what only it can explain, and other errors as they come.
	try(ctx context.Context, n network, t target) (Result, error)
}

// The kinds of test, spelt as a template declares them.
const (
	kindPostgres = "postgres"
	kindRedis    = "redis"
	kindSMTP     = "smtp"
	kindHTTP     = "http"
	kindOpenAI   = "openai"
)

func protocolOf(kind string) protocol {
	switch kind {
	case kindPostgres:
		return postgres{}
	case kindRedis:
		return redisServer{}
	case kindSMTP:
		return mailServer{}
	case kindHTTP:
		return webServer{}
	case kindOpenAI:
		return openAI{}
	}
	return nil
}

// Run tries the connection, for ten seconds at most.
func (t Test) Run(ctx context.Context) Result { return t.run(ctx, systemNetwork()) }

func (t Test) run(ctx context.Context, n network) Result {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	result, err := Result{}, t.obstacle
	if err == nil {
		result, err = t.protocol.try(ctx, n, t.target)
	}
	if err != nil {
		f := t.explain(ctx, err)
		result.OK, result.Cause, result.Message, result.Hint = false, f.cause, f.message, f.hint
	}
	return result
}

func passed(text message.Text) Result { return Result{OK: true, Message: text} }
