package setup

import (
	"strings"

	"configui/internal/patterns"
	"configui/internal/secret"
)

// A connection is a URL, or a list of pairs such as "Host=db;Password=x".

// pairSpan finds the value of the first pair whose name matches a pattern.
func pairSpan(text, names string) secret.Span {
	if !strings.Contains(text, "=") {
		return secret.Span{}
	}
	at := patterns.Compiled(`(?i)(?:^|[;&?, ])(?:` + names + `)=([^;&,\s'"]+)`).FindStringSubmatchIndex(text)
	if at == nil {
		return secret.Span{}
	}
	return secret.Span{From: at[2], To: at[3]}
}

func pairValue(text, names string) string {
	span := pairSpan(text, names)
	return text[span.From:span.To]
}

// passwordSpan finds the password of a connection, which may be a reference.
func passwordSpan(text string) (span secret.Span, inPair bool) {
	if strings.Contains(text, "@") {
		span = secret.PasswordSpan(text)
	}
	if span != (secret.Span{}) || !strings.Contains(text, "=") || !mentions(text, "password=", "pwd=") {
		return span, false
	}
	span = pairSpan(text, "password|pwd")
	return span, span != secret.Span{}
}

func hasPassword(text string) bool {
	span, _ := passwordSpan(text)
	return span != secret.Span{}
}

// spellsOutPassword reports whether a connection's password is text, and no reference.
func spellsOutPassword(text string) bool {
	span, _ := passwordSpan(text)
	return span != secret.Span{} && !strings.Contains(text[span.From:span.To], "$")
}

func passwordOf(text string) string {
	if span, inPair := passwordSpan(text); inPair {
		return text[span.From:span.To]
	}
	return secret.Password(text)
}

// withPassword declines a password that a list of pairs could not hold without its own client's quoting.
func withPassword(text, password string) (string, bool) {
	if span, inPair := passwordSpan(text); inPair {
		return text[:span.From] + password + text[span.To:], !strings.ContainsAny(password, ";&,'\" \t\n$%+")
	}
	return secret.JoinPassword(text, password)
}

// serverAddress is the parts of a connection, or of a bare host, that say which account on which server it means.
type serverAddress struct{ scheme, user, host string }

// parseServerAddress takes what net/url would refuse, such as a password that is not encoded.
func parseServerAddress(text string) serverAddress {
	a := serverAddress{user: pairValue(text, "user|username|user id|uid")}
	if scheme, rest, found := strings.Cut(text, "://"); found {
		a.scheme, _, _ = strings.Cut(strings.TrimPrefix(scheme, "jdbc:"), "+")
		text = rest
	} else if host := pairValue(text, "host|server|data source"); host != "" {
		text = host
	}
	if at := strings.LastIndexByte(text, '@'); at >= 0 && a.user == "" {
		a.user, _, _ = strings.Cut(text[:at], ":")
		text = strings.TrimPrefix(text[at+1:], "tcp(")
	}
	if end := strings.IndexAny(text, ":/?,;)"); end >= 0 {
		text = text[:end]
	}
	a.host = text
	return a
}

func (a serverAddress) isThisComputer() bool {
	return a.host == "localhost" || a.host == "127.0.0.1" || a.host == "host.docker.internal"
}
