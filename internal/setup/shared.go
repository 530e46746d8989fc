package setup

import (
	"path"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
)

// Shared is a secret that has changed in one of a project's env files, for the others to follow.
type Shared struct {
	File, Key string
	Old, New  string

	isStanding    bool // it changed in an earlier edit, so only a first file follows
	isOwn         bool // it is the app's, and no server's or person's
	inCompose     bool
	stack         string // the folder of its Compose project
	service, user string // of the server that it signs in to
}

// isOfStage tells two files of one install from the likes of .env and .env.test, which must not share a secret.
func (a Shared) isOfStage(b Shared) bool {
	isSameName := strings.TrimSuffix(path.Base(a.File), ".local") == strings.TrimSuffix(path.Base(b.File), ".local")
	if a.inCompose == b.inCompose {
		return a.inCompose || isSameName
	}
	// apps/api/.env and apps/live/.env are parts of one app, whichever Compose runs.
	parent := path.Dir(path.Dir(a.File))
	return isSameName && parent != "." && parent == path.Dir(path.Dir(b.File))
}

// isOfOtherStack tells two Compose projects, each of which has its own servers, whatever they are called.
func (a Shared) isOfOtherStack(b Shared) bool {
	return a.stack != "" && b.stack != "" && a.stack != b.stack
}

// sharedIn says where a file stands among the project's others.
func (s *Setup) sharedIn(file string) Shared {
	return Shared{File: file, inCompose: s.isReadByCompose(), stack: s.stack()}
}

// Shared lists the secrets that the draft and the person change in a file.
func (d *Draft) Shared(file string) []Shared {
	s := d.setup
	var all []Shared
	here := s.sharedIn(file)
	add := func(h holder, service, user string) {
		if old, now := s.held(d.before, h), s.held(d.now, h); h.key != "" && now != old && now != "" {
			changed := here
			changed.Key, changed.Old, changed.New, changed.service, changed.user = h.key, old, now, service, user
			changed.isOwn = s.Schema.Listed(h.key).Role == fields.OwnSecret
			all = append(all, changed)
		}
	}
	for _, l := range d.standingLinks() {
		for _, h := range l.holders {
			if l.login != nil && h.sure {
				add(h, l.login.server.service.Name, s.userOf(d.now, l.login))
			}
		}
	}
	for _, c := range s.credentials {
		add(holder{supply: supply{key: c.key}}, "", "")
	}
	return all
}

func (s *Setup) isReadByCompose() bool {
	return s.Compose != nil && (s.Compose.Interpolates() || slices.Contains(s.Compose.EnvFiles(), s.Compose.Target))
}

func (s *Setup) stack() string {
	if s.Compose == nil || len(s.Compose.Files) == 0 {
		return ""
	}
	return path.Dir(s.Compose.Files[0])
}

// FollowShared changes the keys of a file that agreed with a secret which has changed in another.
// In a first file, a sample or a gap follows the server that it is meant for, too.
func (d *Draft) FollowShared(file string, all []Shared, isFirst bool) {
	s := d.setup
	if len(all) == 0 {
		return
	}
	clients := s.accounts(d.now)
	byValue := map[string][]credential{}
	for _, c := range s.credentials {
		value := s.Effective(d.now, c.key)
		// Only a key of the same name can follow from an empty or a common value.
		if isCommonSample(value) {
			value += "=" + c.key
		}
		if len(byValue[value]) < mostHolders {
			byValue[value] = append(byValue[value], c)
		}
	}
	var changes []Change
	follow := func(h holder, shared Shared) {
		if h.key == "" || s.isComputed(d.now, h) || d.isSwitchedOff(h) {
			return
		}
		if c, ok := s.put(d.now, h, shared.New); ok {
			c.Cause, c.Follows = FollowsKey, shared.File+":"+shared.Key
			changes = append(changes, c)
		}
	}
	here := s.sharedIn(file)
	for _, shared := range all {
		isOfOtherServer := here.isOfOtherStack(shared) && !shared.isOwn
		isOldNews := shared.isStanding && (!isFirst || shared.New == shared.Old)
		if isOfOtherServer || isOldNews {
			continue
		}
		for _, c := range clients {
			isSameServer := c.server.service.Name == shared.service
			isOtherUser := c.user != "" && shared.user != "" && c.user != shared.user
			if c.key == "" || !isSameServer || isOtherUser {
				continue
			}
			held := s.held(d.now, c.holder)
			isSample := held == c.part.of(s.Schema.Listed(c.key).Default) && (held != "" || c.part == whole)
			agreed := held == shared.Old && (held != "" || c.sure)
			if agreed || isFirst && c.sure && isSample {
				follow(c.holder, shared)
			}
		}
		for _, c := range slices.Concat(byValue[shared.Old], byValue[shared.Old+"="+shared.Key]) {
			if shared.service == "" && here.isOfStage(shared) && d.isSameSecret(c, shared) {
				follow(holder{supply: supply{key: c.key}}, shared)
			}
		}
	}
	d.add(changes)
}

// accounts lists every place that holds a bundled server's password, the server's own included.
func (s *Setup) accounts(v Values) []client {
	if len(s.servers) == 0 {
		return nil
	}
	clients := s.clients(v, s.urlKeys(v))
	for _, srv := range s.servers {
		for _, l := range srv.logins {
			clients = append(clients, client{l.lead(), srv, s.userOf(v, l)})
		}
	}
	return clients
}

func (d *Draft) isSameSecret(c credential, shared Shared) bool {
	f := d.setup.Schema.Listed(c.key)
	if f.Accepts != nil {
		if _, ok := f.Accepts.Check(shared.New); !ok {
			return false
		}
	}
	if c.key == shared.Key {
		return shared.Old != "" || f.Role.IsMadeUp()
	}
	return !isPasswordName(c.name) && !isPasswordName(clue.ParseName(shared.Key))
}
