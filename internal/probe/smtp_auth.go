package probe

import (
	"errors"
	"net/smtp"
	"slices"
	"strings"

	"configui/internal/message"
)

func signInToMail(client *smtp.Client, t target, isLocal bool) error {
	_, encrypted := client.TLSConnectionState()
	offersTLS, _ := client.Extension("STARTTLS")
	_, offer := client.Extension("AUTH")
	mechanisms := strings.Fields(strings.ToUpper(offer))
	switch {
	case len(mechanisms) == 0 && offersTLS && !encrypted:
		return needsEncryption(t)
	case len(mechanisms) == 0:
		return fail(CauseCredentials, message.New("{0} answers, but offers no way to sign in.", t.address())).
			hinting(message.New("Check the port, or empty the user name if the server needs none."))
	case !encrypted && !isLocal && !t.allowsCleartext():
		return fail(CauseEncryption, message.New("{0} offers no encryption, so the password was not sent.", t.address())).
			hinting(message.New("Use a port with TLS, or switch encryption off in the settings."))
	case slices.Contains(mechanisms, "PLAIN"):
		return client.Auth(&scriptedAuth{mechanism: "PLAIN", first: []byte("\x00" + t.user + "\x00" + t.password)})
	case slices.Contains(mechanisms, "LOGIN"):
		return client.Auth(&scriptedAuth{mechanism: "LOGIN", answers: []string{t.user, t.password}})
	case slices.Contains(mechanisms, "CRAM-MD5"):
		return client.Auth(smtp.CRAMMD5Auth(t.user, t.password))
	}
	return fail(CauseCredentials, message.New("{0} offers no way to sign in with a password.", t.address()))
}

// allowsCleartext reports whether the settings themselves gave up on protecting the password.
func (t target) allowsCleartext() bool { return t.encryption == never || t.trust == checkNothing }

func needsEncryption(t target) *failure {
	return fail(CauseEncryption, message.New("{0} lets nobody sign in without encryption.", t.address())).
		hinting(message.New("Switch on STARTTLS in the settings."))
}

// scriptedAuth gives fixed answers. net/smtp has no LOGIN, and its PLAIN refuses a connection that
// the settings leave unencrypted on purpose.
type scriptedAuth struct {
	mechanism string
	first     []byte
	answers   []string
}

func (a *scriptedAuth) Start(*smtp.ServerInfo) (string, []byte, error) {
	return a.mechanism, a.first, nil
}

func (a *scriptedAuth) Next(_ []byte, more bool) ([]byte, error) {
	if !more {
		return nil, nil
	}
	if len(a.answers) == 0 {
		return nil, errors.New("the server asks for more than a name and a password")
	}
	answer := a.answers[0]
	a.answers = a.answers[1:]
	return []byte(answer), nil
}
