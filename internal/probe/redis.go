package probe

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"configui/internal/message"
)

// redisServer signs in, selects the database and sends PING.
type redisServer struct{}

func (redisServer) title() string { return "Redis" }

func (redisServer) aim(s settings) (target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	t.port = cmp.Or(t.port, 6379)
	if t.url.Scheme == "tcp" || t.url.Scheme == "tls" { // PHP clients write these in the host
		t.url.Scheme = strings.NewReplacer("tcp", "redis", "tls", "rediss").Replace(t.url.Scheme)
	}
	choices := []string{t.url.Scheme}
	for _, key := range s.security {
		choices = append(choices, strings.ToLower(s.get(key)))
	}
	for _, choice := range choices {
		if isOn(choice) || choice == "rediss" || choice == "valkeys" || choice == "tls" || choice == "ssl" {
			t.encryption = fromStart
		}
	}
	if query := t.url.Query(); isOn(query.Get("skip_verify")) || isOff(strings.TrimPrefix(query.Get("ssl_cert_reqs"), "CERT_")) {
		t.trust = checkNothing
	}
	if err := t.expectScheme(kindRedis, s); err != nil {
		return t, err
	}
	if _, err := strconv.ParseUint(cmp.Or(t.database, "0"), 10, 31); err != nil {
		return t, message.New("The Redis database for {0} is not a number.", s.addressKey())
	}
	return t, nil
}

func (redisServer) try(ctx context.Context, n network, t target) (Result, error) {
	logging.Disable()
	database, _ := strconv.Atoi(t.database)
	conn, err := n.open(ctx, t)
	if err != nil {
		return Result{}, err
	}
	client := redis.NewClient(&redis.Options{
		Addr: t.address(), Username: t.user, Password: t.password, DB: database,
		Dialer: func(context.Context, string, string) (net.Conn, error) {
			return &shortReplies{Conn: &boundedConn{Conn: conn, left: 16 << 10}}, nil
		},
		Protocol: 2, PoolSize: 1, MaxRetries: -1, ReadTimeout: timeLimit, ContextTimeoutEnabled: true, DisableIdentity: true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled, EndpointType: maintnotifications.EndpointTypeNone},
	})
	defer client.Close()
	if err := client.Ping(ctx).Err(); err != nil {
		return Result{}, redisFailure(t, err)
	}
	return passed(message.New("Redis at {0} answers.", t.address())), nil
}

func redisFailure(t target, err error) error {
	if _, ok := errors.AsType[redis.Error](err); !ok {
		return err
	}
	switch words := err.Error(); {
	case redis.IsAuthError(err), strings.Contains(words, "invalid password"):
		return wrongCredentials(t)
	case strings.Contains(words, "without any password configured"), strings.Contains(words, "no password is set"):
		return fail(CauseCredentials, message.New("{0} is set up without a password, so it refuses the one that was sent.", t.address())).
			hinting(message.New("Empty the password here, or set one on the server."))
	case redis.IsPermissionError(err):
		return fail(CauseCredentials, message.New("{0} took the credentials, but does not let this user run the test's commands.", t.address()))
	case redis.HasErrorPrefix(err, "DENIED"):
		return fail(CauseCredentials, message.New("{0} is in protected mode, and lets no other machine in until it has a password.", t.address()))
	case strings.Contains(words, "DB index"), strings.Contains(words, "SELECT is not allowed"):
		return fail(CauseDatabase, message.New("{0} has no database of that number.", t.address()))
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
