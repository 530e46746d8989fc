package edit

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
	for _, variable := range s.Environ {
		key, value, _ := strings.Cut(variable, "=")
		if f := s.Schema.Field(key); f != nil {
			if own, set := s.Value(key); !set || own.Text != value {
				overrides = append(overrides, fields.Assignment{Key: f.Key, Value: value})
			}
		}
	}
	return overrides
}

// isSupplied reports whether the environment counts and gives a key another value than the file.
func (s *Snapshot) isSupplied(key string) bool {
	return s.EnvironCounts && slices.ContainsFunc(s.overridden.get(s.overrides), func(a fields.Assignment) bool { return a.Key == key })
}

func (s *Snapshot) addOverrides(problems []Problem) []Problem {
	// Sourcing a file replaces the environment's values, and a container does not inherit them.
	environmentWins := func(l *envfile.Loader) bool { return l.Name != "shell" && l.Name != "docker" }
	if !s.EnvironCounts && !slices.ContainsFunc(s.Loaders, environmentWins) {
		return problems
	}
	for _, override := range s.overridden.get(s.overrides) {
		// Where the environment counts, it may well fill in what the file leaves empty.
		if own := s.written(override.Key); own.set && (own.text != "" || !s.EnvironCounts) {
			problems = append(problems, Problem{Key: override.Key, Place: s.PlaceOf(override.Key), Message: message.New(
				"The environment sets {0} to another value, which an app started from it gets instead. Unset it there, or make the two agree.", override.Key)})
		}
	}
	return problems
}

// problemsWithEnvironment lets the environment's values win where they count, and tells for which keys they do.
func (s *Snapshot) problemsWithEnvironment() (checked []fields.Problem, overridden map[string]bool) {
	if !s.EnvironCounts {
		return s.valueProblems(), nil
	}
	values, overridden := s.Plain(), map[string]bool{}
	for key, text := range s.resolvedWithEnvironment() {
		if f := s.Schema.Field(key); f != nil {
			values[f.Key] = text
		}
	}
	for _, override := range s.overridden.get(s.overrides) {
		values[override.Key], overridden[override.Key] = override.Value, true
	}
	return s.Schema.Problems(values), overridden
}

// resolvedWithEnvironment gives the environment's variables, and the keys whose references reach one of them.
func (s *Snapshot) resolvedWithEnvironment() map[string]string {
	texts := map[string]string{}
	for _, variable := range s.Environ {
		key, value, _ := strings.Cut(variable, "=")
		texts[key] = value
	}
	reached := func(name string) bool {
		_, found := texts[name]
		return found
	}
	budget := envfile.MaxFileSize // references can multiply a text without end
	for _, key := range s.keysWhere(func(key string) bool { return s.Values[key].Expression != "" && !reached(key) }) {
		value := s.Values[key]
		if budget < 0 || !slices.ContainsFunc(value.References, reached) {
			continue
		}
		texts[key] = envfile.Resolve(value.Expression, func(name string) (string, bool) {
			if reached(name) {
				return texts[name], true
			}
			named, set := s.Values[name]
			return named.Text, set
		})
		budget -= len(texts[key])
	}
	return texts
}

// Completed gives a key's value with the references that the file leaves open filled in from the
// environment, as a loader would. complete is false if the environment lacks one too.
func (s *Snapshot) Completed(value envfile.Value) (text string, complete bool) {
	if !value.Incomplete {
		return value.Text, true
	}
	known, complete := s.resolvedWithEnvironment(), true
	text = envfile.Resolve(value.Expression, func(name string) (string, bool) {
		if text, found := known[name]; found {
			return text, true
		}
		named, set := s.Values[name]
		set = set && named.Line < value.Line
		complete = complete && set && !named.Incomplete
		if !set {
			return "", false
		}
		return named.Text, true
	})
	return text, complete
}
