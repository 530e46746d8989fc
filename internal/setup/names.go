package setup

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/patterns"
	"configui/internal/secret"
)

func isPasswordName(name clue.Name) bool {
	if len(name) == 0 {
		return false
	}
	head := name.Head()
	isJoined := strings.HasSuffix(head, "PASSWORD") || strings.HasSuffix(head, "PASS") && secret.IsWord(head) // DBPASS
	return isJoined || name.EndsIn("PASSWD", "PWD", "PW")
}

// stemOf gives what a credential's key has in common with its neighbours: "DB_" of DB_PASSWORD.
func stemOf(key string) string {
	for stem := key; ; {
		trimmed := strings.TrimSuffix(stem, "_")
		at := slices.IndexFunc(credentialWords[:], func(word string) bool { return strings.HasSuffix(trimmed, word) })
		if at < 0 {
			return stem
		}
		stem = strings.TrimSuffix(trimmed, credentialWords[at])
	}
}

var (
	credentialWords = [...]string{"PASSWORD", "PASSWD", "PASS", "PWD", "PW", "SECRET", "ACCESS", "KEY", "API", "TOKEN", "MASTER", "CREDENTIALS"}
	hostWords       = [...]string{"HOST", "HOSTNAME", "SERVER", "ADDR", "ADDRESS", "ENDPOINT", "ENDPOINT_URL", "S3_ENDPOINT_URL", "URL", "URI"}
	userWords       = [...]string{"USER", "USERNAME", "USER_NAME", "LOGIN", "ACCESS_KEY_ID", "ACCESS_KEY"}
)

// sibling finds the first key that has a credential's stem and one of the endings, or "".
func (s *Setup) sibling(key string, endings ...string) string {
	stem := stemOf(key)
	for _, ending := range endings {
		if f := s.Schema.Listed(stem + ending); f != nil && f.Key != key {
			return f.Key
		}
	}
	return ""
}

// namesKind reports whether a key is named after a kind of server.
func (i *image) namesKind(name clue.Name) bool {
	return name.Has(i.words...) || i.isStore && name.Has("DB", "DATABASE", "DATASOURCE", "SQL")
}

// isServerPassword tells the password with which an app signs in to a database, a queue or the like.
func isServerPassword(name clue.Name) bool {
	return isPasswordName(name) && slices.ContainsFunc(images[:], func(i image) bool { return i.namesKind(name) })
}

// namesStrictServer tells the password of a bundled server that insists on a symbol.
func namesStrictServer(f *fields.Field) bool {
	return f.Role == fields.BundledSecret && slices.ContainsFunc(images[:], func(i image) bool { return i.needsSymbol && i.namesKind(clue.ParseName(f.Key)) })
}

// isOutsideAccount tells a credential for something that a project does not set up itself, whatever it bundles.
func isOutsideAccount(name clue.Name) bool {
	isProtocol := name.Has("SMTP", "MAIL", "EMAIL", "MAILER", "IMAP", "POP3", "RELAY", "LDAP", "SIP", "FTP", "SFTP", "WEBDAV", "VPN", "OPENVPN", "REGISTRY")
	isOAuth := name.Has("CLIENT", "CONSUMER") && name.Has("SECRET")
	return isProtocol && isPasswordName(name) || isOAuth || name.Has("LICENSE", "LICENCE")
}

// isSignInName tells the password of the first account that a person signs in with.
func isSignInName(name clue.Name) bool {
	ofAccount := name.Has("ADMIN", "ADMINISTRATOR", "SYSADMIN", "SUPERUSER", "SUPERADMIN", "OWNER", "DASHBOARD", "PGADMIN", "GRAFANA", "WEBUI", "UI", "BASIC",
		"FLOWER", "SIDEKIQ", "PGHERO", "SWAGGER", "BULL", "BULLMQ")
	ofFirstUser := name.Has("FIRST", "INITIAL", "INIT", "DEFAULT", "BOOTSTRAP", "SEED", "ROOT") && (name.Has("USER", "ACCOUNT") || len(name) == 2)
	return isPasswordName(name) && (ofAccount || ofFirstUser)
}

// isCommonSample tells a sample that stands everywhere, so that two keys which share it need not belong together.
func isCommonSample(sample string) bool {
	return isEverydayWord(sample) || clue.IsPlaceholder(sample) || mentions(sample, "password", "secret", "example", "generate", "random", "admin", "12345678")
}

// isEverydayWord tells a sample that stands in other files by chance.
func isEverydayWord(sample string) bool {
	const shortest = 8
	return len(sample) < shortest || sample == "password" || sample == "changeme"
}

// mentions reports whether a text has one of the phrases, which are in lower case.
func mentions(text string, phrases ...string) bool {
	return patterns.ContainsAny(ascii.Lower(text), phrases...)
}

// isMadeFromAnother tells a value that no random text can stand for: a password's hash, half of a key pair, or a role's signed token.
func isMadeFromAnother(name clue.Name) bool {
	isHash := name.Has("PASSWORD", "PASS") && (name.EndsIn("HASH", "SHA1", "SHA2", "SHA256", "SHA512", "MD5", "BCRYPT") || name.Has("HASHED"))
	isOfPair := strings.HasSuffix(strings.Join(name, "_"), "PRIVATE_KEY") || name.Has("JWK", "JWKS")
	return isHash || isOfPair || name.Has("ANON", "ROLE") && name.EndsIn("KEY")
}

// isStructured tells a sample that is JSON, JSON in base64 or PEM, which the app would parse.
func isStructured(sample string) bool {
	return patterns.HasAnyPrefix(sample, `{"`, `["`, `[{`, "eyJ", "-----BEGIN", "LS0tLS1CRUdJT")
}
