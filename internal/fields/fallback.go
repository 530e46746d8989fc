package fields

import "slices"

// MaxFallbacks is the length at which a chain of fallbacks is cut.
const MaxFallbacks = 16

// Effective gives the value that the app works with: the key's own, else its Assumed one while it is
// unset, else the first that its fallbacks have. from is the key that it fell back to, or "".
func (s *Schema) Effective(key string, values Values) (value, from string) {
	f := s.Listed(key)
	if f == nil {
		return values[key], ""
	}
	if value = f.ownValue(values); value != "" {
		return value, ""
	}
	for _, fallback := range f.FallsBackTo {
		if other := s.Listed(fallback); other != nil && other.ownValue(values) != "" {
			return other.ownValue(values), other.Key
		}
	}
	return "", ""
}

func (f *Field) ownValue(values Values) string {
	if value, set := values[f.Key]; set {
		return value
	}
	return f.Assumed
}

// Chain lists a key and all that it falls back to, in the order in which the app tries them.
func (s *Schema) Chain(key string) []string {
	if f := s.Listed(key); f != nil {
		return append([]string{f.Key}, f.FallsBackTo...)
	}
	return []string{key}
}

// FlattenFallbacks gives each field its whole chain, each key once, so that a cycle does no harm.
// It is the last step in reading a template.
func (s *Schema) FlattenFallbacks() {
	chains := map[*Field][]string{}
	for _, f := range s.Fields {
		if len(f.FallsBackTo) > 0 {
			chains[f] = s.extendChain([]string{f.Key}, f)[1:]
		}
	}
	for f, chain := range chains {
		f.FallsBackTo = chain
	}
}

func (s *Schema) extendChain(chain []string, f *Field) []string {
	for _, key := range f.FallsBackTo[:min(len(f.FallsBackTo), MaxFallbacks)] {
		if next := s.Listed(key); next != nil && len(chain) <= MaxFallbacks && !slices.Contains(chain, next.Key) {
			chain = s.extendChain(append(chain, next.Key), next)
		}
	}
	return chain
}
