package connection

import (
	"cmp"
	"strings"

	"configui/internal/message"
)

func aimPostgres(s settings) (Target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	t.Port = cmp.Or(t.Port, 5432)
	t.User = cmp.Or(t.User, "postgres")
	query := t.URL.Query()
	mode := cmp.Or(query.Get("sslmode"), query.Get("ssl"))
	for _, key := range s.security {
		mode = cmp.Or(mode, s.get(key))
	}
	switch mode = strings.ToLower(mode); {
	case mode == "disable" || isOff(mode):
		t.Encryption = Never
	case mode == "verify-full":
		t.Encryption = Upgraded
	case mode == "verify-ca", mode == "require" && query.Get("sslrootcert") != "":
		t.Encryption, t.Trust = Upgraded, min(t.Trust, CheckIssuer)
	case mode == "require" || mode == "no-verify" || isOn(mode):
		t.Encryption, t.Trust = Upgraded, CheckNothing
	case mode == "" || mode == "prefer" || mode == "allow":
		t.Encryption, t.Trust = IfOffered, CheckNothing
	default:
		return t, message.New("The SSL mode for {0} must be disable, allow, prefer, require, verify-ca or verify-full.", s.addressKey())
	}
	return t, nil
}
