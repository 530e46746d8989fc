package guess

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// guessLevel goes by the nearest words that say anything: the key's comment, its group's, its section's, its headings.
func (s *subject) guessLevel() {
	if s.Type == fields.Boolean || slices.Contains(s.Options, "required") || len(s.FallsBackTo) > 0 {
		return
	}
	need := s.template.needs[s.index]
	if need == clue.Conditional {
		s.guessCondition()
	}
	if s.Disabled && need != clue.Required && need != clue.Recommended {
		return
	}
	around := s.needAround()
	switch {
	case around == clue.Optional && !s.Disabled && need == clue.Required:
		s.requireWithSwitch()
	case need == clue.Required && (!s.Disabled || s.prose.SaysRequired()):
		s.require(message.New("The comment says that it is required."))
	case need == clue.Recommended && s.Default == "":
		s.Level = fields.Recommended
		s.because(fields.AboutNeed, message.New("The comment says that it is recommended."))
	case need != clue.Unsaid || s.Disabled:
	case around == clue.Required && s.noneIsAnAnswer():
	case around == clue.Required:
		s.require(message.New("Its section or group is marked as required."))
	case around == clue.Unsaid && s.isMainSecret():
		s.require(message.New("The app needs a secret of its own here, and the template has none to keep."))
	}
}

// noneIsAnAnswer tells the keys that can stay empty although their whole section is required.
func (s *subject) noneIsAnAnswer() bool {
	if clue.IsNothing(s.Default) && !s.name[:1].Has("DB", "DATABASE") {
		return s.Generate == nil
	}
	isOpenList := s.Type == fields.List && !s.name.EndsIn("HOSTS", "ORIGINS")
	return clue.Literal(s.Default) == "" && (isOpenList || s.name.EndsIn("PREFIX", "SUFFIX"))
}

func (s *subject) isMainSecret() bool {
	if s.Generate == nil || s.Default != "" && !s.Placeholder || s.prose.SpeaksOfAutomation() {
		return false
	}
	_, commanded := s.prose.Command()
	isOwn := s.name.IsOwnSecret(s.template.appPrefix) || s.Placeholder && s.name.EndsIn("SECRET")
	return s.name.IsMainSecret(s.template.appPrefix) || commanded && isOwn
}

func (s *subject) needAround() clue.Need {
	for _, around := range [...]*lastProse{s.comments.shared.read(s.source.Shared), s.comments.intro.read(s.source.Intro)} {
		if around.need == clue.Required && s.Default == "" && around.prose.AsksForChange() {
			continue // an empty key has nothing to change
		}
		if around.need != clue.Unsaid && (around.need != clue.Required || around.prose.SpeaksOfSeveral()) {
			return around.need
		}
	}
	return s.comments.headings.read(strings.Join(s.source.Section, "\n")).need
}

// require makes the key required, or required while its feature is on. A commented-out key among
// its like belongs to a feature that is off.
func (s *subject) require(reason message.Text) {
	if s.requireWithSwitch() || s.Disabled && s.hasDisabledSibling() {
		return
	}
	s.Level = fields.Required
	s.because(fields.AboutNeed, reason)
}

// requireWithSwitch looks a few keys up for one like FEATURE_ENABLED that this key's name starts with.
func (s *subject) requireWithSwitch() bool {
	const reach = 12
	for i := s.index - 1; i >= max(0, s.index-reach); i-- {
		other := s.template.keys[i].Name
		for _, mark := range [...]string{"_ENABLED", "_ENABLE", "ENABLE_", "USE_"} {
			if feature := strings.Replace(other, mark, "", 1); feature != other && strings.HasPrefix(s.Key, feature+"_") && s.earlier(i).Type == fields.Boolean {
				s.requireWhen(fields.KeyIsOn(other), other)
				return true
			}
		}
	}
	return false
}

func (s *subject) requireWhen(rule *fields.Rule, key string) {
	s.RequiredWhen = rule
	s.because(fields.AboutNeed, message.New("Whether it is required seems to depend on {0}.", key))
}

func (s *subject) hasDisabledSibling() bool {
	for _, i := range [...]int{s.index - 1, s.index + 1} {
		if i >= 0 && i < len(s.template.keys) && s.template.keys[i].Disabled && firstWord(s.template.keys[i].Name) == firstWord(s.Key) {
			return true
		}
	}
	return false
}

func firstWord(key string) string {
	first, _, _ := strings.Cut(key, "_")
	return first
}

func (s *subject) guessCondition() {
	key, value := s.prose.Condition()
	if s.template.field(key) == nil || key == s.Key {
		return
	}
	rule := fields.KeyIsOn(key)
	if value != "" {
		rule = keyIs(key, value)
	}
	s.requireWhen(rule, key)
}

func (s *subject) guessFallbacks() {
	if s.Type == fields.Boolean && s.Default != "" {
		return
	}
	s.FallsBackTo = s.prose.Fallbacks(s.Key, func(key string) bool { return s.template.field(key) != nil })
	if len(s.FallsBackTo) > 0 {
		s.because(fields.AboutFallback, message.New("The comment says that it falls back to {0}.", strings.Join(s.FallsBackTo, ", ")))
	}
}

// followReferences runs once all fields are known. It lets a field with nothing else to go by
// take after the one that it falls back to.
func (g *guesser) followReferences() {
	for i := range g.fields {
		f := &g.fields[i]
		if len(f.FallsBackTo) == 0 {
			continue
		}
		model := g.field(f.FallsBackTo[0])
		nothingKnown := f.Type == fields.String && f.Default == "" && f.Checks == nil && f.Options == nil
		if nothingKnown && !f.Secret && model.Type != fields.String {
			f.Type, f.Unit, f.Options, f.OpenOptions, f.Checks = model.Type, model.Unit, model.Options, model.OpenOptions, slices.Clone(model.Checks)
			f.Learn(fields.AboutType, fields.Source{Reason: message.New("It takes the same values as {0}.", model.Key)})
		}
	}
}
