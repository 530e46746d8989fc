package edit

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// surroundings is what a snapshot has worked out about the files around its own.
type surroundings struct {
	texts       lazy[map[string]string]
	referenced  lazy[map[string]bool]
	layerValues lazy[[]layerValues]
	late        lazy[map[string]envfile.Value]
}

// allTexts gives every key's value, the unknown keys included.
func (s *Snapshot) allTexts() map[string]string {
	return s.texts.get(func() map[string]string {
		texts := make(map[string]string, len(s.Values))
		for key, value := range s.Values {
			texts[key] = value.Text
		}
		return texts
	})
}

// composeLookup gives what Compose fills in for ${KEY}.
func (s *Snapshot) composeLookup() func(key string) (string, bool) {
	fromFiles := s.Compose.Lookup(s.allTexts())
	return func(key string) (string, bool) {
		if value, set := s.inherited(key); set {
			return value, true
		}
		return fromFiles(key)
	}
}

func (s *Snapshot) inherited(key string) (string, bool) {
	for _, variable := range s.Environ {
		if name, value, _ := strings.Cut(variable, "="); name == key {
			return value, true
		}
	}
	return "", false
}

func (s *Snapshot) composeName() string { return strings.Join(s.Compose.Files, ", ") }

// ComposeTakes reports whether Compose has a use of its own for a key of this file.
func (s *Snapshot) ComposeTakes(key string) bool {
	return s.Compose.Interpolates() && (len(s.Compose.UsesOf(key)) > 0 || compose.IsOwnKey(key))
}

// composeReadsFile reports whether "docker compose up" reads any of this file's keys.
func (s *Snapshot) composeReadsFile() bool {
	return slices.ContainsFunc(s.Compose.Services, func(service compose.Service) bool {
		isTarget := func(file compose.EnvFile) bool { return file.Path == s.Compose.Target }
		return slices.ContainsFunc(service.EnvFiles, isTarget) || slices.Contains(service.Defaults, s.Compose.Target)
	}) || slices.ContainsFunc(s.Compose.Keys(), func(key string) bool {
		return s.Compose.Interpolates() && (s.Schema.Field(key) != nil || s.written(key).set)
	})
}

func (s *Snapshot) isBuiltIn() bool {
	return slices.ContainsFunc(s.Compose.Services, func(service compose.Service) bool { return service.BuildsFrom(s.Compose.Target) })
}

// dependsOnCompose reports whether the app in its container gets only what Compose hands it, and never the file.
func (s *Snapshot) dependsOnCompose() bool {
	runsApp := s.Compose != nil && !s.Compose.Partial && s.Setup.AppInCompose()
	return runsApp && !s.Compose.IsMounted() && !s.isBuiltIn()
}

// mayRunOnHost reports whether the app's source is here, so that it may be started without Compose.
func (s *Snapshot) mayRunOnHost() bool { return len(s.Packages) > 0 }

// isUnused reports whether nothing in Compose takes a key, not even through another key.
func (s *Snapshot) isUnused(key string) bool {
	referenced := s.referenced.get(func() map[string]bool {
		keys := map[string]bool{}
		for _, value := range s.Values {
			for _, name := range value.References {
				keys[name] = true
			}
		}
		return keys
	})
	return !referenced[key] && !s.ComposeTakes(key) && !s.Compose.Delivers(key)
}

// allowHint says how to set a key that Compose takes and the template lacks.
func (s *Snapshot) allowHint(key string) message.Text {
	return message.New("{0} is not in {1}. To set it, start configui with `--allow {0}`.", key, s.Names.Template)
}

func (s *Snapshot) addComposeProblems(problems []Problem) []Problem {
	if s.ComposeError != nil {
		return append(problems, Problem{Place: s.ComposeError.String(),
			Message: message.New("configui cannot read this Compose file, and goes on without it. {0}", s.ComposeError.Reason)})
	}
	if s.Compose == nil {
		return problems
	}
	if absent := s.Compose.Absent; len(absent) > 0 {
		problems = append(problems, Problem{Place: absent[0].String(), Message: message.New("The included file does not exist, so configui goes on without it.")})
	}
	flagged := make(map[string]bool, len(problems))
	for _, problem := range problems {
		flagged[problem.Key] = true
	}
	for _, problem := range slices.Concat(s.missingForCompose(), s.publishedFallbacks(), s.unusedChanges(), s.UnmadeFiles(), s.UnreadableMounts()) {
		if problem.Key == "" || !flagged[problem.Key] {
			flagged[problem.Key], problems = true, append(problems, problem)
		}
	}
	return problems
}

func (s *Snapshot) missingForCompose() (problems []Problem) {
	if !s.Compose.Interpolates() {
		return nil
	}
	for _, use := range s.Compose.Missing(s.composeLookup()) {
		why := message.New("Compose does not start without a value for {0}.", use.Key)
		if s.Schema.Field(use.Key) == nil {
			why = message.New("{0} {1}", why, s.allowHint(use.Key))
		}
		problems = append(problems, Problem{Key: use.Key, Place: use.Text.String(), Message: why})
	}
	return problems
}

// UnmadeFiles lists the other env files that Compose does not start without, and that do not exist.
func (s *Snapshot) UnmadeFiles() (problems []Problem) {
	if s.Compose == nil || len(s.Compose.Unmade) == 0 || !s.composeReadsFile() {
		return nil
	}
	lookup, untold := s.composeLookup(), setOf(s.Compose.Unmade)
	for _, service := range s.Compose.Services {
		for _, file := range service.EnvFiles {
			if untold[file.Path] && file.Required && service.IsActive(lookup) {
				delete(untold, file.Path)
				problems = append(problems, Problem{Place: file.String(), Message: message.New(
					"Compose does not start without {0}, which does not exist. Set that file up too.", file.Path)})
			}
		}
	}
	return problems
}

// publishedFallbacks covers the keys that the template lacks, unless they are allowed and package setup knows their role.
func (s *Snapshot) publishedFallbacks() (problems []Problem) {
	if !s.Compose.Interpolates() {
		return nil
	}
	lookup := s.composeLookup()
	for _, use := range s.Compose.Uses {
		isLiteral := use.Fallback != "" && !strings.Contains(use.Fallback, "$")
		f := s.Schema.Field(use.Key)
		isCovered := f != nil && (f.Line > 0 || f.Role != "")
		// In ${A:-${B:-x}}, x counts only while both are unset.
		if !isLiteral || isCovered || !use.Lacks(lookup) || !strings.Contains(use.Text.Resolve(lookup), use.Fallback) {
			continue
		}
		service := s.Compose.Service(use.Service)
		if service != nil && service.IsActive(lookup) && isSecretFallback(use) {
			why := message.New("{0} falls back to a secret that anyone can read.", use.Key)
			if f == nil {
				why = message.New("{0} {1}", why, s.allowHint(use.Key))
			}
			problems = append(problems, Problem{Key: use.Key, Place: use.Text.String(), Published: true, Message: why})
		}
	}
	return problems
}

func isSecretFallback(use compose.Use) bool {
	isSwitch := slices.Contains([]string{"true", "false", "yes", "no", "0", "1", "none", "null"}, strings.ToLower(use.Fallback))
	return namesSecret(use.Key) && !isSwitch && !clue.IsPathToSecret(use.Fallback) || secret.HasPassword(use.Fallback)
}

func namesSecret(key string) bool { return clue.ParseName(key).Secrecy() >= clue.LikelySecret }

// unusedChanges lists the values that somebody chose and that no container gets.
func (s *Snapshot) unusedChanges() (problems []Problem) {
	if !s.Exists || !s.dependsOnCompose() || s.mayRunOnHost() {
		return nil
	}
	for _, f := range s.Schema.Fields {
		own := s.written(f.Key)
		isChosen := own.text != "" && (own.text != f.Default || f.Disabled)
		isWorkedOut := f.Generate != nil || f.Derived != nil || f.Address != ""
		if isChosen && !isWorkedOut && s.isUnused(f.Key) && len(s.Compose.Overrides(f.Key)) == 0 {
			problems = append(problems, Problem{Key: f.Key, Place: s.PlaceOf(f.Key), Message: s.reachesNoContainer(f.Key)})
		}
	}
	return problems
}

func (s *Snapshot) reachesNoContainer(keys string) message.Text {
	return message.New("No container gets {0}, because {1} does not pass it on. Add it to a service's environment there.", keys, s.composeName())
}
