package probe

import (
	"context"
	"errors"
	"net"
	"net/smtp"
	"net/textproto"

	"configui/internal/connection"
	"configui/internal/message"
)

// tryMail greets, encrypts and signs in. It sends no mail.
func tryMail(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	conn, err := n.open(ctx, t)
	if err != nil {
		return connection.Result{}, err
	}
	client, err := smtp.NewClient(conn, t.Host)
	if err == nil {
		err = client.Hello("localhost")
	}
	if err != nil {
		return connection.Result{}, mailFailure(t, err)
	}
	defer client.Quit() //nolint:errcheck // the verdict is in by then
	offersTLS, _ := client.Extension("STARTTLS")
	if t.Encryption == connection.Upgraded && !offersTLS {
		return connection.Result{}, noEncryption(t.Address())
	}
	if offersTLS && (t.Encryption == connection.Upgraded || t.Encryption == connection.IfOffered) {
		if err := client.StartTLS(n.tlsConfig(t)); err != nil {
			return connection.Result{}, mailFailure(t, err)
		}
	}
	if t.User == "" {
		return passed(message.New("The mail server at {0} answers. With no user name, signing in was not tried.", t.Address())), nil
	}
	peer, _ := conn.RemoteAddr().(*net.TCPAddr)
	if err := signInToMail(client, t, peer.IP.IsLoopback()); err != nil {
		return connection.Result{}, mailFailure(t, err)
	}
	return passed(message.New("Signed in to the mail server at {0}. No mail was sent.", t.Address())), nil
}

func mailFailure(t connection.Target, err error) error {
	reply, ok := errors.AsType[*textproto.Error](err)
	switch {
	case !ok:
		return err
	case reply.Code == 530 || reply.Code == 538:
		return needsEncryption(t)
	case reply.Code == 534 || reply.Code == 535:
		return wrongCredentials(t)
	case reply.Code >= 500:
		return connection.Fail(connection.CauseServer, message.New("{0} turned the test away with code {1}.", t.Address(), reply.Code))
	}
	return notReady(t)
}
