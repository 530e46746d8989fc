package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields/clue"
)

// credential is a key that is a secret as a whole, with the keys that say what it is for.
type credential struct {
	key              string
	name             clue.Name
	hostKey, userKey string
}

func (s *Setup) studyCredentials() {
	for _, f := range s.Schema.Fields {
		if f.IsKnownSecret() && !f.PasswordOnly && !isUnlinked(f) {
			s.credentials = append(s.credentials, credential{
				key: f.Key, name: clue.ParseName(f.Key),
				hostKey: s.sibling(f.Key, hostWords[:]...), userKey: s.sibling(f.Key, userWords[:]...),
			})
		}
	}
}

// client is a place that holds the password with which something signs in to a bundled server.
type client struct {
	holder
	server *server
	user   string
}

// serverLinks give each login its clients.
func (s *Setup) serverLinks(v Values, urls []string) []link {
	var links []link
	for _, srv := range s.servers {
		for _, l := range srv.logins {
			if lead := l.lead(); lead.key == "" || !isUnlinked(s.Schema.Listed(lead.key)) {
				links = append(links, link{holders: []holder{lead}, login: l})
			}
		}
	}
	if len(links) == 0 {
		return nil
	}
	for _, c := range s.clients(v, urls) {
		l, sure := s.linkOf(v, c, links)
		// A URL without the password that its server has must get that from another key.
		hasNone := c.part == inURL && s.held(v, c.holder) == "" && !strings.Contains(s.supplied(v, c.supply), ":@")
		if l != nil && (!hasNone || s.held(v, l.holders[0]) == "") {
			c.sure = c.sure && sure
			l.holders = append(l.holders, c.holder)
		}
	}
	for i, l := range links {
		links[i] = s.pinCopies(l, s.held(v, l.holders[0]))
	}
	return links
}

// linkOf picks the login that a client uses: by its user, or else by its password.
func (s *Setup) linkOf(v Values, c client, links []link) (found *link, sure bool) {
	var candidates []*link
	for i := range links {
		if links[i].login.server == c.server {
			candidates = append(candidates, &links[i])
		}
	}
	for _, l := range candidates {
		user := s.userOf(v, l.login)
		isNameless := user == "" && c.user == "default" // as Redis calls its one user
		isOnlyOne := c.user == "" && len(candidates) == 1
		if user == c.user || isNameless || isOnlyOne {
			return l, true
		}
	}
	for _, l := range candidates {
		if password := s.held(v, c.holder); password != "" && password == s.held(v, l.holders[0]) {
			return l, false
		}
	}
	return nil, false
}

func (s *Setup) clients(v Values, urls []string) []client {
	var clients []client
	for _, key := range urls {
		clients = append(clients, s.urlClients(supply{key: key}, s.Effective(v, key))...)
	}
	for _, c := range s.credentials {
		if s.loginOf(c.key) == nil {
			clients = append(clients, s.credentialClients(v, c)...)
		}
	}
	return slices.Concat(clients, s.clientsInCompose(v), s.clientsInCommands(), s.clientsElsewhere())
}

func (s *Setup) credentialClients(v Values, c credential) []client {
	user, _, withUser := strings.Cut(v.Text[c.key], ":")
	if !withUser || !c.name.EndsIn("AUTH", "CREDENTIALS", "CREDS", "USERPASS") {
		return s.keyClients(supply{key: c.key}, c.name, s.forApp(v, c.hostKey), s.forApp(v, c.userKey))
	}
	asPassword := append(slices.Clone(c.name), "PASSWORD")
	clients := s.keyClients(supply{key: c.key}, asPassword, s.forApp(v, c.hostKey), user)
	for i := range clients {
		clients[i].part = afterUser
	}
	return clients
}

// forApp gives a key's value as a container gets it, which Compose may set in its own text.
func (s *Setup) forApp(v Values, key string) string {
	if key == "" {
		return ""
	}
	if literal, found := s.literals[key]; found && s.serverAt(literal.Raw) != nil {
		return literal.Raw
	}
	return s.Effective(v, key)
}

func (s *Setup) urlClients(from supply, text string) []client {
	address, signsIn := parseServerAddress(text), hasPassword(text)
	named := s.serverAt(address.host)
	isNearby := address.host != "" && s.mayBeBundled(address)
	var clients []client
	for _, srv := range s.servers {
		speaks := slices.Contains(srv.image.schemes, address.scheme)
		mayBeMeant := isNearby && signsIn && (speaks || address.scheme == "")
		mayGetOne := speaks && (address.user != "" || srv.image.flag != "")
		if srv == named && (signsIn || mayGetOne) || mayBeMeant {
			clients = append(clients, client{holder{from, inURL, srv == named}, srv, address.user})
		} else if srv == named && speaks && srv.image.assumed != "" {
			// The URL has no place for a password, so the one that its client assumes has to stay.
			fixed := supply{text: srv.image.assumed, place: cmp.Or(from.place, compose.Place{File: from.key})}
			clients = append(clients, client{holder{fixed, whole, false}, srv, ""})
		}
	}
	return clients
}

// mayBeBundled tells a host that names no particular server. A bare name may be that of a pooler in front of one.
func (s *Setup) mayBeBundled(address serverAddress) bool {
	return address.isThisComputer() || s.serverAt(address.host) == nil && !strings.Contains(address.host, ".")
}

func (s *Setup) keyClients(from supply, name clue.Name, host, user string) []client {
	address := parseServerAddress(host)
	named := s.serverAt(address.host)
	var clients []client
	for _, srv := range s.servers {
		// A server that is reached over HTTP takes a key, and the others a password.
		fits := isPasswordName(name) || len(srv.image.schemes) == 0 && !name.EndsIn("ID") && !strings.HasSuffix(from.key, stemOf(from.key)+"ACCESS_KEY")
		mayBeMeant := s.mayBeBundled(address) && (srv.image.namesKind(name) || s.hasUnusualSample(from.key, name, srv))
		if fits && (srv == named || mayBeMeant) {
			sure := srv == named && (isPasswordName(name) || user != "" && name.Has("SECRET"))
			clients = append(clients, client{holder{from, whole, sure}, srv, user})
		}
	}
	return clients
}

// hasUnusualSample reports whether a key's sample would hardly be a server's too by chance.
func (s *Setup) hasUnusualSample(key string, name clue.Name, srv *server) bool {
	f := s.Schema.Listed(key)
	if f == nil || isSignInName(name) || isOutsideAccount(name) || name.IsOwnSecret("") {
		return false
	}
	sample := s.sampleOf(f)
	return !isCommonSample(sample) || len(srv.image.schemes) == 0 && mentions(sample, srv.image.kind)
}

// isReachedWithoutPassword reports whether Compose's own text sends a service to a server with no password to give.
func (s *Setup) isReachedWithoutPassword(l *login) bool {
	return slices.ContainsFunc(s.Compose.Services, func(service compose.Service) bool {
		return !s.reaches(l.password.key, service.Name) && slices.ContainsFunc(service.Environment, func(v compose.Variable) bool {
			address := parseServerAddress(v.Value.Raw)
			isPlain := !strings.ContainsAny(v.Value.Raw, "$@")
			return isPlain && slices.Contains(l.server.image.schemes, address.scheme) && s.serverAt(address.host) == l.server
		})
	})
}
