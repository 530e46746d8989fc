package probe

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"

	"configui/internal/connection"
	"configui/internal/message"
)

func wrongCredentials(t connection.Target) *connection.Failure {
	if t.Password == "" {
		return connection.Fail(connection.CauseCredentials, message.New("{0} wants a password or key, and none is filled in.", t.Address()))
	}
	return connection.Fail(connection.CauseCredentials, message.New("{0} refused the credentials.", t.Address())).
		Hinting(message.New("Check the user name and the password or key."))
}

func noEncryption(address string) *connection.Failure {
	return connection.Fail(connection.CauseEncryption, message.New("{0} does not offer the encryption (TLS) that the settings ask for.", address)).
		Hinting(message.New("Check that the port and the encryption setting belong together."))
}

func notReady(t connection.Target) *connection.Failure {
	return connection.Fail(connection.CauseServer, message.New("{0} answered, but cannot serve requests now.", t.Address())).
		Hinting(message.New("It may be starting or overloaded. Try again, and look at its log."))
}

// explain puts into plain words the errors that all protocols share.
func explain(ctx context.Context, t connection.Test, err error) *connection.Failure {
	if known, ok := errors.AsType[*connection.Failure](err); ok {
		return known
	}
	if text, ok := errors.AsType[message.Text](err); ok {
		return connection.Fail(connection.CauseSettings, text)
	}
	if invalid, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return badCertificate(t.Host, invalid.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return noEncryption(t.Host)
	}
	checkPort := message.New("Check that the port and the encryption setting belong together.")
	switch {
	case errors.Is(err, errTooLong):
		return connection.Fail(connection.CauseProtocol, message.New("{0} sent a longer reply than this test reads.", t.Host))
	case ctx.Err() != nil, errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, context.DeadlineExceeded):
		return connection.Fail(connection.CauseTimeout, message.New("{0} took the connection, but did not answer in time.", t.Host)).Hinting(checkPort)
	}
	return connection.Fail(connection.CauseProtocol, message.New("{0} took the connection, but does not answer as {1} would.", t.Host, t.Title)).Hinting(checkPort)
}

func badCertificate(address string, err error) *connection.Failure {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return connection.Fail(connection.CauseCertificate, message.New("The certificate of {0} is for another name.", address)).
			Hinting(message.New("Use the host name that the certificate was issued for."))
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return connection.Fail(connection.CauseCertificate, message.New("The certificate of {0} has expired or is not valid yet.", address)).
			Hinting(message.New("Renew the certificate, or check this machine's clock."))
	}
	return connection.Fail(connection.CauseCertificate, message.New("The certificate of {0} is not signed by an authority that this machine trusts.", address)).
		Hinting(message.New("This test reads no certificate file named in the settings, so an app that does may still connect."))
}
