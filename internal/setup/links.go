package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
)

// link is the places that must hold one value. The first leads.
type link struct {
	holders []holder
	login   *login // nil unless the value is a bundled server's password
}

// holder is one of those places: a key, or else Compose's own text or another env file, which cannot follow.
type holder struct {
	supply
	part part
	// sure means that it must agree with the lead. Otherwise it only follows while it does.
	sure bool
}

// part is where in a value the linked text stands.
type part uint8

const (
	whole part = iota
	inURL
	afterUser // user/password or user:password
)

func (p part) of(text string) string {
	switch p {
	case inURL:
		return passwordOf(text)
	case afterUser:
		if at := strings.IndexAny(text, "/:"); at >= 0 {
			return text[at+1:]
		}
		return ""
	}
	return text
}

func (s *Setup) held(v Values, h holder) string { return h.part.of(s.supplied(v, h.supply)) }

// name is what a message calls the place.
func (h holder) name() string { return cmp.Or(h.key, h.place.String()) }

// isComputed reports whether a reference stands there, which follows by itself.
func (s *Setup) isComputed(v Values, h holder) bool {
	written := v.Expressions[h.key]
	if use, found := s.fallbackOf(h.key); found && v.Text[h.key] == "" {
		written = use.Fallback
	}
	if h.part == inURL {
		span, _ := passwordSpan(written)
		written = written[span.From:span.To]
	}
	return strings.Contains(written, "$")
}

// put gives the change that makes a key hold a text.
func (s *Setup) put(v Values, h holder, text string) (Change, bool) {
	c, current := Change{Key: h.key, Value: text}, s.Effective(v, h.key)
	switch h.part {
	case afterUser:
		if !strings.ContainsAny(current, "/:") {
			current += "/"
		}
		c.Value = strings.TrimSuffix(current, h.part.of(current)) + text
	case inURL:
		if expression := v.Expressions[h.key]; expression != "" {
			current, c.Expand = expression, true
		}
		var ok bool
		c.Value, ok = withPassword(current, text)
		return c, ok
	}
	return c, true
}

// links depend on the values, since a URL belongs to a bundled server only while it points there.
func (s *Setup) links(v Values) []link {
	urls := s.urlKeys(v)
	return slices.Concat(s.serverLinks(v, urls), s.statedLinks(v), s.urlLinks(v, urls), s.twinLinks())
}

// urlKeys lists the keys that hold a URL with a login, or one that reaches a bundled server.
func (s *Setup) urlKeys(v Values) []string {
	var keys []string
	for _, f := range s.Schema.Fields {
		text := v.Text[f.Key]
		if use, found := s.fallbackOf(f.Key); found && text == "" {
			text = use.Fallback
		}
		mayHaveLogin := hasPassword(text) || len(s.servers) > 0 && strings.Contains(text, "://")
		if mayHaveLogin && !isUnlinked(f) {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

func isUnlinked(f *fields.Field) bool { return len(f.Links) == 0 && f.Declares(fields.AboutLink) }

// statedLinks are those that the fields have, from decorators or from studyLinks.
func (s *Setup) statedLinks(v Values) []link {
	var links []link
	seen := map[string]bool{}
	for _, f := range s.Schema.Fields {
		if len(f.Links) == 0 || seen[f.Key] {
			continue
		}
		var l link
		for queue := []string{f.Key}; len(queue) > 0; queue = queue[1:] {
			linked := s.Schema.Listed(queue[0])
			if linked == nil || seen[linked.Key] {
				continue
			}
			seen[linked.Key], queue = true, append(queue, linked.Links...)
			h := holder{supply: supply{key: linked.Key}, sure: !s.looselyLinked[linked.Key]}
			if linked.PasswordOnly || hasPassword(s.Effective(v, linked.Key)) {
				h.part = inURL
			}
			l.holders = append(l.holders, h)
		}
		slices.SortStableFunc(l.holders, func(a, b holder) int { return cmp.Compare(a.part, b.part) })
		links = append(links, l)
	}
	return links
}

// urlLinks join a password to the URLs that spell it out again, where no Compose file says which server they mean.
func (s *Setup) urlLinks(v Values, urls []string) []link {
	if len(urls) == 0 {
		return nil
	}
	byText := map[string][]string{}
	for _, key := range urls {
		text, sample := s.Effective(v, key), s.Schema.Listed(key).Default
		now, atFirst := passwordOf(text), passwordOf(sample)
		byText[now] = append(byText[now], key)
		if atFirst != now {
			byText[atFirst] = append(byText[atFirst], key)
		}
	}
	delete(byText, "")
	asked := map[string]int{}
	urlsWith := func(password string) []string {
		if asked[password]++; asked[password] > mostHolders {
			return nil
		}
		return byText[password]
	}
	var links []link
	for _, c := range s.credentials {
		f, password := s.Schema.Listed(c.key), v.Text[c.key]
		if !isPasswordName(c.name) || password == "" || s.loginOf(c.key) != nil {
			continue
		}
		l := link{holders: []holder{{supply: supply{key: c.key}, sure: true}}}
		candidates := urlsWith(password)
		if f.Default != password {
			candidates = slices.Concat(candidates, urlsWith(f.Default))
		}
		for _, key := range candidates[:min(len(candidates), mostHolders)] {
			text, url := s.Effective(v, key), s.Schema.Listed(key)
			address := parseServerAddress(text)
			if s.meansSameAccount(v, c, key, address) {
				wasLinked := f.Default != "" && passwordOf(url.Default) == f.Default && address == parseServerAddress(url.Default)
				l.holders = append(l.holders, holder{supply: supply{key: key}, part: inURL, sure: wasLinked})
			}
		}
		if len(l.holders) > 1 {
			links = append(links, l)
		}
	}
	return links
}

// mostHolders bounds the work where thousands of keys share one sample.
const mostHolders = 64

func (s *Setup) meansSameAccount(v Values, c credential, urlKey string, address serverAddress) bool {
	user := v.Text[c.userKey]
	if user != "" && address.user != "" && user != address.user {
		return false
	}
	// A bundled server's own logins have their links already.
	if srv := s.serverAt(address.host); srv != nil {
		isOwnLogin := slices.ContainsFunc(srv.logins, func(l *login) bool { return s.userOf(v, l) == address.user })
		return user != "" && !isOwnLogin
	}
	if service := s.Compose.Service(address.host); service != nil && user != "" && s.reaches(c.key, service.Name) {
		return true
	}
	host := parseServerAddress(v.Text[c.hostKey])
	if host.host != "" && host.host != address.host && !address.isThisComputer() {
		return false
	}
	if stem := stemOf(c.key); stem != "" && strings.HasPrefix(urlKey, stem) {
		return true
	}
	return slices.ContainsFunc(images[:], func(i image) bool { return slices.Contains(i.schemes, address.scheme) && i.namesKind(c.name) })
}
