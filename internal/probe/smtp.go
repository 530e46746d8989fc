package probe

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/smtp"
	"net/textproto"
	"slices"
	"strings"

	"configui/internal/message"
)

const implicitTLSPort = 465

// mailServer greets, encrypts and signs in. It sends no mail.
type mailServer struct{}

func (mailServer) title() string { return "SMTP" }

func (mailServer) aim(s settings) (target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	query := t.url.Query()
	_, variant, _ := strings.Cut(t.url.Scheme, "+")
	var choices []encryption
	choose := func(key, value string) {
		if choice, ok := mailEncryption(strings.ToUpper(key), strings.ToLower(value), t.port); ok {
			choices = append(choices, choice)
		}
	}
	choose("", cmp.Or(variant, t.url.Scheme))
	choose("", query.Get("encryption"))
	for _, key := range s.security {
		choose(key, s.get(key))
	}
	switch {
	case len(choices) > 0:
		t.encryption = slices.Max(choices)
	case t.port == implicitTLSPort:
		t.encryption = fromStart
	default:
		t.encryption = ifOffered
	}
	// An app that has switched TLS off does not mind the certificate.
	if len(choices) > 0 && t.encryption == ifOffered || isOff(query.Get("verify_peer")) {
		t.trust = checkNothing
	}
	switch t.encryption {
	case fromStart:
		t.port = cmp.Or(t.port, implicitTLSPort)
	case upgraded:
		t.port = cmp.Or(t.port, 587)
	default:
		t.port = cmp.Or(t.port, 25)
	}
	return t, t.expectScheme(kindSMTP, s)
}

// mailEncryption reads one of the many ways in which apps say it. "SSL" and "secure" mean TLS from the
// first byte; "TLS" means that on port 465 and STARTTLS elsewhere.
func mailEncryption(key, value string, port uint16) (choice encryption, chosen bool) {
	name := key[strings.LastIndex(strings.TrimSuffix(key, "_ENABLED"), "_")+1:]
	name = strings.ToLower(strings.TrimSuffix(name, "_ENABLED"))
	switch {
	case value == "none" || value == "plain" || value == "off" && !strings.HasSuffix(name, "tls"):
		return never, true
	case isOff(value):
		return ifOffered, strings.HasSuffix(name, "tls")
	case isOn(value):
		value = name
	}
	switch value {
	case "ssl", "smtps", "secure", "force_tls", "implicit":
		return fromStart, true
	case "tls", "encryption":
		if port == implicitTLSPort {
			return fromStart, true
		}
		return upgraded, true
	case "starttls":
		return upgraded, true
	}
	return never, false
}

func (mailServer) try(ctx context.Context, n network, t target) (Result, error) {
	conn, err := n.open(ctx, t)
	if err != nil {
		return Result{}, err
	}
	client, err := smtp.NewClient(conn, t.host)
	if err == nil {
		err = client.Hello("localhost")
	}
	if err != nil {
		return Result{}, mailFailure(t, err)
	}
	defer client.Quit() //nolint:errcheck // the verdict is in by then
	offersTLS, _ := client.Extension("STARTTLS")
	if t.encryption == upgraded && !offersTLS {
		return Result{}, noEncryption(t)
	}
	if offersTLS && (t.encryption == upgraded || t.encryption == ifOffered) {
		if err := client.StartTLS(n.tlsConfig(t)); err != nil {
			return Result{}, mailFailure(t, err)
		}
	}
	if t.user == "" {
		return passed(message.New("The mail server at {0} answers. With no user name, signing in was not tried.", t.address())), nil
	}
	peer, _ := conn.RemoteAddr().(*net.TCPAddr)
	if err := signInToMail(client, t, peer.IP.IsLoopback()); err != nil {
		return Result{}, mailFailure(t, err)
	}
	return passed(message.New("Signed in to the mail server at {0}. No mail was sent.", t.address())), nil
}

func mailFailure(t target, err error) error {
	reply, ok := errors.AsType[*textproto.Error](err)
	switch {
	case !ok:
		return err
	case reply.Code == 530 || reply.Code == 538:
		return needsEncryption(t)
	case reply.Code == 534 || reply.Code == 535:
		return wrongCredentials(t)
	case reply.Code >= 500:
		return fail(CauseServer, message.New("{0} turned the test away with code {1}.", t.address(), reply.Code))
	}
	return notReady(t)
}
