package setup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields/clue"
	"configui/internal/secret"
)

// credential is a key that is a secret as a whole, with the keys that say what it is for.
type credential struct {
	key              string
	name             clue.Name
	hostKey, userKey string
}

func (s *Setup) studyCredentials() {
	for _, f := range s.Schema.Fields {
		if f.Secret && !f.PasswordOnly && !isUnlinked(f) {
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
		signsInOtherwise := l != nil && c.part == inURL && s.held(v, c.holder) == "" && s.held(v, l.holders[0]) != ""
		if l != nil && !signsInOtherwise {
			c.sure = c.sure && sure
			l.holders = append(l.holders, c.holder)
		}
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
		if user == c.user || user == "" && c.user == "default" || c.user == "" && len(candidates) == 1 {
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
		clients = append(clients, s.urlClients(supply{key: key}, s.effective(v, key))...)
	}
	for _, c := range s.credentials {
		if s.loginOf(c.key) == nil {
			clients = append(clients, s.keyClients(supply{key: c.key}, c.name, s.forApp(v, c.hostKey), s.forApp(v, c.userKey))...)
		}
	}
	return slices.Concat(clients, s.clientsInCompose(v), s.clientsElsewhere())
}

// forApp gives a key's value as a container gets it, which Compose may set in its own text.
func (s *Setup) forApp(v Values, key string) string {
	if key == "" {
		return ""
	}
	if literal, found := s.literals[key]; found && s.serverAt(literal.Raw) != nil {
		return literal.Raw
	}
	return s.effective(v, key)
}

func (s *Setup) urlClients(from supply, text string) []client {
	address, hasPassword := parseServerAddress(text), secret.HasPassword(text)
	named := s.serverAt(address.host)
	var clients []client
	for _, srv := range s.servers {
		speaks := slices.Contains(srv.image.schemes, address.scheme)
		mayGetOne := speaks && (address.user != "" || srv.image.flag != "")
		if srv == named && (hasPassword || mayGetOne) || address.isThisComputer() && speaks && hasPassword {
			clients = append(clients, client{holder{from, inURL, srv == named}, srv, address.user})
		}
	}
	return clients
}

func (s *Setup) keyClients(from supply, name clue.Name, host, user string) []client {
	address := parseServerAddress(host)
	named := s.serverAt(address.host)
	var clients []client
	for _, srv := range s.servers {
		// A server that is reached over HTTP takes a key, and the others a password.
		fits := isPasswordName(name) || len(srv.image.schemes) == 0 && !name.EndsIn("ID") && !strings.HasSuffix(from.key, stemOf(from.key)+"ACCESS_KEY")
		mayBeMeant := (address.host == "" || address.isThisComputer()) && srv.image.namesKind(name)
		if fits && (srv == named || mayBeMeant) {
			clients = append(clients, client{holder{from, whole, srv == named && isPasswordName(name)}, srv, user})
		}
	}
	return clients
}

// studyLiterals collects the variables that no key of the edited file decides.
func (s *Setup) studyLiterals() {
	if s.Compose == nil {
		return
	}
	s.literals = map[string]compose.Text{}
	seen := map[[2]string]bool{}
	for i := range s.Compose.Services {
		service := &s.Compose.Services[i]
		for _, v := range service.Environment {
			if seen[[2]string{v.Name, v.Value.Raw}] || s.serverAt(service.Name) != nil {
				continue
			}
			seen[[2]string{v.Name, v.Value.Raw}] = true
			if !strings.Contains(v.Value.Raw, "$") {
				s.literals[v.Name] = v.Value
			}
			if s.spellsOutSecret(v) {
				s.spelledOut = append(s.spelledOut, v)
			}
		}
	}
}

// spellsOutSecret reports whether Compose's own text has a secret, if only as the fallback of a key that the template lacks.
func (s *Setup) spellsOutSecret(v compose.Variable) bool {
	raw := v.Value.Raw
	if reference, isKey := strings.CutPrefix(raw, "${"); isKey {
		key, fallback, _ := strings.Cut(strings.TrimSuffix(reference, "}"), "-")
		if s.Schema.Listed(strings.TrimSuffix(key, ":")) != nil && s.Compose.Interpolates() {
			return false
		}
		raw = fallback
	}
	if strings.Contains(raw, "@") && secret.HasPassword(raw) {
		span := secret.PasswordSpan(raw)
		return !strings.Contains(raw[span.From:span.To], "$")
	}
	return raw != "" && !strings.Contains(raw, "$") && clue.ParseName(v.Name).Secrecy() >= clue.LikelySecret
}

func (s *Setup) clientsInCompose(v Values) []client {
	var clients []client
	for _, variable := range s.spelledOut {
		from := supply{raw: variable.Value.Raw, place: variable.Value.Place}
		if text := s.resolve(v, from.raw); secret.HasPassword(text) {
			clients = append(clients, s.urlClients(from, text)...)
			continue
		}
		stem := stemOf(variable.Name)
		for _, c := range s.keyClients(from, clue.ParseName(variable.Name), s.literals[stem+"HOST"].Raw, s.literals[stem+"USER"].Raw) {
			c.sure = false // the host and the user may be another service's
			clients = append(clients, c)
		}
	}
	return clients
}

// clientsElsewhere are those in the other env files that Compose reads.
func (s *Setup) clientsElsewhere() []client {
	var clients []client
	for _, file := range slices.Sorted(maps.Keys(s.Compose.Others)) {
		values := s.Compose.Others[file]
		for _, key := range slices.Sorted(maps.Keys(values)) {
			from, stem := supply{text: values[key], place: compose.Place{File: file}, other: true}, stemOf(key)
			if secret.HasPassword(from.text) {
				clients = append(clients, s.urlClients(from, from.text)...)
			} else if name := clue.ParseName(key); from.text != "" && isPasswordName(name) && values[stem+"HOST"] != "" {
				clients = append(clients, s.keyClients(from, name, values[stem+"HOST"], cmp.Or(values[stem+"USER"], values[stem+"USERNAME"]))...)
			}
		}
	}
	return clients
}
