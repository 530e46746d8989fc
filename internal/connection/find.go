// Package connection recognises the servers that a configuration names, and works out how the app would
// reach them. It does no I/O: package probe dials.
package connection

import (
	"strconv"
	"strings"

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

	obstacle error // why Host is unknown
	target   Target
	source   *source
}

// Target says where to connect and how, or what in the settings stands in the way: a *Failure or a message.Text.
func (t Test) Target() (Target, error) { return t.target, t.obstacle }

// Find lists the declared connections and then the recognised ones, those with empty keys too.
// It leaves out what the values switch off.
func Find(schema *fields.Schema, values fields.Values) []Test {
	src := &source{schema: schema, values: values, byName: make(map[string]*fields.Field, len(schema.Fields))}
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
		declared[c.Keys[roleURL]], declared[c.Keys[roleHost]], declared[c.Keys[rolePassword]] = true, true, true
		add(s)
	}
	for _, f := range schema.Fields {
		if s, ok := src.recognise(f); ok && !declared[f.Key] {
			add(s)
		}
	}
	return distinguish(tests)
}

func (s settings) test() Test {
	traits := s.kind.traits()
	t := Test{ID: string(s.kind) + "-" + s.addressKey(), Kind: s.kind, Title: traits.title, Keys: s.allKeys(), source: s.source}
	t.target, t.obstacle = traits.aim(s)
	if scheme := t.target.URL.Scheme; t.obstacle == nil && scheme != "" && !traits.takes(scheme) {
		t.obstacle = Fail(CauseUnsupported, message.New("{0} is not an address for {1}.", s.addressKey(), traits.title))
	}
	if key := s.awaited(); key != "" {
		t.Blank, t.obstacle = true, message.New("Fill in {0} first.", key)
	}
	if t.obstacle == nil {
		t.Host = t.target.Address()
	}
	return t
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
	if c.Keys[roleURL] == "" && c.Keys[roleHost] == "" {
		return message.New("It needs a key for the url or the host.")
	}
	return nil
}
