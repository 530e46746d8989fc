package fields

import (
	"slices"
	"strings"
)

// Feature is a group of keys that matters only while it is chosen.
type Feature struct {
	Name  string
	Keys  []string
	Needs []string // those of Keys that it cannot work without
	// StandIns are those of Keys whose value in the template cannot work, and had better be unset.
	StandIns []string

	// When says whether it is chosen. If it is nil, filling it in chooses it.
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
	choosers := feature.Needs
	if len(choosers) == 0 {
		choosers = feature.Keys
	}
	return slices.ContainsFunc(choosers, func(key string) bool { return s.Listed(key).isFilledIn(values[key]) })
}

// isFilledIn tells a person's answer from the template's value, a mere switch, and what setup fills in by itself.
func (f *Field) isFilledIn(value string) bool {
	unchanged := value == "" || value == f.Default || strings.Contains(f.Default, "${")
	return !unchanged && f.Type != Boolean && f.Address == "" && !f.Role.IsMadeUp()
}

// Unused lists the keys that hold a stand-in of a feature that is not chosen. A first file has them
// commented out, since many apps switch a feature on as soon as its keys have any value.
func (s *Schema) Unused(values Values) []string {
	var keys []string
	for _, feature := range s.Features() {
		if len(feature.StandIns) == 0 || s.InUse(feature, values) {
			continue
		}
		for _, key := range feature.StandIns {
			if f := s.Listed(key); f.Feature == feature && f.Placeholder && values[key] == f.Default && f.restsWithFeature() {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// restsWithFeature reports whether a key can be left alone while its feature is unused. A guessed
// feature overrules neither better evidence that the key is needed, nor the flag on a published secret.
func (f *Field) restsWithFeature() bool {
	if f.Declares(AboutFeature) {
		return true
	}
	isInsistedOn := f.Level == Required || f.RequiredWhen != nil && f.Declares(AboutNeed)
	isPublished := f.Role.IsMadeUp() && f.Placeholder
	return !isInsistedOn && !isPublished
}

// DropNeededFeatures undoes each guessed feature with no switch of which a key has turned out to need an answer.
func (s *Schema) DropNeededFeatures() {
	for _, f := range s.Fields {
		if f.IsOpen() && f.Feature != nil && f.Feature.When == nil {
			s.DropFeature(f.Feature)
		}
	}
}

// DropFeature takes a guessed feature's keys out of it.
func (s *Schema) DropFeature(feature *Feature) {
	for _, key := range feature.Keys {
		if f := s.Listed(key); f.Feature == feature && !f.Declares(AboutFeature) {
			f = s.Change(key)
			f.Feature, f.Facts = nil, slices.DeleteFunc(f.Facts, func(fact Fact) bool { return fact.Topic == AboutFeature })
		}
	}
}

// ReplaceFeature puts a feature's keys into a changed copy of it.
func (s *Schema) ReplaceFeature(old, changed *Feature) {
	for _, key := range old.Keys {
		if s.Listed(key).Feature == old {
			s.Change(key).Feature = changed
		}
	}
}

// IsOpen reports whether a key is required and the template has no value for it that would do.
func (f *Field) IsOpen() bool {
	return f.Level == Required && (f.Default == "" || f.Placeholder || f.Disabled)
}
