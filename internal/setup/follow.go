package setup

import (
	"cmp"
	"slices"

	"configui/internal/fields"
	"configui/internal/message"
)

// Follow changes the places that agreed with a changed one, and then what is derived from any of them.
func (d *Draft) Follow() {
	s := d.setup
	d.add(s.followPort(d.before, d.now))
	d.followNames()
	links := d.standingLinks()
	// A key can stand in two links, and pass a change from one to the other.
	for count := -1; count != len(d.Changes); {
		count = len(d.Changes)
		var changes []Change
		for _, l := range links {
			changes = append(changes, d.followers(l)...)
		}
		d.add(changes)
	}
	d.followSources()
	for _, l := range links {
		d.nameLeftBehind(l)
	}
}

// nameLeftBehind points out the lines that had a link's old value and cannot follow. One that is sure to matter is a problem instead.
func (d *Draft) nameLeftBehind(l link) {
	s, lead := d.setup, l.holders[0]
	old := s.held(d.before, lead)
	if old == "" || old == s.held(d.now, lead) {
		return
	}
	for _, h := range l.holders[1:] {
		isFixed := h.key == "" && !h.other
		if isFixed && !h.sure && s.held(d.now, h) == old {
			d.Advice = append(d.Advice, message.New("{0} spells out the old value of {1}. If it means the same secret, change it there too.", h.name(), lead.name()))
		}
	}
}

// standingLinks are the links from before the edit, without the places that it points at another account.
func (d *Draft) standingLinks() []link {
	s := d.setup
	links := s.links(d.before)
	for i := range links {
		lead, user := links[i].holders[0], ""
		if l := links[i].login; l != nil {
			user = s.userOf(d.now, l)
		}
		links[i].holders = slices.DeleteFunc(links[i].holders, func(h holder) bool { return h != lead && h.key != "" && d.hasMoved(h, user) })
	}
	return links
}

// hasMoved allows for localhost being corrected to a service's name, and for a user who is renamed with the server's own.
func (d *Draft) hasMoved(h holder, serversUser string) bool {
	s := d.setup
	if s.Schema.Listed(h.key).Declares(fields.AboutLink) {
		return false
	}
	was, is := s.accountOf(d.before, h), s.accountOf(d.now, h)
	staysLocal := was.isThisComputer() && (is.isThisComputer() || s.serverAt(is.host) != nil)
	return was.user != is.user && is.user != serversUser || was.host != is.host && !staysLocal
}

func (s *Setup) accountOf(v Values, h holder) serverAddress {
	if h.part == inURL {
		return parseServerAddress(s.Effective(v, h.key))
	}
	address := parseServerAddress(s.forApp(v, s.sibling(h.key, hostWords[:]...)))
	address.user = s.forApp(v, s.sibling(h.key, userWords[:]...))
	return address
}

func (d *Draft) followers(l link) []Change {
	s := d.setup
	at := slices.IndexFunc(l.holders, func(h holder) bool {
		return h.key != "" && s.held(d.before, h) != s.held(d.now, h) && s.held(d.now, h) != ""
	})
	if at < 0 {
		return nil
	}
	changed, old := l.holders[at], s.held(d.before, l.holders[at])
	if !changed.sure && old != s.held(d.before, l.holders[0]) {
		return nil
	}
	// A URL that only now gets its password says nothing of the server's.
	if old == "" && at > 0 && s.held(d.before, l.holders[0]) != "" {
		return nil
	}
	return d.spread(l, s.held(d.now, changed), changed.key, func(h holder) bool {
		return s.held(d.before, h) == old && (old != "" || h.sure)
	})
}

// spread gives the changes that put a value into some of a link's keys.
func (d *Draft) spread(l link, value, from string, follows func(holder) bool) []Change {
	s := d.setup
	var changes []Change
	for _, h := range l.holders {
		if h.key == "" || d.settled[h.key] || s.isComputed(d.now, h) {
			continue
		}
		if s.held(d.now, h) == value || !follows(h) || d.isSwitchedOff(h) {
			continue
		}
		if c, ok := s.put(d.now, h, value); ok {
			c.Cause, c.Follows = FollowsKey, from
			changes = append(changes, c)
		}
	}
	return changes
}

// isSwitchedOff tells a key that is commented out and that nothing falls back for, which an app does not miss.
func (d *Draft) isSwitchedOff(h holder) bool {
	s := d.setup
	_, set := d.now.Text[h.key]
	isServed := s.loginOf(h.key) != nil || s.Schema.Listed(h.key).Role == fields.BundledSecret
	return !set && !isServed && cmp.Or(s.Effective(d.now, h.key), s.Schema.Listed(h.key).Assumed) == ""
}

// followSources signs tokens again and replaces public keys, where they belonged to their source's old value.
func (d *Draft) followSources() {
	s := d.setup
	var changes []Change
	for _, key := range s.derived {
		f := s.Schema.Listed(key)
		old, value := s.Effective(d.before, f.Derived.From), s.Effective(d.now, key)
		if d.settled[key] || old == s.Effective(d.now, f.Derived.From) || d.now.Expressions[key] != "" {
			continue
		}
		belonged, _ := fits(f.Derived.Kind, value, old)
		isNeeded := f.Derived.Kind == fields.PublicKey || belonged || value == f.Default && !f.Disabled
		if !isNeeded {
			continue
		}
		if derived, ok := d.derive(f); ok {
			changes = append(changes, Change{Key: key, Value: derived, Cause: FollowsKey, Follows: f.Derived.From})
		}
	}
	d.add(changes)
}
