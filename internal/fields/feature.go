package fields

import "slices"

// Feature is a group of keys that matters only while it is chosen.
type Feature struct {
	Name  string
	Keys  []string
	Needs []string // those of Keys that it cannot work without

	// When says whether it is chosen. If it is nil, filling in one of Keys chooses it.
	When   *Rule
	Switch string // the key that When asks, where setting it to Choice is enough
	Choice string
}

// Features lists the features in the template's order.
func (s *Schema) Features() []*Feature {
	var features []*Feature
	seen := map[*Feature]bool{nil: true}
	for _, f := range s.Fields {
		if !seen[f.Feature] {
			seen[f.Feature], features = true, append(features, f.Feature)
		}
	}
	return features
}

// InUse reports whether a feature is chosen.
func (s *Schema) InUse(feature *Feature, values Values) bool {
	if feature.When != nil {
		return s.Holds(feature.When, values)
	}
	return slices.ContainsFunc(feature.Keys, func(key string) bool {
		return values[key] != "" && values[key] != s.Listed(key).Default
	})
}

// Unused lists the keys that hold a placeholder of a feature that is not chosen. A first file has
// them commented out, since many apps switch a feature on as soon as its keys have any value.
func (s *Schema) Unused(values Values) []string {
	var keys []string
	c := newChecker(s, values)
	for _, f := range s.Fields {
		if f.Placeholder && values[f.Key] == f.Default && c.unused(f) {
			keys = append(keys, f.Key)
		}
	}
	return keys
}
