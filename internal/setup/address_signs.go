package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields/clue"
)

// promoteLikeliest is for a template in which no name plainly stands for the app's address. It settles on the key
// with the most signs of that, such as NOTES_DOMAIN, and reports whether any had enough. No one weak sign will do,
// since the address of a server that the app connects to looks much the same.
func (s *Setup) promoteLikeliest(keys []addressKey) bool {
	const enough = 3
	best, most := -1, enough-1
	for i, k := range keys {
		if signs := s.signsOfOwn(k); signs > most {
			best, most = i, signs
		}
	}
	if best >= 0 {
		keys[best].claim, keys[best].isPromoted = certainClaim, true
	}
	return best >= 0
}

func (s *Setup) signsOfOwn(k addressKey) (signs int) {
	isNamedAddress := k.name.endsInURL() || k.name.endsInDomain() || k.name.EndsIn("HOST", "HOSTNAME")
	if !isNamedAddress || k.IsKnownSecret() || k.isList() || k.Deprecated != "" {
		return 0
	}
	if k.namesPurpose() || describesOtherServer(k.Field) || s.isClientOf(k.name.Name[0]) {
		return 0
	}
	add := func(weight int, holds bool) {
		if holds {
			signs += weight
		}
	}
	add(-2, k.sample.host != "" && !k.sample.isSample()) // which may be a vendor's
	if k.holdsAddress() {
		add(2, k.name.Has("APP", "SITE", "PUBLIC", "EXTERNAL", "FRONTEND", "WEBAPP", "CANONICAL", "INSTANCE", "ROOT"))
		add(2, saysWhereToOpen(k.OwnHelp))
		add(1, k.name.isWebServers() || s.appServicesNamed(k.name.Name[0]) > 0)
		add(1, k.sample.isSample())
		add(1, k.sample.isPlaceholder() || k.name.endsInDomain())
		add(1, !k.sample.isURL() && s.schemeBeside(k) != "")
		add(1, k.sample.isPlaceholder() && slices.ContainsFunc(s.Compose.UsesOf(k.Key), putsInHost))
		add(2, k.sample.isURL() && s.listensOn(k.sample.port))
		add(2, k.Key == "AUTH_URL" && s.Schema.Listed("AUTH_SECRET") != nil) // Auth.js
	}
	// Rails builds links from these, and has another name for what it listens on.
	isLinkHost := k.name.Is("APP_HOST", "APPLICATION_HOST", "DEFAULT_HOST", "SITE_HOST") || k.Key == "RAILS_HOST"
	add(3, isLinkHost && (slices.Contains(s.Packages, "rails") || s.Schema.Listed("SECRET_KEY_BASE") != nil))
	add(3, slices.ContainsFunc(s.Compose.UsesOf(k.Key), s.servesUnder))
	return signs
}

func (s *Setup) listensOn(port string) bool {
	f := s.firstActive("", "PORT", "APP_PORT", "SERVER_PORT")
	return f != nil && port != "" && f.Default == port
}

// namesPurpose tells an address that is for one thing only, and is often another server's.
func (k addressKey) namesPurpose() bool {
	return namesOtherServer(k.name.Name) || isCallback(k.name.Name) ||
		k.name.Has("STORAGE", "MEDIA", "ASSET", "ASSETS", "STATIC", "UPLOAD", "UPLOADS", "FILES", "BUCKET", "IMAGE", "IMAGES", "AVATAR", "LOGO",
			"PRIVACY", "TERMS", "SUPPORT", "STORE", "ISSUER", "IDP", "SSO", "OAUTH", "TURN", "STUN", "RELAY", "METRICS", "GRAFANA", "ANALYTICS", "COOKIE", "TRAEFIK",
			"ALLOWED", "SIGNUP", "REGISTRATION", "SIP")
}

func saysWhereToOpen(help string) bool {
	return mentions(help, "public url", "public address", "public domain", "public hostname", "public-facing", "public facing", "external url", "publicly",
		"accessible at", "accessible from", "be accessible", "reachable at", "is reachable", "is accessible", "be served", "served at", "served from", "be hosted", "hosted at",
		"your domain", "your instance", "this instance", "your app", "this app", "your site", "your installation", "your deployment", "address bar")
}

// servesUnder reports whether Compose makes a key the name under which one of the app's services is served:
// in a reverse proxy's rule, or in a URL that is named as the key is.
func (s *Setup) servesUnder(use compose.Use) bool {
	service := s.Compose.Service(use.Service)
	if !s.isApp(service) || len(service.Profiles) > 0 {
		return false
	}
	switch use.Field {
	case "labels":
		return strings.Contains(use.Text.Raw, "Host(`${"+use.Key) || use.Whole && use.Name == "caddy"
	case "environment":
		prefix, _, _ := strings.Cut(use.Key, "_")
		name := s.addressNameOf(strings.TrimPrefix(use.Name, prefix+"_"))
		isOwnURL := strings.HasPrefix(use.Name, prefix+"_") && name.endsInURL() && name.claim() > partClaim && putsInHost(use)
		return isOwnURL || use.Whole && use.Name == "VIRTUAL_HOST"
	}
	return false
}

// isClientOf reports whether the template has a login for what a word names, and the stack does not run that.
func (s *Setup) isClientOf(word string) bool {
	hasLogin := slices.ContainsFunc([]string{"_API_KEY", "_APIKEY", "_TOKEN", "_API_TOKEN", "_ACCESS_TOKEN", "_USERNAME", "_CLIENT_ID"},
		func(ending string) bool { return s.Schema.Listed(word+ending) != nil })
	return hasLogin && s.appServicesNamed(word) == 0
}

// isWebServers tells the name under which the web server in front of the app answers, or gets its certificate.
func (n addressName) isWebServers() bool {
	isName := n.endsInDomain() || n.EndsIn("HOST", "HOSTNAME")
	return isName && len(n.Name) <= 3 && clue.Name{n.Name[0]}.Has("NGINX", "CADDY", "APACHE", "LETSENCRYPT", "CERTBOT", "SSL", "TLS")
}
