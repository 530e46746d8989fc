package probe

import (
	"strconv"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

// Find lists the declared connections and then the recognised ones, those with empty keys too.
// It leaves out what the values switch off. It does no I/O.
func Find(schema *fields.Schema, values fields.Values) []Test {
	src := &source{schema: schema, values: values, byName: make(map[string]*fields.Field, len(schema.Fields))}
	for _, f := range schema.Fields {
		src.byName[strings.ToUpper(f.Key)] = f
	}
	var tests []Test
	add := func(s settings) {
		if f := schema.Field(s.addressKey()); f != nil && protocolOf(s.kind) != nil && schema.Shown(f, values) {
			tests = append(tests, s.test())
		}
	}
	declared := map[string]bool{}
	for _, c := range schema.Connections {
		s := settings{source: src, kind: c.Kind, keys: c.Keys}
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
	p := protocolOf(s.kind)
	t := Test{ID: s.kind + "-" + s.addressKey(), Title: p.title(), Keys: s.allKeys(), protocol: p, source: s.source}
	t.target, t.obstacle = p.aim(s)
	if key := s.awaited(); key != "" {
		t.Blank, t.obstacle = true, message.New("Fill in {0} first.", key)
	}
	if t.obstacle == nil {
		t.Host = t.target.address()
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
