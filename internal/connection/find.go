// Package connection recognises the servers that a configuration names, and works out how the app would
// reach them. It does no I/O: package probe dials.
package connection

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/message"
)

// Test is one connection that can be tried.
type Test struct {
	ID    string // stable while values change
	Kind  Kind
	Title string   // "PostgreSQL"
	Keys  []string // the first is the row that gets the button
	Host  string   // "db:5432", or "" while unknown
	Blank bool     // not filled in yet, and so not in use
	// Internal: the server has a name only inside Compose and publishes no port, so there is nothing to dial.
	Internal bool

	obstacle error // why Host is unknown
	target   Target
	source   *source
}

// HasButton reports whether there is something to try.
func (t Test) HasButton() bool { return !t.Blank && !t.Internal }

// Project is what the app's other files say about how it connects.
type Project struct {
	Packages        []string // that the manifests depend on, in lower case
	InCompose       bool     // the app itself runs in a container; the rest is used only then
	Compose         *compose.Project
	ComposeFallback func(key string) string // what the containers get for a key with no value
}

// Target says where to connect and how, or what in the settings stands in the way: a *Failure or a message.Text.
func (t Test) Target() (Target, error) { return t.target, t.obstacle }

// Find lists the declared connections and then the recognised ones, those with empty keys too.
// It leaves out what the values switch off.
func Find(schema *fields.Schema, values fields.Values, project Project) []Test {
	src := &source{Project: project, redirected: map[*provider]bool{}, schema: schema, values: values, byName: make(map[string]*fields.Field, len(schema.Fields))}
	for _, f := range schema.Fields {
		src.byName[strings.ToUpper(f.Key)] = f
	}
	var tests []Test
	add := func(s settings) {
		if f := schema.Field(s.addressKey()); f != nil && schema.Shown(f, values) {
			tests = append(tests, s.test())
		}
	}
	declared := map[string]bool{}
	for _, c := range schema.Connections {
		s := settings{source: src, kind: Kind(c.Kind), keys: c.Keys}
		if key := c.Keys[roleSecurity]; key != "" {
			s.security = []string{key}
		}
		for _, role := range []string{roleURL, roleHost, rolePassword, roleBucket} {
			declared[c.Keys[role]] = true
		}
		add(s)
	}
	for _, f := range schema.Fields {
		if s, ok := src.recognise(f); ok && !declared[f.Key] {
			add(s)
		}
	}
	return distinguish(withoutStorageEndpoints(tests))
}

func (s settings) test() Test {
	traits := s.kind.traits()
	t := Test{ID: string(s.kind) + "-" + s.addressKey(), Kind: s.kind, Title: traits.title, Keys: s.allKeys(), source: s.source}
	if s.provider != nil {
		t.Title = s.provider.title
	}
	if key := s.awaited(); key != "" {
		t.Blank, t.obstacle = true, message.New("Fill in {0} first.", key)
		return t
	}
	t.target, t.obstacle = traits.aim(s)
	if scheme := t.target.URL.Scheme; scheme != "" && !traits.takes(scheme) && t.target.Host != "" {
		t.obstacle = Fail(CauseUnsupported, message.New("{0} is not an address for {1}.", s.placeKey(), traits.title))
	}
	if t.obstacle != nil {
		return t
	}
	t.target.ServerName = t.target.Host
	if !s.reachFromHost(&t.target) {
		t.Internal = true
		t.obstacle = Fail(CauseUnsupported, message.New("{0} can be reached only inside Compose, so it cannot be tested from here.", t.target.Address()))
		return t
	}
	t.target.doubtAuthority()
	t.Host = t.target.Address()
	return t
}

// withoutStorageEndpoints drops the plain HTTP test of an address whose bucket is tested.
func withoutStorageEndpoints(tests []Test) []Test {
	covered := map[string]bool{}
	for _, t := range tests {
		for _, key := range t.Keys {
			covered[key] = covered[key] || t.Kind == S3
		}
	}
	return slices.DeleteFunc(tests, func(t Test) bool { return t.Kind == HTTP && len(t.Keys) == 1 && covered[t.Keys[0]] })
}

// distinguish keeps IDs unique where a template declares several tests of one address.
func distinguish(tests []Test) []Test {
	seen := map[string]int{}
	for i, t := range tests {
		if seen[t.ID]++; seen[t.ID] > 1 {
			tests[i].ID += "-" + strconv.Itoa(seen[t.ID])
		}
	}
	return tests
}

// CheckDeclared reports a declared connection that lacks the key that says where to connect.
func CheckDeclared(c fields.Connection) error {
	if Kind(c.Kind) == S3 {
		if c.Keys[roleBucket] == "" || c.Keys[roleUser] == "" || c.Keys[rolePassword] == "" {
			return message.New("It needs keys for the bucket, the user and the password.")
		}
	} else if c.Keys[roleURL] == "" && c.Keys[roleHost] == "" {
		return message.New("It needs a key for the url or the host.")
	}
	return nil
}
