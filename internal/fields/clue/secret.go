package clue

import (
	"slices"
	"strings"

	"configui/internal/secret"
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

// Secrecy goes by a name's last secret-like word and by what stands around that word.
func (n Name) Secrecy() Secrecy {
	at := len(n) - 1
	for at >= 0 && !secret.IsWord(n[at]) {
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
	// What a vendor has given out may be kept under a key of the app's own.
	isGivenOut := n.Has("CLIENT", "AWS", "KMS") || n.Has("API", "APIKEY", "OAUTH", "WEBHOOK", "LICENSE") && !n.Has("AES", "ENCRYPTION")
	isOfPair := n.Has("PRIVATE", "PUBLIC") && n[0] != "NEXT"
	if isGivenOut || isOfPair || n.EndsIn("PASSWORD", "PASS", "PASSPHRASE") {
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
