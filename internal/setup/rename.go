package setup

import (
	"strings"

	"configui/internal/patterns"
)

// followNames has a server's clients follow when the user or the database that it is set up with gets another name.
func (d *Draft) followNames() {
	s := d.setup
	for _, l := range s.serverLinks(d.before, s.urlKeys(d.before)) {
		d.followName(l, l.login.user, userWords[:], withUser)
		d.followName(l, l.login.database, []string{"NAME", "DATABASE", "DB"}, withDatabase)
	}
}

func (d *Draft) followName(l link, from supply, endings []string, rename func(url, old, name string) string) {
	s := d.setup
	old, name := s.supplied(d.before, from), s.supplied(d.now, from)
	if from.key == "" || old == "" || name == "" || old == name {
		return
	}
	var changes []Change
	for _, h := range l.holders[1:] {
		c := Change{Key: h.key, Value: name, Cause: FollowsKey, Follows: from.key, KeepsPassword: true}
		switch {
		case h.key == "" || !h.sure && s.held(d.before, h) != s.held(d.before, l.holders[0]):
		case h.part == whole:
			if c.Key = s.sibling(h.key, endings...); c.Key != "" && d.now.Expressions[c.Key] == "" && s.Effective(d.now, c.Key) == old {
				changes = append(changes, c)
			}
		case patterns.Compiled(`^[\w.-]+$`).MatchString(name):
			url := s.Effective(d.now, h.key)
			if expression := d.now.Expressions[h.key]; expression != "" {
				url, c.Expand = expression, true
			}
			if c.Value = rename(url, old, name); c.Value != url {
				changes = append(changes, c)
			}
		}
	}
	d.add(changes)
}

func withUser(url, old, name string) string {
	return strings.Replace(url, "://"+old+":", "://"+name+":", 1)
}

func withDatabase(url, old, name string) string {
	base, query, hasQuery := strings.Cut(url, "?")
	if base, found := strings.CutSuffix(base, "/"+old); found && !strings.HasSuffix(base, "/") {
		if url = base + "/" + name; hasQuery {
			url += "?" + query
		}
	}
	return url
}
