package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
)

// HasAddress reports whether any key holds the app's own address.
func (s *Setup) HasAddress() bool { return len(s.address.followers) > 0 }

// Address is where to open the app, or "".
func (s *Setup) Address(v Values) string {
	if own, _ := s.ownAddress(v); own.host != "" && !own.isPlaceholder() {
		return own.String()
	}
	if port := s.portOnHost(v); port != "" {
		return "http://localhost:" + port
	}
	return ""
}

// ownAddress gives the app's address as the values have it, and the key that says so. It has no host if none does.
func (s *Setup) ownAddress(v Values) (own webAddress, key string) {
	for _, candidate := range s.address.own {
		a := parseWebAddress(s.effective(v, candidate))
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
		if subdomain := s.effective(v, pieces.subdomain); subdomain != "" {
			own.host = subdomain + "." + own.host
		}
		own.scheme = cmp.Or(s.schemeIn(v, pieces.scheme), own.likelyScheme())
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
		old := s.effective(v, c.Key)
		switch c.Cause = FollowsAddress; {
		case c.Value == old:
		case v.Expressions[c.Key] != "" || v.Text[c.Key] == "" && old != "":
			computed = append(computed, c)
		default:
			plain = append(plain, c)
		}
	}
	return append(plain, s.stillNeeded(v.With(plain), computed, to)...), nil
}

// movedValues gives the value that each key has after a move.
func (s *Setup) movedValues(v Values, m move) []Change {
	var values []Change
	hasPieces := false
	for _, f := range s.Schema.Fields {
		value, pieces := s.moved(f, s.effective(v, f.Key), m), s.address.pieces[f.Key]
		if pieces != (hostPieces{}) && strings.Contains(value, m.to.host) {
			if subdomain, domain, hasDot := strings.Cut(value, "."); pieces.subdomain != "" && hasDot {
				value, values = domain, append(values, Change{Key: pieces.subdomain, Value: subdomain})
			}
			if pieces.scheme != "" {
				hasPieces, values = true, append(values, s.putScheme(v, pieces.scheme, m.to.scheme))
			}
		}
		values = append(values, Change{Key: f.Key, Value: value})
	}
	for _, key := range s.address.sockets {
		if hasPieces && s.effective(v, key) != "" {
			values = append(values, Change{Key: key, Value: strings.Replace(m.to.scheme, "http", "ws", 1)})
		}
	}
	return values
}

// schemeIn reads a key that holds a scheme, or that switches https on.
func (s *Setup) schemeIn(v Values, key string) string {
	switch value := s.effective(v, key); {
	case value == "" || s.Schema.Listed(key).Type != fields.Boolean:
		return value
	case isOn(value):
		return "https"
	}
	return "http"
}

func (s *Setup) putScheme(v Values, key, scheme string) Change {
	switch f := s.Schema.Listed(key); {
	case s.schemeIn(v, key) == scheme:
		return Change{Key: key, Value: s.effective(v, key)}
	case f.Type != fields.Boolean:
		return Change{Key: key, Value: scheme}
	case scheme == "https":
		return Change{Key: key, Value: f.Options[0]}
	default:
		return Change{Key: key, Value: f.Options[1]}
	}
}

// stillNeeded leaves out the values that references bring about by themselves, and keeps a reference where only the scheme before it is wrong.
func (s *Setup) stillNeeded(v Values, changes []Change, to webAddress) []Change {
	var needed []Change
	for _, c := range changes {
		if s.effective(v, c.Key) == c.Value {
			continue
		}
		if _, rest, found := strings.Cut(v.Expressions[c.Key], "://"); found {
			kept := Change{Key: c.Key, Value: cmp.Or(parseWebAddress(c.Value).scheme, to.scheme) + "://" + rest, Expand: true, Cause: c.Cause}
			if v.With([]Change{kept}).Text[c.Key] == c.Value {
				c = kept
			}
		}
		needed, v = append(needed, c), v.With([]Change{c})
	}
	return needed
}

// moved gives a key's value after a move. A value that the person has pointed elsewhere stays.
func (s *Setup) moved(f *fields.Field, value string, m move) string {
	old := parseWebAddress(value)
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
	case s.isAddressList(f):
		return m.inList(f, value, s.address.toFill[f.Key])
	}
	isOwn := slices.Contains(s.address.own, f.Key)
	if value == "" {
		sample, _ := s.firstValue(f)
		old = parseWebAddress(sample)
		m.from.path = ""
	} else if !m.covers(old) && value != f.Default && (!isOwn || f.Key != s.address.own[0]) {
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
		old = webAddress{}
	}
	return old.movedTo(m.to, m.from.path).String()
}

func (s *Setup) isAddressList(f *fields.Field) bool {
	name := addressName{Name: clue.ParseName(f.Key)}
	return f.Type == fields.List || name.EndsIn("HOSTS", "DOMAINS", "HOSTNAMES") || name.listsOrigins()
}

const listPunctuation = ", []\"'"

func listItems(text string) []string {
	// The brackets of [::1] are its own.
	items := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", \"'", r) })
	for i, item := range items {
		if !strings.Contains(item, "::") {
			items[i] = strings.Trim(item, listPunctuation)
		}
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

func firstItem(text string) string {
	if items := listItems(text); len(items) > 0 && strings.ContainsAny(text, ",[") {
		return items[0]
	}
	return text
}

// inList puts the address in place of the old one, or else adds it. The names of this computer stay in a list of
// hosts, since health checks use them.
func (m move) inList(f *fields.Field, value string, fillsEmpty bool) string {
	items := listItems(value)
	ofHosts := f.Address == fields.AddressHost || f.Address == fields.AddressHostPort
	wanted := m.written(f.Address, webAddress{})
	switch {
	case slices.Contains(items, "*") || slices.Contains(items, wanted) || len(items) == 1 && (clue.IsNothing(value) || clue.IsBoolean(value)):
		return value
	case len(items) == 0 && !fillsEmpty:
		return value
	case len(items) == 0 && value != "":
		return `["` + wanted + `"]`
	case len(items) == 0 && ofHosts && m.to.host != "localhost":
		return wanted + ",localhost,127.0.0.1"
	case len(items) == 0:
		return wanted
	}
	at := slices.IndexFunc(items, func(item string) bool {
		old := parseWebAddress(item)
		if ofHosts {
			return m.covers(old) && !old.isLoopback()
		}
		isOnly := len(items) == 1 && f.Type != fields.List && old.isSample()
		return old.isURL() && (old.origin() == m.from.origin() || old.isPlaceholder() || isOnly)
	})
	if at >= 0 {
		start := indexOfItem(value, items, at)
		return value[:start] + m.written(f.Address, parseWebAddress(items[at])) + value[start+len(items[at]):]
	}
	start := indexOfItem(value, items, 0)
	return value[:start] + wanted + separatorOf(f, value, items) + value[start:]
}

func indexOfItem(value string, items []string, wanted int) int {
	at := 0
	for _, item := range items[:wanted] {
		at += strings.Index(value[at:], item) + len(item)
	}
	return at + strings.Index(value[at:], items[wanted])
}

// separatorOf gives what stands between two items, quotes included.
func separatorOf(f *fields.Field, value string, items []string) string {
	end := indexOfItem(value, items, 0) + len(items[0])
	switch {
	case len(items) > 1:
		return value[end:indexOfItem(value, items, 1)]
	case strings.HasPrefix(value[end:], `"`) || strings.HasPrefix(value[end:], "'"):
		return value[end:end+1] + "," + value[end:end+1]
	case mentions(f.OwnHelp, "space-separated", "space separated", "separated by spaces"):
		return " "
	}
	return ","
}
