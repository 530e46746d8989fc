package probe

import (
	"errors"
	"net/smtp"
	"slices"
	"strings"

	"configui/internal/connection"
	"configui/internal/message"
)

func signInToMail(client *smtp.Client, t connection.Target, isLocal bool) error {
	_, encrypted := client.TLSConnectionState()
	offersTLS, _ := client.Extension("STARTTLS")
	_, offer := client.Extension("AUTH")
	mechanisms := strings.Fields(strings.ToUpper(offer))
	switch {
	case len(mechanisms) == 0 && offersTLS && !encrypted:
		return needsEncryption(t)
	case len(mechanisms) == 0:
		return connection.Fail(connection.CauseCredentials, message.New("{0} answers, but offers no way to sign in.", t.Address())).
			Hinting(message.New("Check the port, or empty the user name if the server needs none."))
	case !encrypted && !isLocal && !allowsCleartext(t):
		return connection.Fail(connection.CauseUnsupported, message.New("{0} offers no encryption, so the password was not sent.", t.Address())).
			Hinting(message.New("The app may send it in the clear. Use a port with TLS, or switch encryption off in the settings."))
	case slices.Contains(mechanisms, "PLAIN"):
		return client.Auth(&scriptedAuth{mechanism: "PLAIN", first: []byte("\x00" + t.User + "\x00" + t.Password)})
	case slices.Contains(mechanisms, "LOGIN"):
		return client.Auth(&scriptedAuth{mechanism: "LOGIN", answers: []string{t.User, t.Password}})
	case slices.Contains(mechanisms, "CRAM-MD5"):
		return client.Auth(smtp.CRAMMD5Auth(t.User, t.Password))
	}
	return connection.Fail(connection.CauseCredentials, message.New("{0} offers no way to sign in with a password.", t.Address()))
}

// allowsCleartext reports whether the settings themselves gave up on protecting the password.
func allowsCleartext(t connection.Target) bool {
	return t.Encryption == connection.Never || t.Trust == connection.CheckNothing
}

func needsEncryption(t connection.Target) *connection.Failure {
	return connection.Fail(connection.CauseEncryption, message.New("{0} lets nobody sign in without encryption.", t.Address())).
		Hinting(message.New("Switch on STARTTLS in the settings."))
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
