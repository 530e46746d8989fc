// Package clue reads what a setting's name, its sample value and the prose about it give away.
package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
)

// Name is a key as upper-case words: "smtp.authToken" is SMTP, AUTH, TOKEN. It has at least one.
type Name []string

// ParseName splits a key at punctuation and where a capital follows a small letter.
func ParseName(key string) Name {
	name := make(Name, 0, strings.Count(key, "_")+1)
	start, capitals := 0, true
	for i := 0; i <= len(key); i++ {
		if i < len(key) && ascii.IsUpper(key[i]) && capitals {
			continue
		}
		parts := i == len(key) || key[i] == '_' || key[i] == '.' || key[i] == '-'
		capitals = capitals && (parts || !ascii.IsLower(key[i]))
		if !parts && (i == 0 || !ascii.IsUpper(key[i]) || !ascii.IsLower(key[i-1])) {
			continue
		}
		if word := key[start:i]; word != "" {
			if !capitals {
				word = strings.ToUpper(word)
			}
			name = append(name, word)
		}
		if start = i; parts {
			start++
		}
	}
	if len(name) == 0 {
		return Name{key}
	}
	return name
}

// Head is the word that says what the setting is: the last, not counting a serial number.
func (n Name) Head() string {
	head := n[len(n)-1]
	if len(n) > 1 && head[0] <= '9' && isDigits(head) {
		return n[len(n)-2]
	}
	return head
}

// Has reports whether any of the words is in the name.
func (n Name) Has(words ...string) bool {
	for _, word := range n {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}

// EndsIn reports whether the head is one of the words.
func (n Name) EndsIn(words ...string) bool { return slices.Contains(words, n.Head()) }

// IsSwitch reports whether the name asks a question of yes or no.
func (n Name) IsSwitch() bool {
	switch n.Head() {
	case "ENABLED", "DISABLED", "ENABLE", "DISABLE", "DEBUG", "VERBOSE", "REQUIRED", "SECURE", "INSECURE", "ONLY":
		return true
	}
	if !slices.ContainsFunc(n[:len(n)-1], isSwitchVerb) {
		return false
	}
	namesSomething := n.IsText() || n.IsQuantity() || n.IsSelector() || n.IsPlural()
	return !namesSomething && !n.listsExceptions()
}

// listsExceptions tells a name such as IGNORE_PATHS, whose value says which.
func (n Name) listsExceptions() bool {
	return n.Has("IGNORE", "SKIP", "FORWARD") && strings.HasSuffix(n.Head(), "S") && !n.EndsIn("TLS", "HTTPS", "ERRORS", "MIGRATIONS")
}

func isSwitchVerb(word string) bool {
	switch word {
	case "ENABLE", "DISABLE", "USE", "ALLOW", "IS", "HAS", "SKIP", "FORCE", "REQUIRE", "HIDE", "SHOW", "INSTALL", "VERIFY", "IGNORE",
		"DISALLOW", "DONT", "SUPPORTS", "ENFORCE", "SHOULD", "FORWARD":
		return true
	}
	return false
}

// MayBeSwitch is for a name whose value is 0 or 1, where a weaker hint is enough.
func (n Name) MayBeSwitch() bool {
	return !n.IsQuantity() && !n.IsSelector() && (slices.ContainsFunc(n, isSwitchVerb) ||
		n.Has("ENABLED", "DISABLED", "DEBUG", "AUTO", "SSL", "TLS", "HTTPS", "SECURE", "INSECURE", "VERBOSE", "REQUIRED", "ONLY", "ACTIVE", "WITH", "NO", "ALWAYS"))
}

// IsText reports whether the name is of something that is neither counted nor switched, whatever its sample looks like.
func (n Name) IsText() bool {
	switch n.Head() {
	case "ID", "NAME", "USER", "USERNAME", "VERSION", "TAG", "PREFIX", "SUFFIX", "LABEL", "TITLE", "CODE", "PHONE", "SID", "REGION", "BUCKET",
		"URL", "URI", "ENDPOINT", "HOST", "HOSTNAME", "DOMAIN", "SERVER", "PATH", "DIR", "FILE", "FOLDER", "DN", "FILTER", "ATTRIBUTE", "THEME",
		"IMAGE", "MODEL", "ACCOUNT", "PROJECT", "BRANCH", "RELEASE", "HEADER", "ISSUER", "CERT", "FROM", "ADDRESS", "MESSAGE", "TEXT", "COLOR", "ORIGIN":
		return true
	}
	return false
}

// IsSelector reports whether the name is of something that is picked from a list.
func (n Name) IsSelector() bool {
	switch n.Head() {
	case "PROVIDER", "DRIVER", "TYPE", "MODE", "BACKEND", "ENGINE", "STRATEGY", "LEVEL", "LOGLEVEL", "TRANSPORT", "METHOD", "FORMAT", "POLICY",
		"SERVICE", "STORE", "ADAPTER", "PROTOCOL", "ENV", "ENVIRONMENT", "ALGORITHM", "FLAVOR", "FLAVOUR", "EFFORT", "SCHEME", "CONNECTION", "VARIANT",
		"DIALECT", "KIND", "MECHANISM":
		return true
	}
	return false
}

// IsPlural reports whether the name is of several things that are commonly listed.
func (n Name) IsPlural() bool {
	switch n.Head() {
	case "LIST", "ALLOWLIST", "WHITELIST", "BLOCKLIST", "BLACKLIST", "DENYLIST", "HOSTS", "DOMAINS", "ORIGINS", "URLS", "URIS", "IPS",
		"ENDPOINTS", "DATES", "PATTERNS", "EMAILS", "IDS", "PROXIES", "SERVERS", "SCOPES", "ROLES", "GROUPS", "MODULES", "EXTENSIONS", "PLUGINS", "MODELS", "PROFILES", "TYPES", "ADDRESSES":
		return true
	}
	return false
}

// IsQuantity reports whether the name is of something that is counted or measured.
func (n Name) IsQuantity() bool {
	if n.IsCount() || n.Unit() != "" || n.IsTimeSpan() || n.IsFractional() {
		return true
	}
	return n.Has("MAX", "MIN", "NUM", "MAXIMUM", "MINIMUM") && !n.IsText() && !n.IsSelector()
}

// IsCount reports whether the name is of a whole number.
func (n Name) IsCount() bool {
	switch n.Head() {
	case "COUNT", "LIMIT", "SIZE", "LENGTH", "RETRIES", "ATTEMPTS", "WORKERS", "THREADS", "CONCURRENCY", "REPLICAS", "ITERATIONS", "ROUNDS",
		"DIMENSION", "DIMENSIONS", "DEPTH", "WIDTH", "HEIGHT", "MAX", "MIN", "BUDGET", "QUOTA", "PROCESSES", "CONNECTIONS", "UID", "GID", "PUID", "PGID", "PORT":
		return true
	}
	return n.EndsIn("TOKENS", "CHARS") && n.Has("MAX", "MIN", "BUDGET", "LIMIT")
}

// IsTimeSpan reports whether the name is of a length of time.
func (n Name) IsTimeSpan() bool {
	switch n.Head() {
	case "TIMEOUT", "INTERVAL", "TTL", "DELAY", "DURATION", "LIFETIME", "EXPIRY", "EXPIRATION", "EXPIRE", "EXPIRES", "AGE", "PERIOD", "BACKOFF", "COOLDOWN", "LATENCY", "WITHIN":
		return true
	}
	return n.EndsIn("IN") && n.Has("EXPIRES")
}

// IsFractional reports whether the name is of a number that need not be whole.
func (n Name) IsFractional() bool {
	switch n.Head() {
	case "TEMPERATURE", "RATIO", "FACTOR", "WEIGHT", "SCORE", "THRESHOLD", "MULTIPLIER", "PENALTY", "CPUS", "PROBABILITY", "PERCENT", "PERCENTAGE", "PRICE", "COST", "AMOUNT":
		return true
	case "RATE":
		return n.Has("SAMPLE", "SAMPLING")
	case "P":
		return n.Has("TOP")
	}
	return false
}

// Unit is the unit that the name ends in, or "".
func (n Name) Unit() string {
	switch n.Head() {
	case "MS", "MILLIS", "MILLISECONDS", "MSEC":
		return "ms"
	case "SECONDS", "SECS", "SEC":
		return "seconds"
	case "MINUTES", "MINS":
		return "minutes"
	case "HOURS":
		return "hours"
	case "DAYS":
		return "days"
	case "BYTES":
		return "bytes"
	case "KB", "MB", "GB":
		return n.Head()
	}
	return ""
}

// IsPort reports whether the name ends in a port.
func (n Name) IsPort() bool { return n.EndsIn("PORT", "DBPORT", "PGPORT") }

// IsTimeZone reports whether the name is of a time zone.
func (n Name) IsTimeZone() bool {
	return n.EndsIn("TZ", "TIMEZONE") || n.EndsIn("ZONE") && n.Has("TIME")
}

// IsPath reports whether the name is of a file or a folder.
func (n Name) IsPath() bool {
	return n.EndsIn("PATH", "DIR", "DIRECTORY", "FOLDER", "FILE", "FILENAME", "FILEPATH")
}

// IsEmail reports whether the name is of one or more e-mail addresses.
func (n Name) IsEmail() bool {
	if n.EndsIn("EMAIL") {
		return len(n) == 1 || n.Has("ADMIN", "SUPPORT", "CONTACT", "FROM", "SENDER", "REPLY", "ACME", "LETSENCRYPT", "OWNER", "CLIENT", "SUPERUSER", "NOREPLY")
	}
	return n.Has("MAIL", "EMAIL", "SMTP", "MAILER") && (n.EndsIn("FROM", "SENDER", "TO", "RECIPIENT") || n.EndsIn("ADDRESS") && n.Has("FROM", "TO", "SENDER", "EMAIL"))
}

// IsDatabaseAddress reports whether the name is one that apps give to the URL of their main database.
func (n Name) IsDatabaseAddress() bool {
	ofDatabase := n[:1].Has("DATABASE", "DB", "POSTGRES", "POSTGRESQL", "MYSQL", "MONGO", "MONGODB")
	return ofDatabase && n[1:].Is("URL", "URI", "DSN", "CONNECTION_STRING", "CONNECTION_URL", "CONNECTION_URI", "PRISMA_URL")
}
