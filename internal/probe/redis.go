package probe

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"configui/internal/connection"
	"configui/internal/message"
	"configui/internal/patterns"
)

// tryRedis signs in with AUTH, selects the database and sends PING. go-redis would sign in with HELLO,
// at which a server that has no password takes any.
func tryRedis(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	conn, err := n.open(ctx, t)
	if err != nil {
		return connection.Result{}, err
	}
	server := redisSession{conn, bufio.NewReader(conn)}
	result := passed(message.New("Redis at {0} answers.", t.Address()))
	switch {
	case t.User != "":
		err = server.ask("+OK", "AUTH", t.User, t.Password)
	case t.Password != "":
		err = server.ask("+OK", "AUTH", t.Password)
	}
	if refusal, ok := errors.AsType[redisRefusal](err); ok && refusal.wantsNoPassword() && t.IgnoresSparePassword {
		result.Hint, err = message.New("It has no password and lets anyone in. The app's client carries on all the same."), nil
	}
	if err == nil && strings.Trim(t.Database, "0") != "" {
		err = server.ask("+OK", "SELECT", t.Database)
	}
	if err == nil {
		err = server.ask("+PONG", "PING")
	}
	if refusal, ok := errors.AsType[redisRefusal](err); ok {
		err = refusal.explain(t)
	}
	return result, err
}

type redisSession struct {
	requests io.Writer
	replies  *bufio.Reader
}

// ask sends a command whose reply is one line.
func (s redisSession) ask(want string, words ...string) error {
	command := fmt.Appendf(nil, "*%d\r\n", len(words))
	for _, word := range words {
		command = fmt.Appendf(command, "$%d\r\n%s\r\n", len(word), word)
	}
	if _, err := s.requests.Write(command); err != nil {
		return err
	}
	line, _, err := s.replies.ReadLine()
	switch reply := string(line); {
	case err != nil || reply == want:
		return err
	case strings.HasPrefix(reply, "-"):
		return redisRefusal(reply)
	}
	return errors.New("not a reply of Redis")
}

// redisRefusal is an error reply.
type redisRefusal string

func (r redisRefusal) Error() string { return "Redis refused a command" }

func (r redisRefusal) says(phrases ...string) bool {
	return patterns.ContainsAny(string(r), phrases...)
}

func (r redisRefusal) wantsNoPassword() bool {
	return r.says("without any password configured", "no password is set")
}

func (r redisRefusal) explain(t connection.Target) *connection.Failure {
	switch {
	case r.says("-WRONGPASS", "-NOAUTH", "invalid password"):
		return wrongCredentials(t)
	case r.wantsNoPassword():
		return connection.Fail(connection.CauseCredentials, message.New("{0} is set up without a password, so it refuses the one that was sent.", t.Address())).
			Hinting(message.New("Empty the password here, or set one on the server."))
	case r.says("wrong number of arguments for 'auth'"):
		return connection.Fail(connection.CauseCredentials, message.New("{0} is older than Redis 6, and has no users.", t.Address())).
			Hinting(message.New("Empty the user name."))
	case r.says("-NOPERM"):
		return connection.Fail(connection.CauseUnsupported, message.New("{0} took the credentials, but does not let this user run the test's commands.", t.Address()))
	case r.says("-DENIED"):
		return connection.Fail(connection.CauseCredentials, message.New("{0} is in protected mode, and lets no other machine in until it has a password.", t.Address()))
	case r.says("DB index", "SELECT is not allowed"):
		return connection.Fail(connection.CauseDatabase, message.New("{0} has no database of that number.", t.Address()))
	}
	return notReady(t)
}
