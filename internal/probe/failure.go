package probe

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"

	"configui/internal/message"
)

// Cause is the step at which a test failed.
type Cause string

// The causes, in the order in which a connection meets them.
const (
	CauseSettings    Cause = "settings"
	CauseUnsupported Cause = "unsupported" // the settings may be right, but cannot be tried
	CauseName        Cause = "name"
	CauseAddress     Cause = "address"
	CausePort        Cause = "port"
	CauseTimeout     Cause = "timeout"
	CauseEncryption  Cause = "encryption"
	CauseCertificate Cause = "certificate"
	CauseProtocol    Cause = "protocol"
	CauseCredentials Cause = "credentials"
	CauseDatabase    Cause = "database"
	CauseModel       Cause = "model"
	CauseServer      Cause = "server"
)

// failure is an error that is fit to show. No other error's words are ever shown, because
// libraries quote addresses, passwords and replies.
type failure struct {
	cause         Cause
	message, hint message.Text
}

func (f *failure) Error() string { return f.message.String() }

func fail(cause Cause, text message.Text) *failure { return &failure{cause: cause, message: text} }

func (f *failure) hinting(hint message.Text) *failure {
	f.hint = hint
	return f
}

func wrongCredentials(t target) *failure {
	if t.password == "" {
		return fail(CauseCredentials, message.New("{0} wants a password or key, and none is filled in.", t.address()))
	}
	return fail(CauseCredentials, message.New("{0} refused the credentials.", t.address())).
		hinting(message.New("Check the user name and the password or key."))
}

func noEncryption(t target) *failure {
	return fail(CauseEncryption, message.New("{0} does not offer the encryption (TLS) that the settings ask for.", t.address())).
		hinting(message.New("Check that the port and the encryption setting belong together."))
}

func notReady(t target) *failure {
	return fail(CauseServer, message.New("{0} answered, but cannot serve requests now.", t.address())).
		hinting(message.New("It may be starting or overloaded. Try again, and look at its log."))
}

// explain puts into plain words the errors that all protocols share.
func (t Test) explain(ctx context.Context, err error) *failure {
	if known, ok := errors.AsType[*failure](err); ok {
		return known
	}
	if text, ok := errors.AsType[message.Text](err); ok {
		return fail(CauseSettings, text)
	}
	if invalid, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return badCertificate(t.target, invalid.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return noEncryption(t.target)
	}
	checkPort := message.New("Check that the port and the encryption setting belong together.")
	switch {
	case errors.Is(err, errTooLong):
		return fail(CauseProtocol, message.New("{0} sent a longer reply than this test reads.", t.Host))
	case ctx.Err() != nil, errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, context.DeadlineExceeded):
		return fail(CauseTimeout, message.New("{0} took the connection, but did not answer in time.", t.Host)).hinting(checkPort)
	}
	return fail(CauseProtocol, message.New("{0} took the connection, but does not answer as {1} would.", t.Host, t.Title)).hinting(checkPort)
}

func badCertificate(t target, err error) *failure {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return fail(CauseCertificate, message.New("The certificate of {0} is for another name.", t.address())).
			hinting(message.New("Use the host name that the certificate was issued for."))
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return fail(CauseCertificate, message.New("The certificate of {0} has expired or is not valid yet.", t.address())).
			hinting(message.New("Renew the certificate, or check this machine's clock."))
	}
	return fail(CauseCertificate, message.New("The certificate of {0} is not signed by an authority that this machine trusts.", t.address())).
		hinting(message.New("This test reads no certificate file named in the settings, so an app that does may still connect."))
}
