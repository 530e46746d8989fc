package setup

import (
	"cmp"
	"net/url"
	"slices"

	"configui/internal/fields/clue"
)

// fillDatabaseURL answers a needed, empty database URL with the bundled PostgreSQL's login. Clients agree on its scheme,
// which they do not on MySQL's.
func (m *maker) fillDatabaseURL() {
	s := m.setup
	stores := slices.DeleteFunc(slices.Clone(s.servers), func(srv *server) bool { return !srv.image.isStore })
	if !s.appInCompose || len(stores) != 1 || stores[0].image.kind != "postgres" || len(stores[0].logins) == 0 {
		return
	}
	srv, l := stores[0], stores[0].logins[0]
	user, password := s.userOf(m.now, l), s.held(m.now, l.lead())
	runsAsUsual := len(srv.service.Command) == 0 && srv.service.IsActive(s.Compose.Lookup(m.now.Text))
	if l.password.key == "" || password == "" || !runsAsUsual {
		return
	}
	address := url.URL{Scheme: "postgresql", User: url.UserPassword(user, password), Host: srv.service.Name + ":" + srv.image.port, Path: cmp.Or(s.supplied(m.now, l.database), user)}
	var changes []Change
	for _, f := range s.Schema.Fields {
		isOpen := m.missing[f.Key] && s.Effective(m.now, f.Key) == "" && m.IsNew(f.Key)
		if isOpen && clue.ParseName(f.Key).Is("DATABASE_URL", "DB_URL", "POSTGRES_URL") && s.reachesApp(f.Key) && !mentions(f.Description, "jdbc", "+", "sqlite") {
			changes = append(changes, Change{Key: f.Key, Value: address.String(), Cause: FollowsKey, Follows: l.password.key})
		}
	}
	m.add(changes)
}
