package fields

import (
	"maps"
	"slices"
)

// Copy gives a schema that can be added to through Change and Add. It shares all fields that stay as they are.
func (s *Schema) Copy() *Schema {
	copied := *s
	copied.Fields, copied.changed = slices.Clone(s.Fields), map[*Field]bool{}
	copied.Rules, copied.Connections = slices.Clip(s.Rules), slices.Clip(s.Connections)
	copied.Patterns, copied.Notes = slices.Clip(s.Patterns), slices.Clip(s.Notes)
	return &copied
}

// Change gives a copy's own field for a key, or nil if the key is not listed. Its members may be
// replaced and its lists appended to.
func (s *Schema) Change(key string) *Field {
	shared := s.Listed(key)
	if shared == nil || s.changed[shared] {
		return shared
	}
	f := *shared
	f.Facts, f.Checks, f.Links = slices.Clone(f.Facts), slices.Clone(f.Checks), slices.Clone(f.Links)
	f.Options, f.FallsBackTo, f.Docs = slices.Clip(f.Options), slices.Clip(f.FallsBackTo), slices.Clip(f.Docs)
	s.Fields[s.positions[s.fold(key)]], s.changed[&f] = &f, true
	return &f
}

// Add lists further fields in a copy, but none whose key is listed already.
func (s *Schema) Add(added ...*Field) {
	s.positions = maps.Clone(s.positions)
	for _, f := range added {
		if s.Listed(f.Key) == nil {
			s.positions[s.fold(f.Key)], s.changed[f] = len(s.Fields), true
			s.Fields = append(s.Fields, f)
		}
	}
}
