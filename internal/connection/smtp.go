package connection

import (
	"cmp"
	"slices"
	"strings"
)

const implicitTLSPort = 465

func aimMail(s settings) (Target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	query := t.URL.Query()
	_, variant, _ := strings.Cut(t.URL.Scheme, "+")
	var choices []Encryption
	choose := func(key, value string) {
		if choice, ok := mailEncryption(strings.ToUpper(key), strings.ToLower(value), t.Port); ok {
			choices = append(choices, choice)
		}
	}
	choose("", cmp.Or(variant, t.URL.Scheme))
	choose("", query.Get("encryption"))
	for _, key := range s.security {
		choose(key, s.get(key))
	}
	switch {
	case len(choices) > 0:
		t.Encryption = slices.Max(choices)
	case t.Port == implicitTLSPort:
		t.Encryption = FromStart
	default:
		t.Encryption = IfOffered
	}
	// An app that has switched TLS off does not mind the certificate.
	if len(choices) > 0 && t.Encryption == IfOffered || isOff(query.Get("verify_peer")) {
		t.Trust = CheckNothing
	}
	switch t.Encryption {
	case FromStart:
		t.Port = cmp.Or(t.Port, implicitTLSPort)
	case Upgraded:
		t.Port = cmp.Or(t.Port, 587)
	default:
		t.Port = cmp.Or(t.Port, 25)
	}
	return t, nil
}

// mailEncryption reads one of the many ways in which apps say it. "SSL" and "secure" mean TLS from the
// first byte; "TLS" means that on port 465 and STARTTLS elsewhere.
func mailEncryption(key, value string, port uint16) (choice Encryption, chosen bool) {
	name := key[strings.LastIndex(strings.TrimSuffix(key, "_ENABLED"), "_")+1:]
	name = strings.ToLower(strings.TrimSuffix(name, "_ENABLED"))
	switch {
	case value == "none" || value == "plain" || value == "off" && !strings.HasSuffix(name, "tls"):
		return Never, true
	case isOff(value):
		return IfOffered, strings.HasSuffix(name, "tls")
	case isOn(value):
		value = name
	}
	switch value {
	case "ssl", "smtps", "secure", "force_tls", "implicit":
		return FromStart, true
	case "tls", "encryption":
		if port == implicitTLSPort {
			return FromStart, true
		}
		return Upgraded, true
	case "starttls":
		return Upgraded, true
	}
	return Never, false
}
