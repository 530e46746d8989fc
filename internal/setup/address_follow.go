package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/clue"
)

// HasAddress reports whether any key holds the app's own address.
func (s *Setup) HasAddress() bool { return len(s.address.followers) > 0 }

// Address is where to open the app, or "".
func (s *Setup) Address(v Values) string {
	if own, key := s.ownAddress(v); own.host != "" && (!own.isPlaceholder() || !s.isTemplates(v, key)) {
		return own.String()
	}
	// Some templates have the address only in a list of allowed hosts.
	for _, key := range s.address.followers {
		for _, item := range listItems(v.Text[key]) {
			a := parseWebAddress(item)
			isReal := isHostName(a.host) && strings.Contains(a.host, ".") && !a.isLoopback()
			if sample, _ := s.firstValue(s.Schema.Listed(key)); isReal && !slices.Contains(listItems(sample), item) {
				return webAddress{scheme: cmp.Or(a.scheme, a.likelyScheme()), host: a.host, port: a.port}.String()
			}
		}
	}
	if port := s.portOnHost(v); port != "" {
		return "http://localhost:" + port
	}
	return ""
}

// ownAddress gives the app's address as the values have it, and the key that says so. It has no host if none does.
func (s *Setup) ownAddress(v Values) (own webAddress, key string) {
	for _, candidate := range s.address.own {
		a := parseWebAddress(firstItem(s.Effective(v, candidate)))
		if a.host == "" || key != "" && !a.isURL() {
			continue
		}
		// What the key's own path has before the template's is where the app stands.
		sample, _ := s.firstValue(s.Schema.Listed(candidate))
		base, isUnder := strings.CutSuffix(strings.TrimRight(a.path, "/"), strings.TrimRight(parseWebAddress(sample).path, "/"))
		own, key = webAddress{scheme: strings.Replace(a.scheme, "ws", "http", 1), host: a.host, port: a.port}, candidate
		if isUnder {
			own.path = base
		}
		if a.isURL() {
			break // a URL says more than a host
		}
		pieces := s.address.pieces[key]
		if subdomain := s.Effective(v, pieces.subdomain); subdomain != "" {
			own.host = subdomain + "." + own.host
		}
		own.scheme = cmp.Or(s.schemeIn(v, pieces.scheme), own.likelyScheme())
		if port := s.Effective(v, pieces.port); port != "" && port != own.defaultPort() {
			own.port = port
		}
	}
	return own, key
}

// move is a change of the app's address.
type move struct{ from, to webAddress }

// FollowAddress gives the changes that move the app to an address.
func (s *Setup) FollowAddress(v Values, url string) ([]Change, error) {
	to, err := parseGivenAddress(url)
	if err != nil {
		return nil, err
	}
	from, _ := s.ownAddress(v)
	m := move{from, to}
	var plain, computed []Change
	for _, c := range s.movedValues(v, m) {
		old := s.Effective(v, c.Key)
		switch c.Cause = FollowsAddress; {
		case c.Value == old:
		case v.Expressions[c.Key] != "" || v.Text[c.Key] == "" && old != "":
			computed = append(computed, c)
		default:
			plain = append(plain, c)
		}
	}
	return append(plain, s.stillNeeded(v.With(plain), computed)...), nil
}

// movedValues gives the value that each key has after a move.
func (s *Setup) movedValues(v Values, m move) []Change {
	var values []Change
	hasPieces := false
	for _, f := range s.Schema.Fields {
		value, pieces := s.moved(f, s.Effective(v, f.Key), m), s.address.pieces[f.Key]
		if pieces != (hostPieces{}) && strings.Contains(value, m.to.host) {
			if subdomain, domain, hasDot := strings.Cut(value, "."); pieces.subdomain != "" && hasDot {
				value, values = domain, append(values, Change{Key: pieces.subdomain, Value: subdomain})
			}
			// A reverse proxy may hold the usual port, so a published one moves only to a port that the person names.
			if pieces.port != "" && (m.to.port != "" || !s.isPublishedPort(pieces.port)) {
				values = append(values, Change{Key: pieces.port, Value: cmp.Or(m.to.port, m.to.defaultPort())})
			}
			if pieces.scheme != "" {
				hasPieces, values = true, append(values, s.putScheme(v, pieces.scheme, m.to.scheme))
			}
		}
		values = append(values, Change{Key: f.Key, Value: value})
	}
	for _, key := range s.address.sockets {
		if hasPieces && s.Effective(v, key) != "" {
			values = append(values, Change{Key: key, Value: strings.Replace(m.to.scheme, "http", "ws", 1)})
		}
	}
	return values
}

// schemeIn reads a key that holds a scheme, or that switches https on.
func (s *Setup) schemeIn(v Values, key string) string {
	switch value := s.Effective(v, key); {
	case value == "" || s.Schema.Listed(key).Type != fields.Boolean:
		return value
	case fields.MeansTrue(value):
		return "https"
	}
	return "http"
}

func (s *Setup) putScheme(v Values, key, scheme string) Change {
	switch f := s.Schema.Listed(key); {
	case s.schemeIn(v, key) == scheme:
		return Change{Key: key, Value: s.Effective(v, key)}
	case f.Type != fields.Boolean:
		return Change{Key: key, Value: scheme}
	case scheme == "https":
		return Change{Key: key, Value: f.Options[0]}
	default:
		return Change{Key: key, Value: f.Options[1]}
	}
}

// stillNeeded leaves out the values that references bring about by themselves. A key waits for those that it refers to.
func (s *Setup) stillNeeded(v Values, pending []Change) []Change {
	const longestChain = 4
	var needed []Change
	for round := 1; ; round++ {
		pending = slices.DeleteFunc(pending, func(c Change) bool { return s.Effective(v, c.Key) == c.Value })
		if len(pending) == 0 {
			return needed
		}
		isPending := make(map[string]bool, len(pending))
		for _, c := range pending {
			isPending[c.Key] = round < longestChain
		}
		var ready, waiting []Change
		for _, c := range pending {
			if s.refersTo(v, c.Key, isPending) {
				waiting = append(waiting, c)
			} else {
				ready = append(ready, keepingReferences(v, c))
			}
		}
		needed, v, pending = append(needed, ready...), v.With(ready), waiting
	}
}

func (s *Setup) refersTo(v Values, key string, names map[string]bool) bool {
	use, _ := s.fallbackOf(key)
	return slices.ContainsFunc(envfile.NamesIn(cmp.Or(v.Expressions[key], use.Fallback)), func(name string) bool { return names[name] })
}

// keepingReferences changes the scheme alone of "http://${DOMAIN}", where that gives the value.
func keepingReferences(v Values, c Change) Change {
	_, rest, found := strings.Cut(v.Expressions[c.Key], "://")
	expression := parseWebAddress(c.Value).scheme + "://" + rest
	resolved := envfile.Resolve(expression, func(name string) (string, bool) {
		value, set := v.Text[name]
		return value, set
	})
	if found && resolved == c.Value {
		c.Value, c.Expand = expression, true
	}
	return c
}

// moved gives a key's value after a move. A value that the person has pointed elsewhere stays.
func (s *Setup) moved(f *fields.Field, value string, m move) string {
	old := parseWebAddress(value)
	m.from.host, m.to.host = s.address.below[f.Key]+m.from.host, s.address.below[f.Key]+m.to.host
	switch {
	case f.Address == "":
		// The person has filled in another key with the app's address.
		isOptedOut := f.Declares(fields.AboutAddress) || namesOtherServer(clue.ParseName(f.Key))
		if old.isURL() && !m.from.isSample() && old.origin() == m.from.origin() && !isOptedOut {
			return old.movedTo(m.to, m.from.path).String()
		}
		return value
	case value == "" && !s.address.toFill[f.Key]:
		return value
	case s.isAddressList(f), !old.isURL() && strings.Contains(value, ","):
		return m.inList(f, value, s.address.toFill[f.Key])
	}
	isFirst := len(s.address.own) > 0 && f.Key == s.address.own[0]
	if value == "" {
		sample, _ := s.firstValue(f)
		old = parseWebAddress(sample)
		m.from.path = ""
	} else if !m.covers(old) && value != f.Default && !isFirst {
		return value
	}
	return m.written(f.Address, old)
}

// covers reports whether an address is the one that the app moves from, or a sample.
func (m move) covers(a webAddress) bool {
	return a.isSample() || strings.EqualFold(strings.TrimPrefix(a.host, "."), m.from.host) && (a.port == "" || a.origin() == m.from.origin())
}

func (m move) written(form fields.AddressForm, old webAddress) string {
	switch form {
	case fields.AddressHost:
		if strings.HasPrefix(old.host, ".") && m.to.likelyScheme() == "https" && !clue.IsIP(m.to.host) {
			return "." + m.to.host // a cookie's domain
		}
		return m.to.host
	case fields.AddressHostPort:
		return m.to.hostPort()
	case fields.AddressOrigin:
		m.to.path = ""
	}
	if !old.isURL() {
		old = webAddress{path: old.path}
	}
	return old.movedTo(m.to, m.from.path).String()
}
