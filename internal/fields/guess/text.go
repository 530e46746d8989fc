package guess

import (
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/patterns"
)

const (
	// A scheme with its colon or one of its slashes missing, or a space.
	brokenAddressPattern = `^[A-Za-z][A-Za-z0-9+.-]*(?://|:/[^/]|;//)|[\x00- ]`
	// A scheme, a user, a space, letters in the port or one far too high, or numbers that make no IPv4 address.
	brokenHostPattern = `://|[\x00- @]|^[^:/,]+:(?:\d+[A-Za-z]\w*|[7-9]\d{4}|[1-9]\d{5,})$|` + brokenIPPattern
	// Too many or too few numbers, one over 255, or a network of more than 32 bits.
	brokenIPPattern  = `^(?:\d+\.){4,}\d+$|^\d+\.\d+\.\d+$|^(?:\d+\.)*` + overByte + `(?:\.\d+)+(?:/\d+)?$|^(?:\d+\.)+` + overByte + `(?:/\d+)?$|^[\d.]+/(?:3[3-9]|[4-9]\d|\d{3,})$`
	overByte         = `(?:25[6-9]|2[6-9]\d|[3-9]\d\d|\d{4,})`
	colourPattern    = `^[^#]|^#[0-9A-Fa-f]{3,8}$`
	webSchemePattern = `^(?:https?|wss?|unix|file)://`
	mailboxPattern   = `[^\x00- @]@[^\x00- @]`
	bracketedPattern = `^\[[^\x00]*\]$|^\{[^\x00]*\}$`
	absolutePattern  = `^(?:[/\\~]|[A-Za-z]:)`
)

func (s *subject) guessURL() bool {
	switch {
	case clue.IsURL(s.sample) && s.name.EndsIn("ID", "AUDIENCE", "NAMESPACE", "CLAIM", "ATTRIBUTE", "ATTR", "SCOPE"):
		// An identifier may as well be a URN or a plain word.
	case clue.IsURL(s.sample):
		if !s.take(standard(fields.URL), byValue) {
			return false
		}
		if patterns.StartsWebAddress(s.sample) && !s.name.Has("PROXY") {
			s.constrain(matching(fields.URL, webSchemePattern, message.New("Start the URL with https:// or http://.")), byValue)
		}
		return true
	case !s.name.EndsIn("URL", "URI", "ENDPOINT", "DSN", "ISSUER") && (!s.name.EndsIn("BASE") || !s.name.Has("API", "URL")):
		return false
	case s.prose.ForbidsScheme(), strings.Contains(s.source.Shared, s.Key) && s.sharedProse().ForbidsScheme():
		return s.take(hostForm(), byComment)
	case s.blank && s.name.EndsIn("URL") && !s.name.Has("RELATIVE", "STATIC", "MEDIA", "LOGO", "ICON", "IMAGE", "LOGIN", "LOGOUT", "CALLBACK", "REDIRECT"):
		return s.take(standard(fields.URL), byName)
	}
	// It may be a full URL, a bare host or a path.
	return s.take(avoiding(fields.String, brokenAddressPattern, message.New("Enter an address with no spaces, and with :// after its scheme if it has one.")), byName)
}

func (s *subject) guessEmail() bool {
	if s.name.EndsIn("USER", "USERNAME", "LOGIN", "URI", "ID", "NAME") {
		return false
	}
	why := byValue
	switch {
	case clue.IsEmail(s.sample):
	case s.name.IsEmail():
		why = byName
	case s.prose.IsEmail() && !s.name.IsSwitch() && !s.name.EndsIn("ATTRIBUTE", "ATTR", "CLAIM", "FIELD", "HEADER"):
		why = byComment
	default:
		return false
	}
	// A sender may come with a name, and recipients may be several.
	f := matching(fields.Email, mailboxPattern, fields.TypeChecks(fields.Email)[0].Message)
	return s.take(f, why)
}

func hostForm() form {
	return avoiding(fields.Host, brokenHostPattern, message.New("Enter a host name or an IP address, with no scheme such as https://."))
}

func (s *subject) guessHost() bool {
	if s.blank {
		// A bare HOST is often given as a URL.
		ofServer := s.name.EndsIn("HOST") && s.name.Has("SMTP", "MAIL", "EMAIL", "DB", "DATABASE", "POSTGRES", "MYSQL", "REDIS")
		named := ofServer || s.name.EndsIn("HOSTNAME", "FQDN", "IP") || s.name.EndsIn("ADDRESS") && s.name.Has("IP")
		named = named || s.name.EndsIn("DOMAIN") && s.prose.AsksForDomain()
		return named && s.take(hostForm(), byName)
	}
	if !clue.IsHost(s.sample) && s.sample != "*" && !s.isStandIn(s.sample) {
		return false
	}
	named := s.name.EndsIn("HOST", "DBHOST", "PGHOST", "HOSTNAME", "FQDN", "DOMAIN", "IP", "ADDR", "ADDRESS")
	oneAddress := clue.IsIP(s.sample) && !s.name.IsText() && !s.name.IsPlural()
	return (named || oneAddress) && s.take(hostForm(), byValue)
}

func (s *subject) guessNetwork() bool {
	return clue.IsNetwork(s.sample) && s.take(avoiding(fields.String, brokenIPPattern, message.New("Enter a network, such as 10.0.0.0/24.")), byValue)
}

func (s *subject) guessPath() bool {
	if !s.name.IsPath() || s.name.Has("BASE", "URL", "API") || !s.blank && !clue.IsPath(s.sample) {
		return false
	}
	s.Type = fields.Path
	s.because(fields.AboutType, byName.suggests(fields.Path))
	if s.prose.WantsAbsolutePath() {
		s.constrain(matching(fields.Path, absolutePattern, message.New("Enter an absolute path.")), byComment)
	}
	return true
}

// guessFilter counts the brackets of an LDAP filter, as deep as real ones nest.
func (s *subject) guessFilter() bool {
	if !s.name.EndsIn("FILTER") || !strings.HasPrefix(s.sample, "(") && (!s.blank || !s.name.Has("LDAP")) {
		return false
	}
	const depth = 8
	pattern := "^" + strings.Repeat(`(?:[^()]|\(`, depth) + `[^()]*` + strings.Repeat(`\))*`, depth) + "$"
	return s.take(matching(fields.String, pattern, message.New("Close each bracket that the filter opens.")), byName)
}

func (s *subject) guessColour() bool {
	return s.name.EndsIn("COLOR", "COLOUR") && clue.IsHexColour(s.sample) &&
		s.take(matching(fields.String, colourPattern, message.New("Enter a colour, such as #1a2b3c.")), byValue)
}

func (s *subject) guessJSON() bool {
	switch {
	case clue.IsBracketed(s.sample) && strings.ContainsAny(s.sample, `"'`) || s.sample == "[]" || s.sample == "{}":
		return s.take(standard(fields.JSON), byValue) ||
			s.take(matching(fields.String, bracketedPattern, message.New("Close the bracket that the value starts with, as in the template.")), byValue)
	case !s.blank || s.name.IsPath():
		return false
	case s.name.EndsIn("JSON") && !s.name.Has("LOG", "LOGS", "LOGGING"):
		return s.take(standard(fields.JSON), byName)
	}
	return s.prose.IsJSON() && s.take(standard(fields.JSON), byComment)
}

func (s *subject) guessList() bool {
	why := byComment
	switch {
	case strings.Contains(s.sample, ",") && (s.name.IsPlural() || !strings.ContainsAny(s.sample, " =(") && !clue.IsURL(s.sample)):
		why = byValue
	case s.name.IsPlural() && (clue.IsURL(s.sample) || clue.IsEmail(s.sample)):
		why = byName
	case !s.prose.IsCommaList():
		return false
	}
	first, _, _ := strings.Cut(s.sample, ",")
	item := avoiding(fields.List, ";", message.New("Put commas between the items."))
	switch {
	case s.name.EndsIn("DOMAINS"):
		item = avoiding(fields.List, `;|://|.@`, message.New("Enter domain names, with commas between them."))
	case clue.IsURL(first) || s.name.EndsIn("URLS", "ORIGINS", "ENDPOINTS"):
		item = avoiding(fields.List, brokenAddressPattern+"|;", message.New("Enter addresses, with commas between them."))
	case s.name.EndsIn("IPS", "PROXIES") || clue.IsNetwork(first) || clue.IsIP(first):
		item = avoiding(fields.List, ";|"+brokenIPPattern, message.New("Enter addresses, with commas between them."))
	case first != s.sample && strings.Trim(s.sample, "0123456789, ") == "" && !s.name.IsText() && !s.name.IsPlural():
		item = avoiding(fields.List, `[;A-Za-z]`, message.New("Enter numbers, with commas between them."))
	case s.name.EndsIn("EMAILS") || clue.IsEmail(s.sample):
		item = avoiding(fields.List, `;|^[^@*]+$`, message.New("Enter e-mail addresses, with commas between them."))
	}
	list := form{fields.List, fields.Check{Kind: fields.EachItem, Separator: ",", Items: []fields.Check{{Kind: fields.Avoids, Pattern: item.check.Pattern}}, Message: item.check.Message}}
	return s.take(list, why)
}
