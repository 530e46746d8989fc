package connection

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

// Encryption is when a connection turns to TLS.
type Encryption uint8

// From the least protection to the most.
const (
	Never Encryption = iota
	IfOffered
	Upgraded // after a greeting in the clear, and without fail
	FromStart
)

// Trust is how much of a certificate is checked.
type Trust uint8

// From the least checking to the most.
const (
	CheckNothing Trust = iota
	CheckIssuer
	CheckName
)

// Target is where a test connects, and with what.
type Target struct {
	Host                     string
	Port                     uint16 // 0 until the kind gives its default
	Encryption               Encryption
	Trust                    Trust
	User, Password, Database string
	URL                      url.URL // as typed, without credentials; zero if the host was given alone
	ServerName               string  // that the certificate must have; Host may be where Compose publishes it
	NamesAuthority           bool    // the settings have a certificate for this server, or name a file, which a test does not read
	Authority                string  // that certificate as PEM, where they have it
	MayTrustMore             bool    // they add to what the whole app trusts

	KeyHeader            string // carries an API's key; "" for a Bearer token
	CodeMayEncrypt       bool   // the client starts no TLS by itself, but apps often ask for it in code
	IgnoresSparePassword bool   // the client carries on if the server wants none
	Models               Models
	Bucket               Bucket

	Caveat message.Text           // said if the test passes
	Doubt  message.Text           // why passing would not show that the app connects
	Advice map[Cause]message.Text // said if it fails, by the cause

	hasRawAt     bool // the URL's login holds an "@" that is not encoded
	hasLoneLogin bool // it is one word, with no colon
}

func (t *Target) advise(text message.Text, causes ...Cause) {
	t.Advice = map[Cause]message.Text{}
	for _, cause := range causes {
		t.Advice[cause] = text
	}
}

// option is the first of these parameters that the URL has, in lower case.
func (t Target) option(names ...string) string {
	query := t.URL.Query()
	for _, name := range names {
		if value := query.Get(name); value != "" {
			return strings.ToLower(value)
		}
	}
	return ""
}

// Address is the host and the port.
func (t Target) Address() string { return net.JoinHostPort(t.Host, strconv.Itoa(int(t.Port))) }

// locate reads what all protocols share. A part that the URL has wins over a key of its own.
func locate(s settings) (Target, error) {
	t := Target{Trust: CheckName, User: s.value(roleUser), Password: s.value(rolePassword), Database: s.value(roleDatabase)}
	if s.skipsVerification() {
		t.Trust = CheckNothing
	}
	key, host, port := s.keys[roleHost], s.value(roleHost), s.value(rolePort)
	address := cmp.Or(fromGoDriver(s.value(roleURL)), s.defaultBase)
	if address != "" {
		key = s.placeKey()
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
	t.Host = strings.ToLower(strings.Trim(host, "[]"))
	t.readAuthority(s)
	switch {
	case strings.HasPrefix(host, "/") || strings.Contains(t.URL.Scheme, "unix") || strings.Contains(t.URL.Scheme, "socket"):
		return t, usesSocket(key)
	case strings.Contains(host, ","):
		return t, Fail(CauseUnsupported, message.New("{0} names several hosts, and this test takes only one.", key))
	case !isHost(t.Host):
		return t, message.New("{0} does not hold a host name or an IP address.", key)
	case port == "":
		return t, nil
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return t, message.New("The port for {0} is not a number from 1 to 65535.", key)
	}
	t.Port = uint16(number)
	return t, nil
}

func usesSocket(key string) error {
	return Fail(CauseUnsupported, message.New("{0} names a Unix socket, which this test does not use.", key))
}

// readURL takes the credentials and the database from a URL, and returns its host and port.
func (t *Target) readURL(key, address string) (string, error) {
	u, err := url.Parse(strings.TrimPrefix(address, "jdbc:"))
	isURL := err == nil && u.Scheme != "" && u.Opaque == ""
	if !isURL || splitsPassword(u) {
		return "", message.New("{0} is not a URL that this test can read. Characters such as / ? # and % in its password must be percent-encoded.", key)
	}
	password, hasPassword := u.User.Password()
	_, afterScheme, _ := strings.Cut(address, "://")
	authority := afterScheme[:strings.IndexAny(afterScheme+"/", "/?#")]
	t.hasRawAt, t.hasLoneLogin = strings.Count(authority, "@") > 1, u.User != nil && !hasPassword
	t.User, t.Password = cmp.Or(u.User.Username(), t.User), cmp.Or(password, t.Password)
	u.User = nil
	t.URL = *u
	if isWebScheme(u.Scheme) {
		return u.Host, nil
	}
	query := u.Query()
	t.User = cmp.Or(query.Get("user"), query.Get("username"), t.User)
	t.Password = cmp.Or(query.Get("password"), t.Password)
	t.Database = cmp.Or(query.Get("dbname"), query.Get("db"), strings.TrimPrefix(u.Path, "/"), t.Database)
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
