package connection

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
)

var (
	urlSuffixes    = []string{"CONNECTION_STRING", "URL", "URI", "DSN"}
	hostSuffixes   = []string{"HOST", "HOSTNAME", "SERVER", "ADDRESS", "ADDR"}
	driverSuffixes = []string{"CONNECTION", "DRIVER", "DIALECT", "ENGINE", "ADAPTER", "TYPE", "VENDOR", "CLIENT"}
	mailerSuffixes = []string{"MAILER", "DRIVER", "TRANSPORT", "BACKEND"}
)

// recognise returns the connection whose address is in this field. Its other keys share the field's prefix.
func (s *source) recognise(f *fields.Field) (settings, bool) {
	name := strings.ToUpper(f.Key)
	if storage, ok := s.recogniseBucket(f, name); ok {
		return storage, true
	}
	scheme, _, isURL := strings.Cut(fromGoDriver(s.sample(f.Key)), "://")
	urlPrefix, namesURL := cutSuffix(name, urlSuffixes)
	hostPrefix, namesHost := cutSuffix(name, hostSuffixes)
	kind := kindOfScheme(scheme)
	switch {
	case isURL && kind != "" && kind != HTTP:
		if namesHost {
			return s.server(kind, hostPrefix, roleHost, f.Key), true
		}
		return s.server(kind, urlPrefix, roleURL, f.Key), true
	case namesHost && kind != HTTP:
		kind = s.kindOfHost(hostPrefix, name[len(hostPrefix):])
		overridden := strings.Contains(s.get(s.sibling(hostPrefix, urlSuffixes...)), "://")
		return s.server(kind, hostPrefix, roleHost, f.Key), kind != "" && !overridden
	case namesURL && scheme == "":
		if kind = kindOfEmptyURL(urlPrefix, f); kind != "" {
			return s.server(kind, urlPrefix, roleURL, f.Key), true
		}
	}
	return s.recogniseAPI(f, name)
}

// server gathers the keys of a database or a mail server.
func (s *source) server(kind Kind, prefix, addressRole, addressKey string) settings {
	if kind == "" {
		return settings{}
	}
	found := settings{
		source: s, kind: kind,
		keys: map[string]string{
			addressRole:  addressKey,
			roleUser:     s.sibling(prefix, "USER", "USERNAME", "USER_NAME", "HOST_USER", "LOGIN"),
			rolePassword: s.sibling(prefix, "PASSWORD", "PASS", "PASSWD", "PWD", "HOST_PASSWORD"),
		},
		security: s.siblings(prefix, "SSLMODE", "SSL_MODE", "SECURITY", "ENCRYPTION", "SCHEME", "SSL", "USE_SSL", "SSL_ENABLED", "ENABLE_SSL",
			"SECURE", "SECURE_ENABLED", "TLS", "USE_TLS", "TLS_ENABLED", "ENABLE_TLS", "STARTTLS", "USE_STARTTLS", "ENABLE_STARTTLS",
			"REQUIRE_TLS", "IGNORE_TLS"),
		authority:  s.sibling(prefix, "SSLROOTCERT", "SSL_CA", "SSL_CA_FILE", "TLS_CA", "TLS_CA_FILE", "CA_CERT", "CA_FILE", "CA", "SSL_ROOT_CERT", "SSL_CA_CERT", "SSL_CA_PATH", "ATTR_SSL_CA"),
		verify:     s.sibling(prefix, "VERIFY_PEER", "VERIFY_SSL", "SSL_VERIFY", "TLS_VERIFY", "REJECT_UNAUTHORIZED", "REJECT_UNAUTHORIZED_TLS", "TLS_REJECT_UNAUTHORIZED"),
		skipVerify: s.sibling(prefix, "ACCEPT_INVALID_CERTS", "ALLOW_SELF_SIGNED", "SKIP_VERIFY", "TLS_SKIP_VERIFY", "INSECURE_SKIP_VERIFY", "TLS_INSECURE_SKIP_VERIFY"),
	}
	// Beside a URL, a port key is usually the one that Compose publishes.
	if addressRole == roleHost {
		found.keys[rolePort] = s.sibling(prefix, "PORT")
		if kind != SMTP {
			found.keys[roleDatabase] = s.sibling(prefix, "DATABASE", "DB", "DBNAME", "DB_NAME", "NAME")
		}
		found.borrowFromImage()
	}
	return found
}

// borrowFromImage is for an app with a host of its own naming, which often shares the rest with the
// server's Docker image.
func (s settings) borrowFromImage() {
	image := s.kind.traits().image
	if image == "" {
		return
	}
	if s.keys[roleUser]+s.keys[rolePassword] == "" {
		s.keys[roleUser], s.keys[rolePassword] = s.sibling(image, "USER"), s.sibling(image, "PASSWORD")
		s.keys[roleDatabase] = cmp.Or(s.keys[roleDatabase], s.sibling(image, "DB", "DATABASE"))
	}
	if s.keys[rolePassword] == "" && cmp.Or(s.value(roleUser), "root") == "root" {
		s.keys[rolePassword] = s.sibling(image, "ROOT_PASSWORD")
	}
}

// kindOfHost tells what a key such as DB_HOST is the host of.
func (s *source) kindOfHost(prefix, suffix string) Kind {
	words := wordsOf(prefix)
	if len(words) == 0 {
		return ""
	}
	last, port := words[len(words)-1], s.sample(s.sibling(prefix, "PORT"))
	// REDIS_SERVER alone may be a version, and EMAIL_ADDRESS is no host.
	standsAlone := s.sibling(prefix, "PORT", "PASSWORD") == ""
	isMailbox := suffix == "ADDRESS" && strings.HasSuffix(last, "MAIL")
	if !strings.HasPrefix(suffix, "HOST") && (standsAlone || isMailbox) {
		return ""
	}
	switch kind := kindOfWord(last); {
	case kind == SMTP:
		if mailer := s.sample(s.sibling(prefix, mailerSuffixes...)); mailer != "" && !strings.Contains(mailer, "smtp") {
			return ""
		}
		return kind
	case kind != "":
		return kind
	case slices.ContainsFunc(words, isDatabaseWord):
		driver := s.sample(s.sibling(prefix, driverSuffixes...))
		if driver == "" {
			driver = s.sample(strings.TrimSuffix(prefix, "_"))
		}
		if driver != "" {
			return kindOfDatabase(driver)
		}
		if kind := kindOfPort(port); kind != Redis {
			return cmp.Or(kind, kindOfDatabase(s.sample(prefix+suffix)))
		}
	// REDIS_QUEUE_HOST is Redis, but REDIS_ADMIN_UI_HOST is not: the port decides.
	default:
		return kindOfPort(port)
	}
	return ""
}

// kindOfEmptyURL goes by the name, and for DATABASE_URL by the help.
func kindOfEmptyURL(prefix string, f *fields.Field) Kind {
	words := wordsOf(prefix)
	if len(words) == 0 {
		return ""
	}
	last := words[len(words)-1]
	if isDatabaseWord(last) {
		return kindOfDatabase(strings.ToLower(f.Description))
	}
	if strings.HasSuffix(last, "MAIL") {
		return "" // as likely a web page as a server
	}
	return kindOfWord(last)
}

func isDatabaseWord(word string) bool { return word == "DB" || word == "DATABASE" || word == "SQL" }

func wordsOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' || r == '-' })
}

// cutSuffix removes the first of the suffixes that ends the name. The prefix keeps its underscore, since
// PGHOST has none.
func cutSuffix(name string, suffixes []string) (prefix string, found bool) {
	for _, suffix := range suffixes {
		if prefix, found = strings.CutSuffix(name, suffix); found {
			return prefix, true
		}
	}
	return name + "_", false
}
