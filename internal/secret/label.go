package secret

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

const longestLabel = 64

func isNameByte(c byte) bool { return ascii.IsAlphanumeric(c) || c == '_' || c == '-' || c == '.' }

// words splits a name into upper-case words, at punctuation and where a capital follows a small letter.
func words(name string) []string {
	var found []string
	start := 0
	for i := range len(name) + 1 {
		atPunctuation := i == len(name) || !ascii.IsAlphanumeric(name[i])
		if !atPunctuation && (i == 0 || !ascii.IsUpper(name[i]) || !ascii.IsLower(name[i-1])) {
			continue
		}
		if start < i {
			found = append(found, strings.ToUpper(name[start:i]))
		}
		if start = i; atPunctuation {
			start++
		}
	}
	return found
}

// IsWord reports whether an upper-case word of a name, such as PASSWORD or APIKEY2, speaks of a secret.
func IsWord(word string) bool {
	word = word[:startOfRun(word, len(word), len(word), ascii.IsDigit)]
	switch word {
	case "KEY", "KEYS", "TOKENS", "PASS", "PW", "PWD", "SALT", "SALTS", "PEPPER", "SECRETS", "PASSWORDS", "CREDENTIAL", "CREDENTIALS", "CREDS", "PAT",
		"MNEMONIC", "PSK", "SK", "BEARER", "AUTH", "PIN", "SEED", "LICENSE", "COOKIE", "AUTHORIZATION", "JWT", "PASSCODE", "IV":
		return true
	case "BYPASS", "COMPASS", "MONKEY", "HOTKEY", "TURKEY", "VALKEY", "PASSKEY", "SITEKEY", "PUBKEY", "PUBLICKEY":
		return false
	}
	if len(word) < 4 {
		return false
	}
	switch word[len(word)-1] { // most words are told by their last letter, and every key's name comes here
	case 'D', 'E', 'T', 'N', 'Y', 'S', 'W':
		return hasAnySuffix(word, "PASSWORD", "PASSWD", "PASSPHRASE", "SECRET", "TOKEN", "KEY", "PASS", "PWD", "PW", "SALT")
	}
	return false
}

// isLabel reports whether what follows a name within a value, such as "apiKey" or "X-Auth", is a secret.
func isLabel(name string) bool {
	parts := words(name)
	if len(parts) > 1 && isOneOf(parts[len(parts)-1], "BASE", "VALUE", "DATA", "B64", "BASE64", "HEX", "HASH") {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return false
	}
	before := parts[:len(parts)-1]
	follows := func(choices ...string) bool {
		return slices.ContainsFunc(before, func(word string) bool { return isOneOf(word, choices...) })
	}
	switch last := parts[len(parts)-1]; last {
	case "SIG", "SIGNATURE", "MASTERAUTH":
		return true
	case "SEED", "LICENSE", "SSLKEY", "SSLROOTKEY":
		return false
	case "TOKENS":
		return follows("API", "ACCESS", "AUTH", "BOT", "BEARER")
	case "KEY", "KEYS":
		return !follows("PUBLIC", "PUBLISHABLE", "PUB", "SITE", "CACHE", "SORT", "PARTITION", "ROUTING", "FOREIGN", "PRIMARY", "OBJECT", "QUEUE")
	default:
		return IsWord(last)
	}
}

// afterLabels finds what is assigned to a secret-like name, as in connection strings, queries, headers and JSON.
func afterLabels(key, value string) []Span {
	var spans []Span
	for at := 0; at < len(value); at++ {
		if value[at] != '=' && value[at] != ':' {
			continue
		}
		end := startOfRun(value, at, 8, func(c byte) bool { return strings.IndexByte(` "'\`, c) >= 0 })
		start := startOfRun(value, end, longestLabel, isNameByte)
		label := value[start:end]
		namesSecret := isLabel(label) || isOwnHeader(key, label) || strings.EqualFold(label, "value") && isInSecretPair(key, value, at)
		if !namesSecret || value[at] == ':' && isPunctuationOfAddress(value, start, at) {
			continue
		}
		from := at + 1 + ascii.Span(value[at+1:], func(c byte) bool { return c == ' ' || c == '>' })
		span := contentAt(value, from)
		if isContent(label, value[span.From:span.To]) {
			spans = append(spans, span)
		}
		at = max(at, span.To-1)
	}
	return spans
}

// inElements finds the text of <password>x</password>.
func inElements(value string) []Span {
	if !strings.Contains(value, "</") {
		return nil
	}
	var spans []Span
	for _, at := range patterns.Compiled(`<([\w.-]+)>([^<]+)</`).FindAllStringSubmatchIndex(value, -1) {
		if label := value[at[2]:at[3]]; isLabel(label) && isContent(label, value[at[4]:at[5]]) {
			spans = append(spans, Span{at[4], at[5]})
		}
	}
	return spans
}

// isInSecretPair reports whether the object round an offset names a secret, as {"name": "password", "value": "x"} does.
func isInSecretPair(key, value string, at int) bool {
	const reach = 1024
	before, after := value[max(0, at-reach):at], value[at:min(len(value), at+reach)]
	if own := strings.TrimLeft(after, ":= "); own != "" {
		after = own[contentAt(own, 0).To:] // a secret may hold a brace
	}
	object := before[strings.LastIndexByte(before, '{')+1:] + " " + after[:indexOrEnd(after, "}")]
	names := patterns.Compiled(`(?i)(?:name|key|header|field|type)[\\"' ]*[:=][\\"' ]*([\w.-]+)`).FindAllStringSubmatch(object, -1)
	return slices.ContainsFunc(names, func(name []string) bool { return isLabel(name[1]) || isOwnHeader(key, name[1]) })
}

// isOwnHeader tells the headers that a service makes up for itself, whatever it calls them, from those that describe a request.
func isOwnHeader(key, name string) bool {
	if len(name) < 3 || !strings.EqualFold(name[:2], "x-") && !strings.Contains(key, "HEADER") {
		return false
	}
	return !patterns.HasAnyPrefix(strings.ToLower(name), "content-", "accept", "user-agent", "cache-", "access-control-", "strict-transport", "max-age", "referer", "referrer-", "host",
		"origin", "charset", "x-frame-", "x-content-type", "x-xss-", "x-robots-", "x-forwarded-", "x-real-ip", "x-powered-by", "x-requested-with")
}

// isPunctuationOfAddress tells the colons of "auth://", "http://auth:9000", "team/auth:latest" and "${TOKEN:-x}" from a header's.
func isPunctuationOfAddress(value string, start, colon int) bool {
	after := value[colon+1:]
	if strings.HasPrefix(after, "//") || hasAnySuffix(value[:start], "/", "@", "${") {
		return true
	}
	after = after[:min(len(after), longestLabel)]
	name := value[start:colon]
	namesHost := name == strings.ToLower(name) && !patterns.ContainsAny(name, "pass", "pin", "token", "secret", "key", "x-", `"`)
	return namesHost && isPort(after[:indexOrEnd(after, "/")])
}

// isContent tells a secret from an empty value, a switch, a file or the name of a way to sign in.
func isContent(label, content string) bool {
	switch strings.ToLower(content) {
	case "", "null", "true", "false", "none", "yes", "no", "on", "off", "[]", "{}":
		return false
	}
	if patterns.HasAnyPrefix(content, "/", "./") && hasAnySuffix(content, ".pem", ".key", ".json") {
		return false
	}
	isMethod := isOneOf(strings.ToLower(content), "basic", "plain", "login", "oauth", "oauth2", "bearer", "cram-md5", "ntlm", "0", "1")
	return !isMethod || !strings.EqualFold(label, "auth")
}

// contentAt finds the text that starts at an offset: to its closing quote or bracket, or else to the next name.
func contentAt(value string, from int) Span {
	rest := value[from:]
	switch {
	case rest == "" || strings.IndexByte("&;,", rest[0]) >= 0 && (len(rest) == 1 || startsWithName(rest[1:])):
		return Span{from, from}
	case rest[0] == '"' || rest[0] == '\'':
		return Span{from + 1, from + 1 + closingQuote(rest[1:], rest[:1])}
	case strings.HasPrefix(rest, `\"`):
		return Span{from + 2, from + 2 + closingQuote(rest[2:], rest[:2])}
	case rest[0] == '[' || rest[0] == '{':
		return Span{from, from + closingBracket(rest)}
	}
	for _, word := range [...]string{"null", "true", "false"} {
		if patterns.HasAnyPrefix(rest, word+"}", word+",", word+" }") {
			return Span{from, from + len(word)}
		}
	}
	for _, scheme := range [...]string{"Bearer ", "Basic ", "Token "} {
		if strings.HasPrefix(rest, scheme) {
			from, rest = from+len(scheme), rest[len(scheme):]
		}
	}
	for i := 1; i < len(rest); i++ {
		if strings.IndexByte("&;, \n", rest[i]) >= 0 && startsWithName(rest[i+1:]) {
			return Span{from, from + i}
		}
	}
	return Span{from, len(value)}
}

// startsWithName recognises the next "name=", "Name: " or "--flag", which shows where an unquoted secret ended.
func startsWithName(text string) bool {
	text = strings.TrimPrefix(text[:min(len(text), longestLabel)], " ")
	name := text[:ascii.Span(text, func(c byte) bool { return ascii.IsLetter(c) || strings.IndexByte("_-.", c) >= 0 })]
	if strings.HasPrefix(name, "--") {
		return len(name) > 3
	}
	after := text[len(name):]
	return len(name) > 2 && patterns.HasAnyPrefix(after, "=", ": ") && !patterns.HasAnyPrefix(after, "==") && after != "="
}

// closingQuote skips a quote that is escaped, or that more of the same word follows.
func closingQuote(text, quote string) int {
	for i := 0; i < len(text); i++ {
		after, atQuote := strings.CutPrefix(text[i:], quote)
		switch {
		case atQuote && (after == "" || strings.IndexByte(",;&}] \n\r", after[0]) >= 0):
			return i
		case text[i] == '\\':
			i++
		}
	}
	return len(text)
}

func closingBracket(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += 1 + closingQuote(text[i+1:], `"`)
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 && (i+1 == len(text) || strings.IndexByte(",;}] \n", text[i+1]) >= 0) {
				return i + 1
			}
		}
	}
	return len(text)
}
