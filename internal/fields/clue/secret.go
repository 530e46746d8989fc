package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
)

// Secrecy is what a name says about the need to hide its value.
type Secrecy uint8

// The verdicts on a name.
const (
	Unknown      Secrecy = iota // nothing in it speaks of a secret
	Public                      // it speaks of one without holding it: TOKEN_TTL, PUBLIC_KEY
	LikelySecret                // it holds one unless its value says otherwise: CACHE_SIGNING_KEY_V2
	Secret
)

// Secrecy judges a name by its last secret-like word and by what stands around that word.
func (n Name) Secrecy() Secrecy {
	at := len(n) - 1
	for at >= 0 && !isSecretWord(n[at]) {
		at--
	}
	switch {
	case n.isCredentialInDisguise():
		return Secret
	case at < 0:
		return Unknown
	case at == len(n)-2 && n[at] == "SECRET" && n[at+1] == "ID":
		return LikelySecret // some vendors call the credential itself so
	case slices.ContainsFunc(n[at+1:], describesSecret), at < len(n)-1 && (n.IsQuantity() || n.IsSelector() || n.IsSwitch()):
		return Public
	}
	switch word := n[at]; word {
	case "KEY", "KEYS":
		if n.isPublicKey(at) {
			return Public
		}
		return LikelySecret
	case "TOKENS":
		if n.countsTokens(at) {
			return Public
		}
		return LikelySecret
	case "AUTH", "PIN", "SEED", "LICENSE", "COOKIE", "AUTHORIZATION", "JWT":
		if at < len(n)-1 || word == "AUTH" && n.Has("SMTP", "MAIL", "EMAIL", "LDAP") {
			return Unknown
		}
		return LikelySecret
	}
	if at < len(n)-1 {
		return LikelySecret
	}
	return Secret
}

func isSecretWord(word string) bool {
	for word != "" && ascii.IsDigit(word[len(word)-1]) {
		word = word[:len(word)-1]
	}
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
	for _, ending := range [...]string{"PASSWORD", "PASSWD", "PASSPHRASE", "SECRET", "TOKEN", "KEY", "PASS", "PWD", "PW", "SALT"} {
		if word[len(word)-1] == ending[len(ending)-1] && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// describesSecret tells the words that turn a secret's name into that of a fact about it.
func describesSecret(word string) bool {
	switch word {
	case "ID", "IDS", "NAME", "FILE", "FILENAME", "PATH", "DIR", "FOLDER", "LOCATION", "URL", "URI", "ENDPOINT", "HOST", "DOMAIN", "PORT", "REGION", "ARN",
		"USER", "USERNAME", "EMAIL", "HEADER", "PREFIX", "ATTR", "ATTRIBUTE", "FIELD", "CLAIM", "PARAM", "ISSUER", "AUDIENCE", "SCOPE", "SCOPES", "ALG", "ALGO",
		"ENABLE", "ENABLED", "DISABLED", "RESET", "MIN", "MAX", "LENGTH", "LIMIT", "TTL", "EXP", "EXPIRY", "EXPIRE", "EXPIRES", "EXPIRATION", "LIFETIME", "VALIDITY",
		"ROTATION", "REGEX", "PATTERN", "HINT", "HINTS", "NOTIFICATION", "TEMPLATE", "SUBJECT", "LABEL", "MESSAGE", "VERSION", "MODEL", "COMMAND", "TIME", "SOURCE", "REQUIRED":
		return true
	}
	return false
}

// countsTokens tells a language model's tokens from credentials.
func (n Name) countsTokens(at int) bool {
	return (at == 0 || !n[at-1:at].Has("API", "ACCESS", "AUTH", "BOT", "BEARER")) &&
		(n.IsQuantity() || n.Has("INPUT", "OUTPUT", "CONTEXT", "PROMPT", "COMPLETION", "THINKING", "REASONING", "CHUNK", "RESERVED", "SUMMARY", "TOTAL", "PER", "STOP"))
}

// isPublicKey tells keys that are meant to be seen, and keys in the sense of an index.
func (n Name) isPublicKey(at int) bool {
	if n.Has("SECRET", "API") && !n.isSentToBrowsers() || at > 0 && n[at-1] == "PRIVATE" {
		return false
	}
	return n.Has("PUBLIC", "PUBLISHABLE", "PUB") && !n.Has("SECRET", "API") ||
		at > 0 && n[at-1:at].Has("SITE", "CACHE", "SORT", "PARTITION", "ROUTING", "FOREIGN", "OBJECT", "IDEMPOTENCY", "QUEUE", "METADATA", "PUBLIC", "PREFIX")
}

func (n Name) isSentToBrowsers() bool {
	return n[:min(2, len(n))].Has("PUBLIC", "VITE")
}

// isCredentialInDisguise tells an address, a code or a list that is a credential in itself.
func (n Name) isCredentialInDisguise() bool {
	switch n.Head() {
	case "HTPASSWD", "CONNECTIONSTRING":
		return true
	case "USERS":
		return n.Has("BASIC") && n.Has("AUTH")
	case "STRING", "STR":
		return n.Has("CONNECTION", "CONN")
	case "CODE", "CODES":
		return n.Has("AUTH", "ACCESS", "INVITE", "INVITATION", "ACTIVATION", "AUTHORIZATION", "RECOVERY", "SECURITY") && !n.Has("STATUS", "COUNTRY") && !slices.ContainsFunc(n, isSwitchVerb)
	case "HEADERS":
		return n.Has("OTLP", "AUTH") && !n.Has("ALLOW", "ALLOWED", "PROXY")
	case "DSN":
		return n.Has("SENTRY", "GLITCHTIP") && !n.isSentToBrowsers()
	case "WEBHOOK":
		return !n.IsSwitch()
	case "URL", "URLS", "URI":
		return n.Has("WEBHOOK", "WEBHOOKS", "APPRISE", "SHOUTRRR") && !n.Has("BASE", "PUBLIC", "CALLBACK", "ALLOWED")
	}
	return false
}

// IsOwnSecret reports whether the name is of a secret that an app makes up for itself. The app's
// own prefix, if its keys have one, is no vendor's name.
func (n Name) IsOwnSecret(appPrefix string) bool {
	if n.Has("CLIENT", "API", "APIKEY", "AWS", "OAUTH", "WEBHOOK", "LICENSE", "KMS") || n.EndsIn("PASSWORD", "PASS", "PASSPHRASE") ||
		n.Has("PRIVATE", "PUBLIC") && n[0] != "NEXT" {
		return false
	}
	return n.IsMainSecret(appPrefix) || n.Has("SALT", "PEPPER", "ENCRYPTION", "CRYPTO", "AES", "ENC", "CSRF", "HMAC", "CRON", "NEXTAUTH") || n.Has("JWT", "SESSION", "COOKIE", "OTP") && n.Has("SECRET", "KEY")
}

// IsMainSecret reports whether the name is one that apps give to the secret that they cannot run without.
func (n Name) IsMainSecret(appPrefix string) bool {
	if len(n) > 1 && (n[0] == appPrefix || n[:1].Has("DJANGO", "FLASK", "RAILS", "BETTER")) {
		n = n[1:]
	}
	switch strings.Join(n, "_") {
	case "SECRET", "SECRET_KEY", "SECRET_KEY_BASE", "SECRET_TOKEN", "APP_SECRET", "APP_KEY", "APP_SECRET_KEY", "AUTH_SECRET", "TOKEN_SECRET",
		"ACCESS_TOKEN_SECRET", "REFRESH_TOKEN_SECRET", "NEXTAUTH_SECRET", "JWT_SECRET", "JWT_SECRET_KEY", "SESSION_SECRET", "ENCRYPTION_KEY":
		return true
	}
	return false
}

// HasTokenPrefix reports whether a value starts the way that a well-known vendor's tokens do, and is long enough to be one.
func HasTokenPrefix(value string) bool {
	const shortest = 20
	value = strings.TrimPrefix(value, `["`)
	if len(value) < shortest || strings.ContainsAny(strings.TrimPrefix(strings.TrimPrefix(value, "Bearer "), "Basic "), " /") {
		return false
	}
	for _, prefix := range [...]string{"Bearer ", "Basic ", "sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-",
		"xoxb-", "xoxp-", "xapp-", "hf_", "gsk_", "AIza", "GOCSPX-", "SG.", "npm_", "pypi-", "dop_v1_", "shpat_", "tvly-", "AGE-SECRET-KEY-"} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	return strings.HasPrefix(value, "eyJ") && strings.Count(value, ".") == 2
}

// LooksRandom reports whether a value is a long run of letters and digits that change often.
func LooksRandom(value string) bool {
	const shortest = 32
	if len(value) < shortest || ascii.Span(value, func(c byte) bool { return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '+' || c == '=' }) < len(value) {
		return false
	}
	changes := 0
	for i := 1; i < len(value); i++ {
		if ascii.IsDigit(value[i]) != ascii.IsDigit(value[i-1]) {
			changes++
		}
	}
	return changes*6 > len(value) && !strings.HasPrefix(value, "0x")
}

// IsWebhook reports whether a value is the address of a chat service's incoming webhook.
func IsWebhook(value string) bool {
	return strings.HasPrefix(value, "https://") &&
		containsAny(value, "hooks.slack.com/", "/api/webhooks/", ".webhook.office.com/", "/bot/v2/hook/", "api.telegram.org/bot")
}

// HasSecretPair reports whether a value assigns to a secret-like name, as connection strings,
// query strings and JSON do. It needs no valid syntax, since a typing mistake must not unmask anything.
func HasSecretPair(value string) bool {
	const longestName = 64
	for at := range len(value) {
		if value[at] != '=' && value[at] != ':' {
			continue
		}
		name := strings.TrimRight(value[max(0, at-longestName):at], " ")
		if value[at] == ':' && !strings.HasSuffix(name, `"`) && !strings.HasSuffix(name, "'") && value[0] != '{' && value[0] != '[' {
			continue
		}
		name = strings.TrimRight(name, `"'\`)
		start := len(name)
		for start > 0 && (isWordByte(name[start-1]) || name[start-1] == '-') {
			start--
		}
		if start < len(name) && isSecretMember(ParseName(name[start:]), value[at] == '=') && hasContent(value[at+1:]) {
			return true
		}
	}
	return false
}

// A bare "key" is a credential in a query string, and an index in JSON.
func isSecretMember(n Name, assigned bool) bool {
	if len(n) == 1 && n.Has("KEY", "KEYS", "SIG", "SIGNATURE") {
		return assigned
	}
	return n.Secrecy() >= LikelySecret && !n.EndsIn("AUTH", "SEED", "LICENSE")
}

func hasContent(rest string) bool {
	rest = strings.TrimLeft(rest[:min(len(rest), 32)], " ")
	for _, nothing := range [...]string{`""`, `''`, "null", "true", "false", "&", ";", ","} {
		if strings.HasPrefix(rest, nothing) {
			return false
		}
	}
	return rest != ""
}

// CallsItSecret reports whether the prose opens by naming a secret, as in "Access password, ...".
func (p Prose) CallsItSecret() bool {
	const longestSubject = 5
	for i, word := range p.words[:min(len(p.words), longestSubject)] {
		switch word {
		case "password", "passphrase", "secret", "token", "key":
			if (word != "key" || p.is(i-1, "api", "secret", "private")) && (p.endsClause(i+1) || p.is(i+1, "for")) {
				return true
			}
		case ".":
			if i > 1 {
				return false
			}
		case ",", "(", ":", "for", "of", "to", "with", "per", "if", "in", "or", "and", "without", "by":
			return false
		}
	}
	return false
}
