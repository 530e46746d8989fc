package connection

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

const implicitTLSPort = 465

func aimMail(s settings) (Target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	switch {
	case s.isDjango(t):
		err = s.followDjango(&t)
	case s.isLaravel():
		s.followLaravel(&t)
	default:
		s.followMailSettings(&t)
	}
	if isOff(t.option("verify_peer", "tls.rejectUnauthorized")) {
		t.Trust = CheckNothing
	}
	switch {
	case t.Encryption == FromStart:
		t.Port = cmp.Or(t.Port, implicitTLSPort)
	case t.Encryption == Upgraded, s.uses("nodemailer"):
		t.Port = cmp.Or(t.Port, 587)
	default:
		t.Port = cmp.Or(t.Port, 25)
	}
	if t.Port == implicitTLSPort && t.Encryption != FromStart {
		t.advise(message.New("With these settings the app starts in the clear, but port 465 expects TLS from the first byte. Switch on SSL, or use port 587."), CauseTimeout, CauseProtocol)
	}
	return t, err
}

// djangoSwitches gives the keys behind EMAIL_USE_TLS and EMAIL_USE_SSL, under whatever prefix.
func (s settings) djangoSwitches() (tls, ssl string) {
	for _, key := range s.security {
		value := s.get(key)
		if !fields.MeansTrue(value) && !isOff(value) {
			continue
		}
		switch switchName(key) {
		case "tls", "starttls":
			tls = key
		case "ssl":
			ssl = key
		}
	}
	return tls, ssl
}

// isDjango goes by the manifests, or else by the names of Django's own settings.
func (s settings) isDjango(t Target) bool {
	tls, ssl := s.djangoSwitches()
	if tls == "" && !fields.MeansTrue(s.get(ssl)) && t.URL.Scheme == "" {
		return false // the app's code decides
	}
	hasItsNames := tls == "EMAIL_USE_TLS" || s.addressKey() == "EMAIL_URL" && t.Port != implicitTLSPort
	return s.has(isDjangoMail) || hasItsNames && !s.uses(isDjangoMail.without...)
}

// followDjango does as it is told, whatever the port and whatever the server offers.
func (s settings) followDjango(t *Target) error {
	tls, ssl := s.djangoSwitches()
	upgrades := fields.MeansTrue(s.get(tls)) || fields.MeansTrue(t.option("tls")) || t.URL.Scheme == "smtps" || t.URL.Scheme == "smtp+tls"
	wraps := fields.MeansTrue(s.get(ssl)) || fields.MeansTrue(t.option("ssl")) || t.URL.Scheme == "smtp+ssl"
	switch {
	case fields.MeansTrue(s.get(tls)) && fields.MeansTrue(s.get(ssl)):
		return message.New("Django refuses {0} and {1} together. Switch on the first for port 587, or the second for port 465.", tls, ssl)
	case wraps:
		t.Encryption = FromStart
	case upgrades:
		t.Encryption = Upgraded
	}
	if t.Password == "" {
		t.User = ""
	}
	return nil
}

func (s settings) isLaravel() bool {
	if s.addressKey() != "MAIL_HOST" || s.uses("swiftmailer/swiftmailer") {
		return false
	}
	// MAIL_DRIVER is the name from before version 7.
	return s.byName["MAIL_MAILER"] != nil || s.uses("laravel/framework") && s.byName["MAIL_DRIVER"] == nil
}

// followLaravel is as of version 10, where MAIL_ENCRYPTION changes nothing: the scheme and the port decide.
func (s settings) followLaravel(t *Target) {
	t.Encryption = IfOffered
	if t.Port == implicitTLSPort || s.get("MAIL_SCHEME") == "smtps" {
		t.Encryption = FromStart
	} else if s.get("MAIL_ENCRYPTION") == "ssl" {
		t.advise(message.New("Laravel starts with TLS only on port 465, or with MAIL_SCHEME=smtps."), CauseTimeout, CauseProtocol)
	}
}

// followMailSettings takes the strongest of the choices that the URL and the keys make.
func (s settings) followMailSettings(t *Target) {
	_, variant, _ := strings.Cut(t.URL.Scheme, "+")
	var choices []Encryption
	switchedOff := isOff(t.option("auto_tls")) || fields.MeansTrue(t.option("ignoreTLS"))
	startsPlain := t.URL.Scheme == "smtp" && s.uses("nodemailer")
	choose := func(name, value string) {
		if choice, ok := mailEncryption(name, value, t.Port); ok {
			choices = append(choices, choice)
		}
	}
	choose("", cmp.Or(variant, t.URL.Scheme))
	choose("", t.option("encryption"))
	choose("secure", t.option("secure"))
	choose("starttls", t.option("requireTLS", "require_tls"))
	for _, key := range s.security {
		name, value := switchName(key), strings.ToLower(s.get(key))
		switch {
		case strings.HasSuffix(strings.ToUpper(key), "IGNORE_TLS"):
			switchedOff = switchedOff || fields.MeansTrue(value)
		case strings.HasSuffix(strings.ToUpper(key), "REQUIRE_TLS"):
			if fields.MeansTrue(value) {
				choices = append(choices, Upgraded)
			}
		default:
			choose(name, value)
			// Nodemailer infers TLS from port 465 only while "secure" is not given.
			startsPlain = startsPlain || name == "secure" && isOff(value)
		}
	}
	switch {
	case switchedOff && !slices.Contains(choices, FromStart) && t.Port != implicitTLSPort:
		t.Encryption = Never
	case len(choices) > 0:
		// An app that has switched TLS off does not mind the certificate.
		if t.Encryption = slices.Max(choices); t.Encryption == IfOffered {
			t.Trust = CheckNothing
		}
	case t.Port == implicitTLSPort && !startsPlain:
		t.Encryption = FromStart
	default:
		t.Encryption = IfOffered
	}
}

// switchName is the word that a key such as SMTP_USE_TLS or SMTP_SECURE_ENABLED switches.
func switchName(key string) string {
	key = strings.TrimSuffix(strings.ToLower(key), "_enabled")
	return key[strings.LastIndex(key, "_")+1:]
}

// mailEncryption reads one of the many ways in which apps say it. "SSL" and "secure" mean TLS from the
// first byte; "TLS" means that on port 465 and STARTTLS elsewhere.
func mailEncryption(name, value string, port uint16) (choice Encryption, chosen bool) {
	switch {
	case value == "none" || value == "plain" || value == "off" && !strings.HasSuffix(name, "tls"):
		return Never, true
	case isOff(value):
		return IfOffered, strings.HasSuffix(name, "tls")
	case fields.MeansTrue(value):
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
