package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/message"
)

// An app may have a server's sample password built in as its own default. A new one would then lock it out.

// switchOnClients sets the commented-out keys that show such a default, where no other key passes the password on.
func (m *maker) switchOnClients(lead *fields.Field, password string) {
	s := m.setup
	l := s.loginOf(lead.Key)
	if l == nil || m.hasClient(l) {
		return
	}
	for _, h := range m.commentedClients(l) {
		value, ok := password, true
		if h.part == inURL {
			value, ok = withPassword(s.Schema.Listed(h.key).Default, password)
		}
		if ok {
			m.take(Change{Key: h.key, Value: value, Cause: FollowsKey, Follows: lead.Key})
		}
	}
}

// nameUser spells out the usual user of a server that has got a password, since some fall back on both or on neither.
func (m *maker) nameUser(lead *fields.Field) {
	l := m.setup.loginOf(lead.Key)
	if l == nil || l.defaultUser == "" || l.user.key == "" || !m.IsNew(l.user.key) {
		return
	}
	user, set := m.now.Text[l.user.key]
	if set && user == "" && m.setup.resolve(m.now, l.user.raw) == "" {
		m.take(Change{Key: l.user.key, Value: cmp.Or(m.setup.Effective(m.now, l.user.key), l.defaultUser), Cause: FollowsKey, Follows: lead.Key})
	}
}

func (m *maker) hasClient(l *login) bool {
	return slices.ContainsFunc(m.linksOf[l.password.key], func(link *link) bool {
		return slices.ContainsFunc(link.holders[1:], func(h holder) bool { return h.sure || m.setup.held(m.now, h) != "" })
	})
}

func (m *maker) commentedClients(l *login) []holder {
	s, sample := m.setup, m.setup.held(m.now, l.lead())
	var holders []holder
	add := func(clients []client) {
		for _, c := range clients {
			f := s.Schema.Listed(c.key)
			isMeant := c.server == l.server && (c.sure || c.part == whole) && c.part.of(f.Default) == sample
			if isMeant && m.isOpen(c.holder) && s.Effective(m.now, f.Key) == "" && s.reachesApp(f.Key) {
				holders = append(holders, c.holder)
			}
		}
	}
	if sample == "" {
		return nil
	}
	for _, f := range s.Schema.Fields {
		if f.Disabled && spellsOutPassword(f.Default) {
			add(s.urlClients(supply{key: f.Key}, f.Default))
		}
	}
	for _, c := range s.credentials {
		if f := s.Schema.Listed(c.key); f.Disabled && f.Default == sample && s.loginOf(c.key) == nil {
			add(s.keyClients(supply{key: c.key}, c.name, s.forApp(m.now, c.hostKey), ""))
		}
	}
	return holders
}

// reachesApp reports whether a service other than the servers gets a key.
func (s *Setup) reachesApp(key string) bool {
	return slices.ContainsFunc(s.Compose.Deliveries(key), func(d compose.Delivery) bool { return s.serverAt(d.Service) == nil })
}

// isKnownOtherwise reports whether a database has a sample password that nothing passes on to the app, which must have it from
// a file of its own.
func (m *maker) isKnownOtherwise(f *fields.Field) bool {
	s := m.setup
	l := s.loginOf(f.Key)
	isAppsDatabase := l != nil && l.server.image.isStore && s.appInCompose
	if !isAppsDatabase || s.Effective(m.now, f.Key) == "" || m.Together {
		return false
	}
	isPassedOn := func(l *login) bool {
		if l.password.key == "" || s.reachesApp(l.password.key) || m.hasClient(l) {
			return true
		}
		return slices.ContainsFunc(s.Schema.Fields, func(other *fields.Field) bool { return strings.Contains(m.now.Expressions[other.Key], l.password.key) })
	}
	readsFile := func(service compose.Service) bool {
		return s.readsFileItself(service) || slices.ContainsFunc(service.EnvFiles, func(f compose.EnvFile) bool { return f.Path != s.Compose.Target })
	}
	if slices.ContainsFunc(l.server.logins, isPassedOn) || slices.ContainsFunc(s.Compose.Services, readsFile) || len(l.server.service.Ports) > 0 {
		return false
	}
	m.settled[f.Key] = true
	m.Advice = append(m.Advice, message.New("{0} keeps its published value, because nothing passes it on to the app, which may have the same one in a file of its own.", f.Key))
	return true
}
