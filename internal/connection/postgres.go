package connection

import (
	"cmp"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

func aimPostgres(s settings) (Target, error) {
	t, err := locateDatabase(s)
	if err != nil {
		return t, err
	}
	t.Port = cmp.Or(t.Port, 5432)
	t.User = cmp.Or(t.User, "postgres")
	modeInURL := t.option("sslmode", "ssl")
	mode := cmp.Or(modeInURL, s.securityChoice())
	switch {
	case mode == "disable" || isOff(mode):
		t.Encryption = Never
	case mode == "verify-full":
		t.Encryption = Upgraded
	case mode == "verify-ca", mode == "require" && cmp.Or(t.option("sslrootcert"), s.get(s.authority)) != "":
		t.Encryption, t.Trust = Upgraded, min(t.Trust, CheckIssuer)
	case mode == "require" || mode == "no-verify" || fields.MeansTrue(mode):
		t.Encryption, t.Trust = Upgraded, CheckNothing
	case mode == "" || mode == "prefer" || mode == "allow":
		t.Encryption, t.Trust = IfOffered, CheckNothing
	default:
		return t, message.New("The SSL mode for {0} must be disable, allow, prefer, require, verify-ca or verify-full.", s.addressKey())
	}
	// Keys of their own are read by the app's code, not by its client.
	if t.URL.Scheme != "" && mode == modeInURL {
		s.followNodePostgres(&t, mode)
	}
	return t, nil
}

// followNodePostgres encrypts only where the URL says so, and then checks the whole certificate.
func (s settings) followNodePostgres(t *Target, mode string) {
	hasOwnEngine := s.uses("@prisma/client") && !s.uses("@prisma/adapter-pg")
	asLibpq := t.option("uselibpqcompat") == "true" || hasOwnEngine || strings.Contains(t.URL.Scheme, "+")
	checksMore := mode != "" && mode != "no-verify" && t.Encryption != Never
	switch {
	case asLibpq || !s.uses(isNodePostgres.with...):
	case !s.has(isNodePostgres):
		if checksMore && t.Trust != CheckName {
			t.Caveat = message.New("If node-postgres reads this address, it also checks the certificate, which this test did not.")
		}
	case mode == "":
		t.Encryption, t.CodeMayEncrypt = Never, true
	case checksMore:
		t.Encryption, t.Trust = Upgraded, CheckName
		t.advise(message.New("With this SSL mode node-postgres insists on TLS and checks the certificate. With sslmode=no-verify it takes any."), CauseEncryption, CauseCertificate)
	}
}

// locateDatabase is locate for the clients of PostgreSQL and MySQL.
func locateDatabase(s settings) (Target, error) {
	t, err := locate(s)
	namesDriver := strings.Contains(t.URL.Scheme, "+") // SQLAlchemy's spelling
	if err == nil && t.hasRawAt && (namesDriver || !s.has(takesLastAt)) {
		return t, Fail(CauseSettings, message.New("The login in {0} holds an @, where clients such as libpq and SQLAlchemy take the host to begin.", s.addressKey())).
			Hinting(message.New("Write it as %40, which every client reads."))
	}
	return t, err
}
