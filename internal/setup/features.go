package setup

import (
	"regexp"
	"slices"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/outline"
	"configui/internal/message"
)

const profilesKey = "COMPOSE_PROFILES"

// studyFeatures undoes the guessed features that the stack turns out to depend on, and adds one for each Compose profile.
func (s *Setup) studyFeatures() {
	s.Schema.DropNeededFeatures()
	for _, feature := range s.Schema.Features() {
		if feature.When == nil && (s.isBundled(feature) || slices.ContainsFunc(feature.StandIns, s.shapesStack)) {
			s.Schema.DropFeature(feature)
		} else if feature.When != nil && slices.ContainsFunc(feature.StandIns, s.isExpectedByCompose) {
			// Compose would warn of the unset key at every start, and the switch keeps it out of force anyway.
			kept := *feature
			kept.StandIns = slices.DeleteFunc(slices.Clone(kept.StandIns), s.isExpectedByCompose)
			s.Schema.ReplaceFeature(feature, &kept)
		}
	}
	// Without this key, profiles are chosen on Compose's command line, where they cannot be seen.
	if s.Schema.Listed(profilesKey) != nil && s.Compose.Interpolates() {
		s.studyProfiles()
	}
}

// isBundled reports whether the stack itself provides what a feature connects to, as MinIO does a bucket.
// A bundled secret beside keys that a person must still fetch does not put the feature to use.
func (s *Setup) isBundled(feature *fields.Feature) bool {
	keys := feature.StandIns
	if len(keys) == 0 {
		keys = feature.Keys
	}
	return slices.ContainsFunc(keys, func(key string) bool { return s.Schema.Listed(key).Role == fields.BundledSecret })
}

// shapesStack reports whether Compose builds a port, a volume or the like from a key, and would fail on an empty one.
func (s *Setup) shapesStack(key string) bool {
	return s.Compose.Interpolates() && slices.ContainsFunc(s.Compose.UsesOf(key), func(use compose.Use) bool {
		return !use.HasFallback && slices.Contains([]string{"image", "ports", "volumes"}, use.Field)
	})
}

func (s *Setup) isExpectedByCompose(key string) bool {
	return s.Compose.Interpolates() && slices.ContainsFunc(s.Compose.UsesOf(key), func(use compose.Use) bool { return !use.HasFallback })
}

func (s *Setup) studyProfiles() {
	features := map[string]*fields.Feature{}
	for _, f := range s.Schema.Fields {
		profile, place := s.onlyProfileOf(f)
		if profile == "" {
			continue
		}
		if features[profile] == nil {
			listed := fields.Check{Kind: fields.Matches, Pattern: `(?:^|,)\s*(?:\*|` + regexp.QuoteMeta(profile) + `)\s*(?:,|$)`}
			when := &fields.Rule{Op: fields.OpPasses, Args: []*fields.Rule{fields.KeyIsOn(profilesKey)}, Checks: []fields.Check{listed}}
			features[profile] = &fields.Feature{Name: outline.SentenceCase(profile), When: when}
		}
		f = s.Schema.Change(f.Key)
		f.Learn(fields.AboutFeature, fromCompose(place, message.New("Only the services of the Compose profile {0} get it.", profile)))
		f.Feature = features[profile]
		f.Feature.Keys = append(f.Feature.Keys, f.Key)
	}
}

// onlyProfileOf names the one profile whose services get a key that would otherwise be asked for, or gives "".
func (s *Setup) onlyProfileOf(f *fields.Field) (profile string, place compose.Place) {
	isOpen := f.Placeholder && !f.Disabled && f.Feature == nil && !f.Declares(fields.AboutFeature)
	if !isOpen || !s.appInCompose {
		return "", place
	}
	for _, delivery := range s.Compose.Deliveries(f.Key) {
		service := s.Compose.Service(delivery.Service)
		if service == nil || len(service.Profiles) != 1 || profile != "" && profile != service.Profiles[0] {
			return "", place
		}
		profile, place = service.Profiles[0], service.Place
	}
	return profile, place
}
