package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/patterns"
)

// login is an account that Compose sets a server up with.
type login struct {
	server                   *server
	password, user, database supply
	defaultUser              string
	withUser                 bool // the password is written user/password
	isFurther                bool // the image itself does not read it
}

func (l *login) lead() holder {
	if l.withUser {
		return holder{l.password, afterUser, true}
	}
	return holder{l.password, whole, true}
}

// supply is where a container gets a value from.
type supply struct {
	key   string // a key of the edited file
	raw   string // or else a piece of a Compose file
	text  string // or else what another env file has
	place compose.Place
	other bool // it is decided in another env file
}

func (s *Setup) supplied(v Values, from supply) string {
	if from.key != "" {
		return s.Effective(v, from.key)
	}
	return cmp.Or(from.text, s.resolve(v, from.raw))
}

func (s *Setup) userOf(v Values, l *login) string {
	return cmp.Or(s.supplied(v, l.user), l.defaultUser)
}

func (s *Setup) studyLogins() {
	for _, srv := range s.servers {
		for _, a := range srv.image.logins {
			password, found := s.variable(srv.service, a.password)
			if !found || !strings.HasPrefix(srv.service.ImageName(), a.owner) {
				continue
			}
			user, _ := s.variable(srv.service, a.user)
			database, _ := s.variable(srv.service, a.database)
			withUser := strings.HasSuffix(a.password, "_AUTH") && (password.key == "" || strings.HasSuffix(password.key, "_AUTH"))
			srv.logins = append(srv.logins, &login{server: srv, password: password, user: user, database: database, defaultUser: a.defaultUser, withUser: withUser})
		}
		if password, found := s.flagValue(srv.service, srv.image.flag); found {
			srv.logins = []*login{{server: srv, password: password}}
		}
	}
	for _, srv := range s.servers {
		if srv.isAside = slices.ContainsFunc(srv.logins, s.isOutOfReach); srv.isAside {
			srv.logins = nil
		} else {
			s.studyFurtherLogins(srv)
		}
	}
}

// isOutOfReach tells a database that the app's container could not reach with this template, which says localhost and which
// that container would read as it stands. Such a Compose file is for developers, and the template for a server of one's own.
func (s *Setup) isOutOfReach(l *login) bool {
	host := s.Schema.Listed(s.sibling(l.password.key, "HOST"))
	if l.password.key == "" || !l.server.image.isStore || host == nil || host.Disabled || !parseServerAddress(host.Default).isThisComputer() {
		return false
	}
	mountsIt := func(service compose.Service) bool {
		_, mounts := service.MountOf(s.Compose.Target)
		return mounts && s.isApp(&service) && service.NetworkMode.Raw == ""
	}
	_, isSetByCompose := s.setByCompose(host.Key)
	return slices.ContainsFunc(s.Compose.Services, mountsIt) && !isSetByCompose && !s.reachesApp(host.Key)
}

// studyFurtherLogins takes any other password that a server is given by name for that of a user whom a script makes.
func (s *Setup) studyFurtherLogins(srv *server) {
	for _, v := range srv.service.Environment {
		if !isPasswordName(clue.ParseName(v.Name)) {
			continue
		}
		password := s.supplyOf(v.Value)
		name := clue.ParseName(password.key)
		if !isPasswordName(name) || isOutsideAccount(name) || s.loginOf(password.key) != nil || !s.Schema.Listed(password.key).Secret {
			continue
		}
		user := supply{key: s.sibling(password.key, userWords[:]...)}
		isSameUser := func(l *login) bool {
			return user.key != "" && l.user.key != "" && s.Schema.Listed(user.key).Default == s.Schema.Listed(l.user.key).Default
		}
		if !slices.ContainsFunc(srv.logins, isSameUser) {
			srv.logins = append(srv.logins, &login{server: srv, password: password, user: user, isFurther: true})
		}
	}
}

// variable finds where a service gets one of its variables.
func (s *Setup) variable(service *compose.Service, name string) (supply, bool) {
	if name == "" {
		return supply{}, false
	}
	for _, v := range service.Environment {
		if v.Name == name {
			return s.supplyOf(v.Value), true
		}
	}
	for _, file := range slices.Backward(service.EnvFiles) {
		if f := s.Schema.Listed(name); f != nil && file.Path == s.Compose.Target {
			return supply{key: s.sourceOf(f), place: file.Place}, true
		}
		if text, set := s.Compose.Others[file.Path][name]; set {
			return supply{text: text, place: compose.Place{File: file.Path}, other: true}, true
		}
	}
	return supply{}, false
}

// supplyOf picks the key that decides an expression: the password of ${USER}/${PASSWORD}, and the B of ${A:-${B}} if A is blank.
func (s *Setup) supplyOf(text compose.Text) supply {
	from := supply{raw: text.Raw, place: text.Place}
	if !strings.Contains(text.Raw, "$") {
		return from
	}
	keys := text.Keys()
	if !s.Compose.Interpolates() {
		from.other = len(keys) > 0
		return from
	}
	slices.SortFunc(keys, func(a, b string) int { return strings.Index(text.Raw, a) - strings.Index(text.Raw, b) })
	for _, key := range keys {
		f := s.Schema.Listed(key)
		if f == nil || len(keys) > 1 && clue.ParseName(key).Secrecy() < clue.LikelySecret {
			continue
		}
		if from.key = s.sourceOf(f); !f.Disabled && f.Default != "" {
			break
		}
	}
	return from
}

// sourceOf gives the key that another takes its whole value from in the template, as A does in A=${B}, or else that key itself.
func (s *Setup) sourceOf(f *fields.Field) string {
	name, isReference := strings.CutPrefix(f.Default, "$")
	name, _, _ = strings.Cut(strings.Trim(name, "{}"), ":")
	if source := s.Schema.Listed(name); isReference && source != nil && !f.Disabled {
		return source.Key
	}
	return f.Key
}

// flagValue finds what follows a flag, on a service's command line or in a variable of further arguments.
func (s *Setup) flagValue(service *compose.Service, flag string) (supply, bool) {
	if flag == "" {
		return supply{}, false
	}
	words := slices.Concat(service.Entrypoint, service.Command)
	for _, v := range service.Environment {
		words = append(words, v.Value)
	}
	for i, word := range words {
		_, rest, found := strings.Cut(word.Raw, flag)
		if !found {
			continue
		}
		if rest == "" && i+1 < len(words) {
			rest = words[i+1].Raw
		}
		word.Raw = firstArgument(rest)
		// $$NAME is left for the container's own shell.
		if name, inShell := strings.CutPrefix(word.Raw, "$$"); inShell {
			return s.variable(service, patterns.Compiled(`\w+`).FindString(name))
		}
		return s.supplyOf(word), true
	}
	return supply{}, false
}

func firstArgument(text string) string {
	text = strings.TrimLeft(text, ` ="'\`+"\n")
	depth := 0
	for i, c := range text {
		switch {
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case depth == 0 && strings.ContainsRune(" \n\"'\\;}", c):
			return text[:i]
		}
	}
	return text
}

// loginOf finds the login that a key gives its password to, or nil.
func (s *Setup) loginOf(key string) *login {
	for _, srv := range s.servers {
		for _, l := range srv.logins {
			if l.password.key == key {
				return l
			}
		}
	}
	return nil
}
