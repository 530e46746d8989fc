package connection

import (
	"cmp"
	"strings"
	"unicode"

	"configui/internal/fields"
	"configui/internal/message"
)

func aimHTTP(s settings) (Target, error) {
	if scheme, _, _ := strings.Cut(s.value(roleURL), "://"); scheme != "" && !isWebScheme(strings.ToLower(scheme)) {
		return Target{}, message.New("{0} must start with http:// or https://.", s.addressKey())
	}
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	t.useWeb(t.Port == 443 || fields.MeansTrue(s.value(roleSecurity)))
	if t.User == "" && hasControl(t.Password) {
		return t, cannotBeSent(s.keys[rolePassword])
	}
	return t, nil
}

// useWeb completes the URL and the port. secure counts only where no scheme was given.
func (t *Target) useWeb(secure bool) {
	if t.URL.Scheme == "" {
		t.URL.Scheme, t.URL.Host = "http", t.Host
		if secure {
			t.URL.Scheme = "https"
		}
		if t.Port != 0 || strings.Contains(t.Host, ":") {
			t.URL.Host = strings.TrimSuffix(t.Address(), ":0")
		}
	}
	if t.URL.Scheme == "https" {
		t.Encryption, t.Port = FromStart, cmp.Or(t.Port, 443)
	}
	t.Port = cmp.Or(t.Port, 80)
}

func hasControl(text string) bool { return strings.ContainsFunc(text, unicode.IsControl) }

func cannotBeSent(key string) error {
	return message.New("{0} holds a line break or another control character, which cannot be sent.", key)
}
