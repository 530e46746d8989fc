package store

import (
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

// overrides lists the whitelisted keys that the environment sets otherwise than the file.
func (s *Snapshot) overrides() []fields.Assignment {
	var overrides []fields.Assignment
	for _, variable := range s.project.options.Environ {
		key, value, _ := strings.Cut(variable, "=")
		if f := s.Schema.Field(key); f != nil {
			if own, set := s.Value(key); !set || own.Text != value {
				overrides = append(overrides, fields.Assignment{Key: f.Key, Value: value})
			}
		}
	}
	return overrides
}

func (s *Snapshot) addOverrides(problems []Problem) []Problem {
	// Sourcing a file replaces the environment's values, and a container does not inherit them.
	environmentWins := func(l *envfile.Loader) bool { return l.Name != "shell" && l.Name != "docker" }
	if !s.project.options.EnvironCounts && !slices.ContainsFunc(s.Loaders, environmentWins) {
		return problems
	}
	for _, override := range s.overrides() {
		if s.written(override.Key).set {
			problems = append(problems, Problem{Key: override.Key, Place: s.placeOf(override.Key), Message: message.New(
				"The environment sets {0} to another value, which an app started from it gets instead. Unset it there, or make the two agree.", override.Key)})
		}
	}
	return problems
}

// judgeWithEnvironment lets the environment's values win where they count, and tells for which keys they do.
func (s *Snapshot) judgeWithEnvironment() (judged []fields.Problem, overridden map[string]bool) {
	if !s.project.options.EnvironCounts {
		return s.judgement(), nil
	}
	values, overridden := s.Plain(), map[string]bool{}
	for _, override := range s.overrides() {
		values[override.Key], overridden[override.Key] = override.Value, true
	}
	return s.Schema.Judge(values), overridden
}
