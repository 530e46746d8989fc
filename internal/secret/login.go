package secret

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// inURLs finds passwords, tokens that stand for the user, and the paths of webhooks.
func inURLs(value string) []Span {
	var spans []Span
	for a := range addresses(value) {
		if a.at >= 0 {
			spans = append(spans, a.password())
			if user := a.user(); a.hasSecretUser(value[user.From:user.To], value[user.To:a.at], value[a.at+1:a.path]) {
				spans = append(spans, user)
			}
		}
		spans = append(spans, a.webhookPath(value), a.namedToken(value))
	}
	return spans
}

func (a address) user() Span {
	if a.colon >= 0 {
		return Span{a.start, a.colon}
	}
	return Span{a.start, a.at}
}

// hasSecretUser tells a token from a name. The password comes with its colon, if there is one.
func (a address) hasSecretUser(user, password, host string) bool {
	switch {
	case isReference(user):
		return false
	case HasTokenPrefix(user) || isOneOf(password, ":x-oauth-basic", ":x", ":X", ":api_token"):
		return true
	case len(password) > 1:
		return !strings.Contains(user, ".") && LooksRandom(user) // a name with a dot may end in a project's id
	case strings.HasPrefix(a.scheme, "redis") || strings.HasPrefix(a.scheme, "valkey"):
		return user != "default"
	case patterns.HasAnyPrefix(a.scheme, "smtp", "amqp", "imap") && password == "" && !strings.ContainsAny(user, ".%@"):
		return !isOneOf(strings.ToLower(user), "", "user", "username", "apikey", "guest") // these servers take no name alone
	case a.isWeb() && len(user) >= shortestToken && !strings.ContainsAny(user, ".%@"):
		return true // a name alone signs nobody in
	}
	return isShortToken(user) || (host == "default" || a.takesTokenAsUser()) && !isOneOf(user, "git", "user", "admin")
}

// takesTokenAsUser tells the schemes of mail and notification services, such as "vendor+api".
func (a address) takesTokenAsUser() bool {
	return hasAnySuffix(a.scheme, "+api", "+smtp", "+https") && !strings.HasPrefix(a.scheme, "git+") ||
		isOneOf(a.scheme, "slack", "discord", "telegram", "pushover", "pover", "teams")
}

// webhookPath finds the part of a chat service's incoming webhook that lets anyone post, however short it is.
func (a address) webhookPath(value string) Span {
	text := value[a.host().From:a.end]
	for _, marker := range [...]string{"hooks.slack.com/services/", "hooks.slack.com/", "/api/webhooks/", ".webhook.office.com/", "/bot/v2/hook/", "api.telegram.org/bot"} {
		if i := strings.Index(text, marker); i >= 0 && !strings.HasPrefix(text, "localhost") {
			from := i + len(marker)
			secret := text[from : from+indexOrEnd(text[from:], " \"\n")]
			// An app's own endpoint, such as /api/webhooks/stripe, has the same start.
			if marker != "/api/webhooks/" || strings.Contains(secret, "/") {
				return Span{a.host().From + from, a.host().From + from + len(secret)}
			}
		}
	}
	// Notification URLs, such as tgram://token/chat, have the credential where the host would be.
	if isOneOf(a.scheme, "tgram", "discord", "slack", "pbul", "msteams") && a.at < 0 {
		return Span{a.start, a.end}
	}
	return Span{}
}

// namedToken finds a token that is too short to look random, by what stands before it: "/push/aB3dE5fG7h", "?code=aB3dE5fG7h".
func (a address) namedToken(value string) Span {
	const shortest = 8
	for _, marker := range [...]string{"/token/", "/key/", "/apikey/", "/secret/", "/push/", "/hook/", "/hooks/", "/webhook/", "?code=", "&code="} {
		if before, after, found := strings.Cut(value[a.path:a.end], marker); found {
			token := after[:indexOrEnd(after, "/?&# \"")]
			if len(token) >= shortest && strings.ContainsAny(token, "0123456789") {
				from := a.path + len(before) + len(marker)
				return Span{from, from + len(token)}
			}
		}
	}
	return Span{}
}

// inBareLogins finds the password of "user:password@host" with no scheme, which proxies and Go's MySQL driver
// take, and of Oracle's "user/password@host". The key may be "".
func inBareLogins(key, value string) []Span {
	if !strings.Contains(value, "@") {
		return nil
	}
	var spans []Span
	blanked := blankReferences(value)
	for from := 0; from < len(blanked); {
		word := blanked[from : from+indexOrEnd(blanked[from:], " \t\n")]
		if password := bareLogin(key, word); password != (Span{}) {
			spans = append(spans, Span{from + password.From, from + password.To})
		}
		from += len(word) + 1
	}
	return spans
}

func bareLogin(key, word string) Span {
	at := strings.LastIndexByte(word, '@')
	if at < 0 || at == len(word)-1 || strings.Contains(word[:at], "://") {
		return Span{}
	}
	login, host := word[:at], word[at+1:]
	if strings.HasPrefix(login, "jdbc:") {
		return spanAfter(login, strings.IndexByte(login, '/'))
	}
	colon := strings.IndexByte(login, ':')
	if colon < 0 {
		if user, _, _ := strings.Cut(login, "/"); isName(user) && isOracleDatabase(key, user, host) {
			return spanAfter(login, strings.IndexByte(login, '/'))
		}
		return Span{}
	}
	user := login[:colon]
	if isOneOf(strings.ToLower(user), "mailto", "sip", "sips", "xmpp", "acct", "npm", "jsr", "github") || isDigest(host) {
		return Span{}
	}
	// In JSON the colon follows a member's name, and the login, if there is one, is in the text after it.
	if quote := strings.LastIndexByte(login, '"'); quote >= 0 && strings.ContainsAny(user, `"{[`) {
		if inner := bareLogin(key, word[quote+1:at+1+indexOrEnd(host, `"`)]); inner != (Span{}) {
			return Span{quote + 1 + inner.From, quote + 1 + inner.To}
		}
		return Span{}
	}
	return spanAfter(login, colon)
}

func spanAfter(text string, separator int) Span {
	if separator < 0 || separator == len(text)-1 {
		return Span{}
	}
	return Span{separator + 1, len(text)}
}

func isName(text string) bool { return text != "" && ascii.Span(text, isNameByte) == len(text) }

// isOracleDatabase tells the end of "user/password@ORCL" from that of "owner/package@version".
func isOracleDatabase(key, user, host string) bool {
	_, rest, _ := strings.Cut(host, ":")
	if isPort(rest[:indexOrEnd(rest, ":/")]) || patterns.HasAnyPrefix(host, "//", "(") {
		return true
	}
	if strings.Contains(user, ".") || host == "HEAD" || isVersion(strings.TrimLeft(host, "vV^~")) {
		return false
	}
	isAlias := isName(host) && ascii.IsUpper(host[0]) && host == strings.ToUpper(host)
	return isAlias || slices.ContainsFunc(words(key), func(word string) bool {
		return isOneOf(word, "ORACLE", "ORA", "TNS", "DSN", "CONN", "CONNECT", "CONNECTION", "DB", "DATABASE", "USERID", "LOGON")
	})
}

func isDigest(text string) bool { return patterns.HasAnyPrefix(text, "sha256:", "sha512:") }
