package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// addressFacts lists keys by what they have to do with addresses, so that a check looks at few.
type addressFacts struct {
	own       []string              // hold the app's address itself, the surest first
	followers []string              // have a Field.Address, the own ones among them
	toFill    map[string]bool       // followers that get the address although they have no value
	pieces    map[string]hostPieces // by the key of a bare host
	below     map[string]string     // the "chat." of a key that stands for chat.HOST
	sockets   []string              // hold ws or wss
	others    []string              // hold another origin that browsers must reach
	ports     []string
	servers   []string // say where another server is
	mail      []string
	debug     []string
	needHTTPS []string // switches under which the app does not work over http

	appWords map[string]bool // only while studying
}

// hostPieces are the keys, if any, that make a URL together with the key of a host.
type hostPieces struct{ scheme, subdomain, port string }

func (s *Setup) studyAddress() {
	s.address = addressFacts{toFill: map[string]bool{}, pieces: map[string]hostPieces{}, below: map[string]string{}, appWords: map[string]bool{}}
	var keys []addressKey
	for _, f := range s.Schema.Fields {
		s.noteNetworkKey(f)
		if k, mayHold := s.addressKeyOf(f); mayHold {
			keys = append(keys, k)
		}
	}
	own := s.chooseOwn(keys)
	if (len(own) == 0 || own[0].claim == partClaim) && s.promoteLikeliest(keys) {
		own = s.chooseOwn(keys)
	}
	origins := map[string]bool{}
	for _, k := range own {
		if k.sample.host != "" {
			origins[k.sample.origin()] = true
		}
		s.address.own, s.address.toFill[k.Key] = append(s.address.own, k.Key), true
		s.markAddress(k, message.New("The name suggests the address at which people open the app."))
	}
	for _, k := range keys {
		s.checkAddressForm(k)
		switch {
		case s.address.toFill[k.Key], isDeclaredNoAddress(k.Field):
		case k.Address != "":
			s.address.toFill[k.Key] = !k.Disabled || k.Default == ""
			s.address.followers = append(s.address.followers, k.Key)
		case k.follows(origins) || len(own) > 0 && s.sharesGap(k, own[0]):
			s.address.toFill[k.Key] = k.isMissed()
			s.markAddress(k, message.New("It holds the app's address, so it follows that."))
		case len(own) > 0 && k.isOtherOrigin(own[0]):
			s.address.others = append(s.address.others, k.Key)
		}
	}
	s.address.appWords = nil
}

// chooseOwn picks the keys that the address is for. Where a template has several origins, that is the one with the
// surest name, and then the one that Compose publishes or that most keys have.
func (s *Setup) chooseOwn(keys []addressKey) []addressKey {
	votes := map[string]int{}
	var candidates []addressKey
	for _, k := range keys {
		votes[k.sample.origin()]++
		if k.Address != "" && k.Type != fields.List && !k.isList() {
			k.claim = max(k.claim, likelyClaim) + certainClaim
		}
		if k.mayBeOwn() {
			candidates = append(candidates, k)
		}
	}
	rank := func(k addressKey) int {
		rank := 100 * int(k.claim)
		if k.inForce && k.claim > partClaim {
			rank += 150
		}
		if k.sample.isSample() {
			rank += 20 + min(votes[k.sample.origin()], 9)
		}
		if k.sample.isURL() && k.sample.isPlaceholder() && !clue.IsComputed(k.Default) {
			rank += 10 // https://app.example.com says more than the example.com of several other keys
		}
		if k.sample.isURL() && s.publishesSample(k.sample) {
			rank += 10
		}
		return rank
	}
	slices.SortStableFunc(candidates, func(a, b addressKey) int { return cmp.Compare(rank(b), rank(a)) })
	if len(candidates) == 0 || candidates[0].claim == partClaim && !candidates[0].servesBrowsers() {
		return nil
	}
	best := candidates[0]
	return slices.DeleteFunc(candidates, func(k addressKey) bool { return k.Key != best.Key && !k.goesWith(best) })
}

func (k addressKey) mayBeOwn() bool {
	isNamedAddress := k.name.endsInURL() || k.name.endsInDomain() || k.Address != ""
	isVague := k.claim < certainClaim || !isNamedAddress
	switch {
	case k.claim == noClaim, isInternal(k.name.Name) && k.Address == "", isDeclaredNoAddress(k.Field), k.Deprecated != "", k.Disabled && mentions(k.OwnHelp, "deprecated"):
		return false
	case k.isPromoted:
		return true
	case k.claim == partClaim && (k.sample.host == "" || !k.inForce):
		return false
	case isVague && k.sample.host != "":
		return k.sample.isSample() // and not a vendor's
	case isVague && len(k.Section) > 0: // such as the BASE_URL under a vendor's heading
		return !namesOtherServer(clue.ParseName(strings.ReplaceAll(k.Section[len(k.Section)-1], " ", "_")))
	}
	return true
}

func isDeclaredNoAddress(f *fields.Field) bool {
	return f.Declares(fields.AboutAddress) && f.Address == ""
}

// goesWith reports whether a second key holds the same address as the surest one.
func (k addressKey) goesWith(best addressKey) bool {
	switch {
	case k.Address != "":
		return true
	case k.inForce != best.inForce, k.isOnOtherPort(best):
		return false
	case !k.inForce:
		return k.claim == best.claim && (k.sample.host == "" || k.sample.origin() == best.sample.origin())
	case k.sample.host == "" && k.claim < best.claim && k.Description == "" && k.name.EndsIn("DOMAIN"):
		return false // nothing tells whether it takes a scheme
	case k.sample.host == "":
		return k.claim > partClaim && (best.sample.host == "" && k.claim == best.claim || !mayStayEmpty(k.Field))
	case best.sample.host == "":
		return k.claim == best.claim
	}
	return k.sample.origin() == best.sample.origin() || k.claim > partClaim && k.isSameSite(best.sample)
}

// isOnOtherPort tells two apps of one stack apart, where each has its host and its port in keys of their own.
func (k addressKey) isOnOtherPort(other addressKey) bool {
	return k.portBeside != "" && other.portBeside != "" && k.portBeside != other.portBeside
}

// isSameSite reports whether two samples differ only as a host does from a URL, or as two placeholders do.
func (k addressKey) isSameSite(other webAddress) bool {
	if k.sample.isLoopback() && other.isLoopback() {
		return !k.sample.isURL() && k.sample.port == "" || !other.isURL() && other.port == ""
	}
	return k.sample.isPlaceholder() != other.isPlaceholder() && k.claim == certainClaim
}

// follows reports whether a key holds the app's address for a purpose of its own.
func (k addressKey) follows(origins map[string]bool) bool {
	switch {
	case k.sample.isURL() && k.sample.port != "" && origins[k.sample.origin()] && !k.isList():
		return !isInternal(k.name.Name) && !k.name.Has("PROXY", "TARGET") // the port shows that it is the app, whatever it is called
	case k.sample.isPlaceholder() && strings.Count(k.sample.host, ".") != 1 && origins[k.sample.origin()]:
		return !isInternal(k.name.Name) && !namesMail(k.name.Name) // so does a made-up name such as notes.example.com
	case namesOtherServer(k.name.Name) || k.IsKnownSecret() && k.sample.host == "":
		return false
	case k.name.EndsIn("DOMAINS"):
		// Other lists of domains are mostly those of people's e-mail addresses.
		return k.sample.isLoopback() || origins[k.sample.origin()] && (!k.sample.isPlaceholder() || k.name.Has("STATEFUL"))
	case k.isList():
		return k.name.listsHosts() || !isPattern(k.Default) // the app's own pages need no entry among the origins
	case k.name.isWebServers():
		return k.inForce && k.sample.isPlaceholder()
	case k.sample.isURL():
		// A template that does not show the app's own origin still shows it in its callbacks.
		isOnlySign := k.sample.isSample() && len(origins) == 0
		return origins[k.sample.origin()] || isCallback(k.name.Name) && (isOnlySign || k.sample.isPlaceholder())
	case k.name.endsInURL() && k.claim > noClaim && origins[k.sample.origin()]:
		return true
	case k.name.Is("ALLOWED_HOST"), k.name.EndsIn("RPID"), k.name.EndsIn("HOST") && k.name.Has("COOKIE"):
		return k.sample.isSample()
	case k.name.EndsIn("DOMAIN") || strings.HasSuffix(k.Key, "RP_ID"):
		isForCookies := k.name.Has("COOKIE", "COOKIES", "SESSION", "RP")
		isOwnPort := k.sample.port == "" || origins[k.sample.origin()]
		return k.sample.isLoopback() && isOwnPort || isForCookies && k.sample.isSample()
	}
	return k.claim > partClaim && k.sample.isSample() && !k.inForce
}

// sharesGap tells a key that has the same gap as the app's address, such as YOUR_HOSTNAME, for a script to fill in.
func (s *Setup) sharesGap(k, own addressKey) bool {
	gap := own.sample.host
	isGap := own.sample.isPlaceholder() && !strings.Contains(gap, ".") && mentions(gap, "host", "domain")
	subdomain, shares := strings.CutSuffix(k.sample.host, gap)
	if !isGap || !shares || subdomain != "" && !strings.HasSuffix(subdomain, ".") {
		return false
	}
	if namesOtherServer(k.name.Name) && subdomain == "" && !k.name.EndsIn("DOMAIN") {
		return false // SMTP_HOST=YOUR_HOST is another's
	}
	s.address.below[k.Key] = subdomain
	return true
}

// isMissed tells the lists that Django needs behind a proxy, where an empty one admits nobody.
func (k addressKey) isMissed() bool {
	if k.name.Has("CSRF") && k.name.Has("TRUSTED") {
		return !mentions(k.OwnHelp, "default", "derived", "automatically", "additional", "extra")
	}
	isEmpty := k.inForce && k.sample.host == ""
	isOfHosts := strings.HasSuffix(k.Key, "ALLOWED_HOSTS") || k.name.Is("ALLOWED_HOSTNAMES", "APP_ALLOWED_HOSTNAMES")
	return isEmpty && isOfHosts && !mayStayEmpty(k.Field) && !mentions(k.OwnHelp, "additional", "extra")
}

func (k addressKey) servesBrowsers() bool {
	return k.name.forBrowsers || k.name.Has("PUBLIC", "EXTERNAL") || isCallback(k.name.Name)
}

// isOtherOrigin tells an address of the app that browsers must reach, and that only the person can know.
func (k addressKey) isOtherOrigin(own addressKey) bool {
	if isInternal(k.name.Name) || !k.inForce || k.IsKnownSecret() || k.form != fields.AddressURL {
		return false
	}
	isForVisitors := k.name.Has("PUBLIC", "EXTERNAL") || mentions(k.OwnHelp, "publicly")
	if isForVisitors && k.sample.isLoopback() && k.name.endsInURL() {
		return true // whichever server it is
	}
	if namesOtherServer(k.name.Name) {
		return false
	}
	if k.sample.host == "" {
		const near = 2 // lines
		isBeside := own.sample.host == "" && max(k.Line-own.Line, own.Line-k.Line) <= near
		return isBeside && k.servesBrowsers() && k.name.EndsIn("URL") && !mayStayEmpty(k.Field)
	}
	return k.sample.isLoopback() && (k.servesBrowsers() || k.claim > noClaim)
}

func (s *Setup) markAddress(k addressKey, reason message.Text) {
	s.address.followers = append(s.address.followers, k.Key)
	if f := s.Schema.Change(k.Key); f.Learn(fields.AboutAddress, fields.Source{Reason: reason}) {
		f.Address = k.form
	}
	if k.form != fields.AddressHost && k.form != fields.AddressHostPort {
		return
	}
	pieces := hostPieces{scheme: s.schemeBeside(k), port: s.linkPortBeside(k)}
	if before, _, isDomain := strings.Cut(k.Key, "DOMAIN"); isDomain {
		if f := s.Schema.Listed(before + "SUBDOMAIN"); f != nil && !f.Disabled && f.Default != "" {
			pieces.subdomain = f.Key
		}
	}
	s.address.pieces[k.Key] = pieces
}

// linkPortBeside finds the port that goes into links beside a host, as URL_PORT does beside URL_HOST, or "".
// Any other may be one that the app listens on.
func (s *Setup) linkPortBeside(k addressKey) string {
	key := k.Key[:strings.LastIndexByte(k.Key, '_')+1] + "PORT"
	followsHost := func(use compose.Use) bool {
		_, after, _ := strings.Cut(use.Text.Raw, k.Key)
		_, after, _ = strings.Cut(after, "}")
		return putsInHost(use) && (strings.HasPrefix(after, ":${"+key) || strings.HasPrefix(after, "${"+key+":+:}"))
	}
	isInLinks := k.portBeside != "" && strings.HasSuffix(k.Key, "URL_HOST")
	if s.Schema.Listed(key) == nil || !isInLinks && !slices.ContainsFunc(s.Compose.UsesOf(k.Key), followsHost) {
		return ""
	}
	return key
}

func (s *Setup) isPublishedPort(key string) bool {
	return slices.ContainsFunc(s.Compose.UsesOf(key), func(use compose.Use) bool { return use.Field == "ports" })
}

// schemeBeside finds the key that says whether a host is reached over https, or "". A switch that comes with
// a certificate makes the app serve TLS itself, which is another matter.
func (s *Setup) schemeBeside(k addressKey) string {
	if s.Schema.Listed(k.schemeKey) != nil {
		return k.schemeKey
	}
	for _, end := range [...]int{strings.LastIndexByte(k.Key, '_'), strings.IndexByte(k.Key, '_'), -1} {
		for _, ending := range [...]string{"PROTOCOL", "SCHEME", "PROTO", "HTTP_PROTOCOL", "HTTP_SCHEME", "URL_SCHEME", "HTTP_TYPE", "HTTPS", "USE_HTTPS", "SSL"} {
			f := s.Schema.Listed(k.Key[:end+1] + ending)
			switch {
			case f == nil || f.Disabled && !k.Disabled:
			case end < 0 && strings.Contains(k.Key, "_") && (k.claim == noClaim || f.Type == fields.Boolean): // it may be about something else
			case ending == "SSL" && !mentions(f.Description, "proxy"):
			case f.Type == fields.Boolean && !mentions(f.Description, "cert"):
				return f.Key
			case !strings.HasSuffix(ending, "HTTPS") && slices.Contains([]string{"", "http", "https"}, f.Default):
				return f.Key
			}
		}
	}
	return ""
}
