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

func noSuchDatabase(t connection.Target) *connection.Failure {
	return connection.Fail(connection.CauseDatabase, message.New("{0} took the credentials, but has no database of that name.", t.Address())).
		Hinting(message.New("Check the name, or create the database."))
}

func databaseDenied(t connection.Target) *connection.Failure {
	return connection.Fail(connection.CauseDatabase, message.New("{0} took the credentials, but this user may not use that database.", t.Address()))
}

// explain puts into plain words the errors that all protocols share.
func explain(ctx context.Context, title string, t connection.Target, err error) *connection.Failure {
	if known, ok := errors.AsType[*connection.Failure](err); ok {
		return known
	}
	if text, ok := errors.AsType[message.Text](err); ok {
		return connection.Fail(connection.CauseSettings, text)
	}
	if invalid, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return badCertificate(t, invalid.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return noEncryption(t.Address())
	}
	checkPort := message.New("Check that the port and the encryption setting belong together.")
	switch {
	case errors.Is(err, errTooLong):
		return connection.Fail(connection.CauseProtocol, message.New("{0} sent a longer reply than this test reads.", t.Address()))
	case ctx.Err() != nil, errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, context.DeadlineExceeded):
		return connection.Fail(connection.CauseTimeout, message.New("{0} took the connection, but did not answer in time.", t.Address())).Hinting(checkPort)
	}
	return connection.Fail(connection.CauseProtocol, message.New("{0} took the connection, but does not answer as {1} would.", t.Address(), title)).Hinting(checkPort)
}

func badCertificate(t connection.Target, err error) *connection.Failure {
	address := t.Address()
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return connection.Fail(connection.CauseCertificate, message.New("The certificate of {0} is for another name.", address)).
			Hinting(message.New("Use the host name that the certificate was issued for."))
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return connection.Fail(connection.CauseCertificate, message.New("The certificate of {0} has expired or is not valid yet.", address)).
			Hinting(message.New("Renew the certificate, or check this machine's clock."))
	}
	untrusted := message.New("The certificate of {0} is not signed by an authority that this machine trusts.", address)
	if t.NamesAuthority && t.Authority == "" || t.MayTrustMore {
		return connection.Fail(connection.CauseUnsupported, untrusted).
			Hinting(message.New("This test reads no certificate file named in the settings, so an app that does may still connect."))
	}
	return connection.Fail(connection.CauseCertificate, untrusted)
}
