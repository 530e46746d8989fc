package setup

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
)

// claim is how surely a key's name says that it holds the app's own address.
type claim uint8

const (
	noClaim      claim = iota
	partClaim          // a part of the app, which may have an origin of its own: API_URL
	likelyClaim        // BASE_URL, which may be another server's too
	certainClaim       // PUBLIC_URL
)

// addressName is a key's name, without the words that only say whose key it is.
type addressName struct {
	clue.Name
	forBrowsers bool // the build puts it into the page
}

func (s *Setup) addressNameOf(key string) addressName {
	var n addressName
	for _, prefix := range [...]string{"NEXT_PUBLIC_", "NUXT_PUBLIC_", "EXPO_PUBLIC_", "VITE_", "REACT_APP_", "VUE_APP_", "GATSBY_"} {
		if rest, found := strings.CutPrefix(key, prefix); found && rest != "" {
			key, n.forBrowsers = rest, true
		}
	}
	n.Name = clue.ParseName(key)
	for _, ending := range [...]string{"URL", "URI", "DOMAIN", "HOST"} {
		if word, joined := strings.CutSuffix(n.Name[len(n.Name)-1], ending); joined && isOwnWord(word) {
			n.Name = append(n.Name[:len(n.Name)-1], word, ending) // SITEURL
		}
	}
	for len(n.Name) > 1 && s.namesApp(n.Name[0]) {
		n.Name = n.Name[1:]
	}
	return n
}

// namesApp reports whether the first word of a key is the app's name or its framework's.
func (s *Setup) namesApp(word string) bool {
	if (clue.Name{word}).Has("DJANGO", "FLASK", "RAILS", "NUXT", "NEXT", "LARAVEL", "PHOENIX", "SYMFONY", "WP") {
		return true
	}
	if isOwnWord(word) || isPartWord(word) || namesOtherServer(clue.Name{word}) || word == "TRAEFIK" {
		return false
	}
	known, asked := s.address.appWords[word]
	if !asked {
		isLikely := len(s.Schema.Fields) > 5 && s.isAppName(word) || s.isProjectsName(word)
		known = isLikely && !s.isConnectedTo(word) || s.isNameOfAppService(word)
		s.address.appWords[word] = known
	}
	return known
}

// isProjectsName goes by the folder. A name such as "notes-exporter" is that of a companion to another app.
func (s *Setup) isProjectsName(word string) bool {
	name := clue.ParseName(s.Project)
	saysMore := func(other string) bool {
		return !strings.ContainsAny(other, "0123456789") && !clue.Name{other}.Has("APP", "SERVER", "WEB", "DOCKER", "COMPOSE", "DEPLOY", "SELFHOSTED", "MAIN", "MASTER")
	}
	return name[0] == word && !slices.ContainsFunc(name[1:], saysMore)
}

// isConnectedTo tells the prefix of a server that the app is a companion to, which many of its keys may have.
func (s *Setup) isConnectedTo(word string) bool {
	isOwn := func(f *fields.Field) bool { return f.Role.IsMadeUp() && strings.HasPrefix(f.Key, word+"_") }
	return s.isClientOf(word) && !slices.ContainsFunc(s.Schema.Fields, isOwn)
}

// isNameOfAppService reports whether several of the app's services have a word, or one of a few does.
func (s *Setup) isNameOfAppService(word string) bool {
	const shortest = 3
	count := s.appServicesNamed(word)
	return len(word) >= shortest && (count > 1 || count == 1 && s.appServicesNamed("") <= 2)
}

// appServicesNamed counts the app's services that a plain start runs, and whose name or image has a word.
func (s *Setup) appServicesNamed(word string) (count int) {
	if s.Compose == nil {
		return 0
	}
	for i := range s.Compose.Services {
		service := &s.Compose.Services[i]
		if len(service.Profiles) == 0 && s.isApp(service) && strings.Contains(strings.ToLower(service.Name+" "+service.ImageName()), strings.ToLower(word)) {
			count++
		}
	}
	return count
}

// isOwnWord tells the words with which a name speaks of the app as a whole.
func isOwnWord(word string) bool {
	switch word {
	case "APP", "APPLICATION", "SITE", "WEBSITE", "WEB", "WEBAPP", "WEBUI", "UI", "FRONTEND", "FRONT", "CLIENT", "BASE", "ROOT", "MAIN", "DEFAULT", "PRIMARY", "CANONICAL",
		"PUBLIC", "EXTERNAL", "INSTANCE", "SERVER", "SELF", "LOCAL", "VIRTUAL", "NEXTAUTH", "BETTER", "PHX", "HOME", "HOMEPAGE", "FULL", "OPTIONS", "WEBSERVER",
		"URL", "URI", "ORIGIN", "DOMAIN", "HOST", "HOSTNAME", "FQDN", "NAME", "ADDRESS":
		return true
	}
	return false
}

// isPartWord tells the parts of an app that a browser reaches.
func isPartWord(word string) bool {
	switch word {
	case "API", "BACKEND", "BACK", "ADMIN", "DASHBOARD", "CONSOLE", "PORTAL", "AUTH", "WS", "WEBSOCKET", "SOCKET", "GQL", "GRAPHQL", "VIEWER", "ENDPOINT", "WEBHOOK":
		return true
	}
	return false
}

// isInternal tells an address that only the app's own parts use, such as API_URL_SERVER beside API_URL_CLIENT.
func isInternal(name clue.Name) bool {
	isServerSide := name.Has("URL") && name.EndsIn("SERVER", "SSR") || name.Has("SERVER") && name.Has("SIDE")
	return isServerSide || name.Has("INTERNAL", "INNER", "PRIVATE", "HEALTHCHECK", "HEALTH", "BIND", "LISTEN", "UPSTREAM", "TEST", "E2E", "DEV")
}

// namesOtherServer tells the address of something that the app uses, or that only its own parts reach.
func namesOtherServer(name clue.Name) bool {
	if isInternal(name) {
		return true
	}
	if isCallback(name) {
		return false
	}
	return namesVendor(name) || namesMail(name) || slices.ContainsFunc(images[:], func(i image) bool { return i.namesKind(name) }) ||
		name.Has("LDAP", "IMAP", "XMPP", "PROXY", "OLLAMA", "LLM", "EMBEDDING", "OTEL", "OTLP", "KAFKA", "BROKER", "CACHE", "CDN", "CSP", "DOCS", "SEARCH", "KEYCLOAK")
}

func namesMail(name clue.Name) bool { return name.Has("SMTP", "MAIL", "EMAIL", "MAILER") }

func isCallback(name clue.Name) bool { return name.Has("CALLBACK", "REDIRECT", "RETURN", "ACS") }

func (n addressName) endsInURL() bool {
	return n.EndsIn("URL", "URI", "ORIGIN", "ENDPOINT") || n.Has("URL", "SITE") && n.EndsIn("BASE", "ROOT")
}

// endsInDomain leaves out a bare HOST, which mostly says what to listen on.
func (n addressName) endsInDomain() bool {
	isForVisitors := n.forBrowsers || n.Has("PUBLIC", "EXTERNAL", "URL", "PHX", "VIRTUAL", "CANONICAL", "DOMAIN")
	if n.EndsIn("HOST", "HOSTNAME", "ADDRESS") {
		return isForVisitors
	}
	return n.EndsIn("DOMAIN", "FQDN") || n.EndsIn("NAME") && n.Has("DOMAIN", "SERVER", "HOST")
}

// listsHosts and listsOrigins tell the lists by which an app admits requests.
func (n addressName) listsHosts() bool {
	admits := n.Has("ALLOWED", "TRUSTED", "STATEFUL", "PERMITTED", "APP", "APPLICATION") && len(n.Name) <= 3
	return n.EndsIn("HOSTS", "DOMAINS", "HOSTNAMES") && (len(n.Name) == 1 || admits) && !n.Has("WEBHOOK", "IMAGE", "IFRAME", "SIGNUP", "REGISTRATION")
}

func (n addressName) listsOrigins() bool {
	isOrigins := n.EndsIn("ORIGINS") || n.Has("CORS", "ALLOWED", "ALLOW") && n.EndsIn("ORIGIN", "WHITELIST", "ALLOWLIST", "CORS")
	return isOrigins || isCallback(n.Name) && n.EndsIn("URLS", "URIS", "ALLOWLIST")
}

func (n addressName) claim() claim {
	if slices.ContainsFunc(n.Name, func(word string) bool { return !isOwnWord(word) && !isPartWord(word) }) {
		return noClaim
	}
	switch isPart := slices.ContainsFunc(n.Name, isPartWord); {
	case n.Has("BETTER", "NEXTAUTH"), slices.Equal(n.Name, clue.Name{"SERVER", "NAME"}):
		return certainClaim
	case isPart && n.Has("PUBLIC", "EXTERNAL"):
		return likelyClaim
	case isPart:
		return partClaim
	case n.Has("LOCAL", "VIRTUAL", "SERVER", "CLIENT") && !n.Has("PUBLIC", "EXTERNAL"), n.Has("BASE") && len(n.Name) <= 2:
		return likelyClaim
	}
	return certainClaim
}

// describesOtherServer reports whether the help of a vaguely named key says that it is not the app's address.
func describesOtherServer(f *fields.Field) bool {
	return mentions(f.Description, "openai", "llm", "model", "api request", "subpath", "sub-path", "sub path", "subdirectory", "path prefix", "upstream", "ldap", "active directory")
}

// mayStayEmpty reports whether the help says that the app does without a value.
func mayStayEmpty(f *fields.Field) bool {
	return saysOptional(f) || mentions(f.OwnHelp, "default", "leave ", "not need", "manually", "automatically", "derived", "falls back")
}

// showsURL reports whether the help of a key with no sample calls it a URL, or has an example of the app's address with its scheme.
func showsURL(help string) bool {
	callsItURL := mentions(help, "url") && !mentions(help, "domain", "host", "_url")
	return callsItURL || slices.ContainsFunc(strings.Fields(help), func(word string) bool {
		a := parseWebAddress(strings.Trim(word, "`'\"().,"))
		return a.isURL() && a.isSample()
	})
}

func forbidsScheme(help string) bool {
	return mentions(help, "http", "scheme", "protocol") && clue.ReadProse(help).ForbidsScheme()
}

func forbidsTrailingSlash(help string) bool {
	if !strings.Contains(help, "slash") && !strings.Contains(help, "railing") && !strings.Contains(help, "斜杠") {
		return false
	}
	return mentions(help, "no trailing", "without trailing", "without a trailing", "without the trailing", "not include a trailing", "not include the trailing",
		"not add a trailing", "not have a trailing", "not end with", "not end in", "no slash", "omit the trailing", "不要以斜杠", "不带斜杠", "末尾不")
}
