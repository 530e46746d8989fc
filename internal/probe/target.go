package probe

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"configui/internal/message"
)

// encryption is when a connection turns to TLS.
type encryption uint8

const (
	never encryption = iota
	ifOffered
	upgraded // after a greeting in the clear, and without fail
	fromStart
)

// trust is how much of a certificate is checked.
type trust uint8

const (
	checkNothing trust = iota
	checkIssuer
	checkName
)

// target is where a test connects, and with what.
type target struct {
	host                     string
	port                     uint16 // 0 until the protocol gives its default
	encryption               encryption
	trust                    trust
	user, password, database string
	url                      url.URL // as typed, without credentials; zero if the host was given alone
	models                   models
}

func (t target) address() string { return net.JoinHostPort(t.host, strconv.Itoa(int(t.port))) }

// locate reads what all protocols share. A part that the URL has wins over a key of its own.
func locate(s settings) (target, error) {
	t := target{trust: checkName, user: s.value(roleUser), password: s.value(rolePassword), database: s.value(roleDatabase)}
	if s.skipsVerification() {
		t.trust = checkNothing
	}
	key, host, port := s.keys[roleHost], s.value(roleHost), s.value(rolePort)
	address := cmp.Or(s.value(roleURL), s.defaultBase)
	if address != "" {
		key = s.addressKey()
	} else if strings.Contains(host, "://") {
		address = host
	}
	if address != "" {
		var err error
		if host, err = t.readURL(key, address); err != nil {
			return t, err
		}
	}
	if name, ownPort, err := net.SplitHostPort(host); err == nil {
		host, port = name, cmp.Or(ownPort, port)
	}
	t.host = strings.ToLower(strings.Trim(host, "[]"))
	switch {
	case strings.HasPrefix(host, "/") || strings.Contains(t.url.Scheme, "unix") || strings.Contains(t.url.Scheme, "socket"):
		return t, fail(CauseUnsupported, message.New("{0} names a Unix socket, which this test does not use.", key))
	case strings.Contains(host, ","):
		return t, fail(CauseUnsupported, message.New("{0} names several hosts, and this test takes only one.", key))
	case !isHost(t.host):
		return t, message.New("{0} does not hold a host name or an IP address.", key)
	case port == "":
		return t, nil
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return t, message.New("The port for {0} is not a number from 1 to 65535.", key)
	}
	t.port = uint16(number)
	return t, nil
}

// readURL takes the credentials and the database from a URL, and returns its host and port.
func (t *target) readURL(key, address string) (string, error) {
	u, err := url.Parse(strings.TrimPrefix(address, "jdbc:"))
	if err != nil || u.Scheme == "" || u.Opaque != "" || splitsPassword(u) {
		return "", message.New("{0} is not a URL that this test can read. Characters such as / ? # and % in its password must be percent-encoded.", key)
	}
	password, _ := u.User.Password()
	t.user, t.password = cmp.Or(u.User.Username(), t.user), cmp.Or(password, t.password)
	u.User = nil
	t.url = *u
	if isWebScheme(u.Scheme) {
		return u.Host, nil
	}
	query := u.Query()
	t.user = cmp.Or(query.Get("user"), query.Get("username"), t.user)
	t.password = cmp.Or(query.Get("password"), t.password)
	t.database = cmp.Or(query.Get("dbname"), query.Get("db"), strings.TrimPrefix(u.Path, "/"), t.database)
	host, port := cmp.Or(query.Get("host"), u.Hostname()), cmp.Or(query.Get("port"), u.Port())
	if host == "" || strings.Contains(u.Host, ",") {
		return cmp.Or(u.Host, "/"), nil // with no host, clients use a socket
	}
	return net.JoinHostPort(host, port), nil
}

// splitsPassword reports a URL in which an unescaped character ended the password early. Part of
// the password would pass for the host or port, and be shown and looked up.
func splitsPassword(u *url.URL) bool {
	if u.User == nil && u.Port() == "" && isWebScheme(u.Scheme) {
		return false
	}
	firstParameter, _, _ := strings.Cut(u.RawQuery, "=")
	return strings.Contains(u.EscapedPath()+firstParameter+u.Fragment, "@")
}

func isWebScheme(scheme string) bool { return scheme == "http" || scheme == "https" }

func isHost(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	return host != "" && len(host) <= 253 && !strings.ContainsFunc(host, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	})
}

// expectScheme refuses a URL that is meant for another kind of server.
func (t target) expectScheme(kind string, s settings) error {
	if t.url.Scheme == "" || kindOfScheme(t.url.Scheme) == kind {
		return nil
	}
	return fail(CauseUnsupported, message.New("{0} is not an address for {1}.", s.addressKey(), protocolOf(kind).title()))
}

// kindOfScheme knows the spellings of SQLAlchemy, Doctrine, Celery and the like. Web addresses are all kindHTTP.
func kindOfScheme(scheme string) string {
	base, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(scheme), "jdbc:"), "+")
	switch base {
	case "postgres", "postgresql", "pgsql", "pdo-pgsql", "postgis":
		return kindPostgres
	case "redis", "rediss", "valkey", "valkeys":
		return kindRedis
	case "smtp", "smtps":
		return kindSMTP
	case "http", "https":
		return kindHTTP
	}
	return ""
}
