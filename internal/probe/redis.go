package probe

import (
	"context"
	"errors"
	"net"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"configui/internal/connection"
	"configui/internal/message"
)

// tryRedis signs in, selects the database and sends PING.
func tryRedis(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	logging.Disable()
	database, _ := strconv.Atoi(t.Database)
	conn, err := n.open(ctx, t)
	if err != nil {
		return connection.Result{}, err
	}
	client := redis.NewClient(&redis.Options{
		Addr: t.Address(), Username: t.User, Password: t.Password, DB: database,
		Dialer: func(context.Context, string, string) (net.Conn, error) {
			return &shortReplies{Conn: &boundedConn{Conn: conn, left: 16 << 10}}, nil
		},
		Protocol: 2, PoolSize: 1, MaxRetries: -1, ReadTimeout: timeLimit, ContextTimeoutEnabled: true, DisableIdentity: true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled, EndpointType: maintnotifications.EndpointTypeNone},
	})
	defer client.Close()
	if err := client.Ping(ctx).Err(); err != nil {
		return connection.Result{}, redisFailure(t, err)
	}
	return passed(message.New("Redis at {0} answers.", t.Address())), nil
}

func redisFailure(t connection.Target, err error) error {
	if _, ok := errors.AsType[redis.Error](err); !ok {
		return err
	}
	switch words := err.Error(); {
	case redis.IsAuthError(err), strings.Contains(words, "invalid password"):
		return wrongCredentials(t)
	case strings.Contains(words, "without any password configured"), strings.Contains(words, "no password is set"):
		return connection.Fail(connection.CauseCredentials, message.New("{0} is set up without a password, so it refuses the one that was sent.", t.Address())).
			Hinting(message.New("Empty the password here, or set one on the server."))
	case redis.IsPermissionError(err):
		return connection.Fail(connection.CauseCredentials, message.New("{0} took the credentials, but does not let this user run the test's commands.", t.Address()))
	case redis.HasErrorPrefix(err, "DENIED"):
		return connection.Fail(connection.CauseCredentials, message.New("{0} is in protected mode, and lets no other machine in until it has a password.", t.Address()))
	case strings.Contains(words, "DB index"), strings.Contains(words, "SELECT is not allowed"):
		return connection.Fail(connection.CauseDatabase, message.New("{0} has no database of that number.", t.Address()))
	}
	return notReady(t)
}

// shortReplies fails on a reply that announces 1,000 bytes or items, because go-redis allocates
// what is announced before it reads any of it.
type shortReplies struct {
	net.Conn
	inLength bool
	digits   int
}

func (c *shortReplies) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	for _, b := range p[:n] {
		switch {
		case strings.IndexByte("$*%~>=!|", b) >= 0:
			c.inLength, c.digits = true, 0
		case b == '\n':
			c.inLength = false
		case c.inLength && b >= '0' && b <= '9':
			if c.digits++; c.digits > 3 {
				return 0, errTooLong
			}
		case b != '+':
			c.inLength = false
		}
	}
	return n, err
}
