package connection

import (
	"cmp"
	"strconv"
	"strings"

	"configui/internal/message"
)

func aimRedis(s settings) (Target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	t.Port = cmp.Or(t.Port, 6379)
	if t.URL.Scheme == "tcp" || t.URL.Scheme == "tls" { // PHP clients write these in the host
		t.URL.Scheme = strings.NewReplacer("tcp", "redis", "tls", "rediss").Replace(t.URL.Scheme)
	}
	choices := []string{t.URL.Scheme}
	for _, key := range s.security {
		choices = append(choices, strings.ToLower(s.get(key)))
	}
	for _, choice := range choices {
		if isOn(choice) || choice == "rediss" || choice == "valkeys" || choice == "tls" || choice == "ssl" {
			t.Encryption = FromStart
		}
	}
	if query := t.URL.Query(); isOn(query.Get("skip_verify")) || isOff(strings.TrimPrefix(query.Get("ssl_cert_reqs"), "CERT_")) {
		t.Trust = CheckNothing
	}
	if _, err := strconv.ParseUint(cmp.Or(t.Database, "0"), 10, 31); err != nil {
		return t, message.New("The Redis database for {0} is not a number.", s.addressKey())
	}
	return t, nil
}
