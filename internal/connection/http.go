package connection

import (
	"cmp"
	"strings"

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
	if t.URL.Scheme == "" {
		t.URL.Scheme = "http"
		if t.Port == 443 || isOn(s.value(roleSecurity)) {
			t.URL.Scheme = "https"
		}
	}
	if t.URL.Scheme == "https" {
		t.Encryption, t.Port = FromStart, cmp.Or(t.Port, 443)
	}
	t.Port = cmp.Or(t.Port, 80)
	t.URL.Host = cmp.Or(t.URL.Host, t.Address())
	if t.User == "" && strings.ContainsFunc(t.Password, func(r rune) bool { return r < ' ' || r == 0x7f }) {
		return t, message.New("{0} holds a line break or another control character, which cannot be sent.", s.keys[rolePassword])
	}
	return t, nil
}
