package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/patterns"
)

// addressKey is a key that may hold the app's address.
type addressKey struct {
	*fields.Field
	name    addressName
	sample  webAddress // the template's value or Compose's fallback; of a list, the first item
	claim   claim
	form    fields.AddressForm
	inForce bool // a first file gives the app a value for it

	isPromoted bool // its claim rests on other signs than its name

	forbidsScheme bool   // in its help
	schemeKey     string // that Compose puts before it
	portBeside    string // the value of NOTES_PORT, for NOTES_HOST
}

func (k addressKey) isList() bool { return k.name.listsHosts() || k.name.listsOrigins() }

// mayNameAddress spares most keys the cost of a closer look.
func mayNameAddress(f *fields.Field) bool {
	isNamed := patterns.ContainsAny(strings.ToUpper(f.Key), "UR", "HOST", "DOMAIN", "ORIGIN", "FQDN", "SERVER_NAME", "SITE_", "ENDPOINT", "CORS", "RP_ID", "RPID")
	return isNamed || f.Address != "" || strings.HasPrefix(f.Default, "http") || strings.HasPrefix(f.Default, "ws")
}

func (s *Setup) addressKeyOf(f *fields.Field) (addressKey, bool) {
	const most = 500
	isPlainType := f.Type == fields.Boolean || f.Type == fields.Integer || f.Type == fields.Port || f.Type == fields.Path
	isRuledOut := isPlainType || f.PasswordOnly || len(s.address.appWords) > most
	use, isBuiltIn := s.useAsAddress(f)
	if f.Address == "" && (isRuledOut || !isBuiltIn && !mayNameAddress(f)) {
		return addressKey{}, false
	}
	text, inForce := s.firstValue(f)
	k := addressKey{Field: f, name: s.addressNameOf(f.Key), sample: parseWebAddress(firstItem(text)), inForce: inForce}
	hasPath := k.sample.path != "" && (k.sample.path != "/" || !k.sample.isPlaceholder())
	showsHost := k.sample.isLoopback() || strings.Contains(k.sample.host, ".") && clue.IsHost(k.sample.host)
	switch isBare := k.sample.scheme == "" && !hasPath; {
	case f.Address != "":
		k.form = f.Address
	case k.name.EndsIn("ORIGIN") && isBare && k.sample.isSample():
		k.form = fields.AddressHostPort // as the template shows it
	case k.name.listsOrigins() || k.name.EndsIn("ORIGIN"):
		k.form = fields.AddressOrigin
	case k.sample.port == "" && !clue.IsURL(f.Default) && slices.ContainsFunc(s.Compose.UsesOf(f.Key), putsInHost):
		k.form = fields.AddressHost
	case isBuiltIn && isBare && use.Whole && s.addressNameOf(use.Name).endsInURL():
		k.form = fields.AddressURL
	case isBare && (k.name.endsInURL() || k.name.endsInDomain()) && forbidsScheme(f.OwnHelp):
		k.form, k.forbidsScheme = fields.AddressHost, true
	case k.sample.host == "" && k.name.EndsIn("DOMAIN", "HOST") && f.Type != fields.Host && showsURL(f.OwnHelp):
		k.form = fields.AddressURL
	case k.sample.isURL(), k.name.endsInURL() && isBare && f.Type != fields.Host && !showsHost:
		k.form = fields.AddressURL
	case !isBare:
		return k, false
	case k.sample.port != "" && k.sample.host != "" || k.name.EndsIn("NAME") && k.name.Has("SERVER"):
		k.form = fields.AddressHostPort
	default:
		k.form = fields.AddressHost
	}
	if stem, isHost := strings.CutSuffix(f.Key, "_HOST"); isHost && !k.sample.isURL() && s.Schema.Listed(stem+"_PORT") != nil {
		k.portBeside = s.Schema.Listed(stem + "_PORT").Default
	}
	if k.claim = k.name.claim(); k.claim != noClaim && !k.keepsClaim() {
		k.claim = noClaim
	}
	isOpen := k.sample.isSample() || text == "" && k.claim == noClaim
	if isBuiltIn && isOpen && !k.isList() && !namesOtherServer(k.name.Name) {
		k.claim, k.schemeKey = max(k.claim, likelyClaim), schemeKeyIn(use)
	}
	return k, true
}

// keepsClaim reports whether a key's value and help bear out what its name suggests.
func (k addressKey) keepsClaim() bool {
	return k.holdsAddress() && (k.claim >= certainClaim || !describesOtherServer(k.Field))
}

// useAsAddress finds where Compose gives the app a key as its own URL, or as the host of that.
func (s *Setup) useAsAddress(f *fields.Field) (compose.Use, bool) {
	for _, use := range s.Compose.UsesOf(f.Key) {
		isRenamed := use.Whole && use.Name != f.Key
		if use.Field != "environment" || f.IsKnownSecret() || !isRenamed && !putsInHost(use) {
			continue
		}
		name, service := s.addressNameOf(use.Name), s.Compose.Service(use.Service)
		if name.endsInURL() && name.claim() == certainClaim && s.isApp(service) && len(service.Profiles) == 0 {
			return use, true
		}
	}
	return compose.Use{}, false
}

// putsInHost reports whether Compose puts a key straight after a URL's scheme.
func putsInHost(use compose.Use) bool {
	_, rest, _ := strings.Cut(use.Text.Raw, "://$")
	after, found := strings.CutPrefix(strings.TrimPrefix(rest, "{"), use.Key)
	return found && !use.Whole && (after == "" || strings.ContainsAny(after[:1], "}:-?/"))
}

// schemeKeyIn finds the SCHEME of "${SCHEME}://${HOST}", or "".
func schemeKeyIn(use compose.Use) string {
	if before, _, isURL := strings.Cut(use.Text.Raw, "://"); isURL && !use.Whole {
		if keys := (compose.Text{Raw: before}).Keys(); len(keys) == 1 {
			return keys[0]
		}
	}
	return ""
}

// holdsAddress reports whether a key that is named after the app holds an address for browsers, and not one to listen on.
func (k addressKey) holdsAddress() bool {
	isService := k.sample.host != "" && !k.sample.isSample() && !strings.ContainsAny(k.sample.host, ". ") || strings.HasSuffix(k.sample.host, ".internal")
	switch {
	case isService || k.isList() || k.sample.host == "0.0.0.0" && !k.sample.isURL():
		return false
	case k.sample.isURL() || k.name.endsInURL():
		return true
	case k.name.endsInDomain():
		showsHost := k.sample.isSample() || strings.Contains(k.sample.host, ".") && clue.IsHost(k.sample.host)
		return !k.name.EndsIn("NAME") || showsHost || k.name.Has("DOMAIN") || mentions(k.OwnHelp, "domain")
	}
	help := k.OwnHelp
	if help == "" && saysWhereToOpen(k.SharedHelp) {
		help = k.SharedHelp
	}
	saysPublic := mentions(help, "public", "domain", "browser", "links") && !mentions(help, "listen", "bind", "interface")
	return k.name.EndsIn("HOST", "HOSTNAME") && (k.sample.isPlaceholder() || saysPublic)
}

// firstValue gives what a first file has for a key, or else what the template shows for it.
func (s *Setup) firstValue(f *fields.Field) (text string, inForce bool) {
	if use, found := s.fallbackOf(f.Key); found && (f.Disabled || f.Default == "" && use.WhenEmpty) {
		text, inForce = use.Fallback, true
	} else {
		text, inForce = f.Default, !f.Disabled
	}
	const longestChain, longest = 4, 4 << 10
	for range longestChain {
		if !strings.Contains(text, "$") || len(text) > longest {
			break
		}
		text = envfile.Resolve(text, func(key string) (string, bool) {
			other := s.Schema.Listed(key)
			if other == nil || other.Disabled {
				return "", false
			}
			return other.Default, true
		})
	}
	if clue.IsNothing(text) {
		return "", inForce
	}
	return text, inForce
}

// checkAddressForm adds the checks of a slash or a scheme that must not be there, unless the template's own value has it.
func (s *Setup) checkAddressForm(k addressKey) {
	avoid := func(pattern string, why message.Text) {
		f := s.Schema.Change(k.Key)
		f.Checks = append(f.Checks, fields.Check{Kind: fields.Avoids, Pattern: pattern, Message: why})
	}
	isHost := k.form == fields.AddressHost || k.form == fields.AddressHostPort
	switch {
	case k.Declares(fields.AboutType) || strings.HasSuffix(k.Default, "/"):
	case k.form == fields.AddressOrigin && !isCallback(k.name.Name) && !namesOtherServer(k.name.Name):
		avoid(`https?://[^/,\s]+/+["']?\s*(?:[,\]]|$)`, message.New("An origin has no slash at its end, and with one it never matches. Remove it."))
	case forbidsTrailingSlash(k.Description):
		avoid(`./$`, message.New("Remove the slash at the end. This is a guess from the template's comment."))
	case isHost && k.Type != fields.Host && k.takesHostAlone():
		avoid(`://|/$`, message.New("Enter the host's name alone, with no https:// and no slash."))
	}
}

func (k addressKey) takesHostAlone() bool {
	showsHost := k.claim > noClaim && k.sample.isSample() && !k.name.endsInURL()
	return showsHost || k.forbidsScheme || k.Address != "" || k.name.listsHosts()
}
