package guess

import (
	"encoding/json"
	"slices"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// form is a guess at what a value looks like.
type form struct {
	kind  fields.Type
	check fields.Check
}

// standard is a type with its usual check.
func standard(t fields.Type) form {
	return form{t, fields.TypeChecks(t)[0]}
}

func matching(t fields.Type, pattern string, wanted message.Text) form {
	return form{t, fields.Check{Kind: fields.Matches, Pattern: pattern, Message: wanted}}
}

func avoiding(t fields.Type, pattern string, wanted message.Text) form {
	return form{t, fields.Check{Kind: fields.Avoids, Pattern: pattern, Message: wanted}}
}

// take gives the field a type and its check, unless the template shows a value of another form.
func (s *subject) take(f form, why basis, alsoAllowed ...string) bool {
	if !s.constrain(f, why, alsoAllowed...) {
		return false
	}
	if s.Type = f.kind; s.Type == fields.String {
		s.because(fields.AboutType, why.explain(f.check.Message))
	} else {
		s.because(fields.AboutType, why.suggests(f.kind))
	}
	return true
}

// constrain adds a check that all of the template's values pass. One that is a mere stand-in, such as
// "null" or a placeholder, is let through by name; any other that fails shows the guess to be wrong.
func (s *subject) constrain(f form, why basis, alsoAllowed ...string) bool {
	for _, sample := range s.samples {
		if !f.check.Passes(sample) && !s.isStandIn(sample) && !slices.Contains(alsoAllowed, sample) {
			return false
		}
	}
	if s.Default != "" && !f.check.Passes(s.Default) {
		alsoAllowed = append(alsoAllowed, s.Default)
	}
	check := f.check
	if len(alsoAllowed) > 0 {
		check = fields.Check{Kind: fields.AnyOf, Items: []fields.Check{{Kind: fields.OneOf, Choices: alsoAllowed}, check}}
		check.Items[1].Message = message.Text{}
	}
	check.Message = why.explain(f.check.Message)
	s.Checks = append(s.Checks, check)
	return true
}

// isStandIn reports whether a sample says nothing about the form of a real value.
func (s *subject) isStandIn(sample string) bool {
	switch {
	case s.Secret && !s.PasswordOnly, sample == "false" && s.name.IsText(), clue.IsComputed(sample):
		return true
	}
	return clue.IsPlaceholder(sample) && (sample[0] == '<' || !s.showsForm(sample))
}

// showsForm tells a placeholder that still shows what is wanted, such as "mail.example.com".
func (s *subject) showsForm(placeholder string) bool {
	return slices.ContainsFunc([]byte(placeholder), func(c byte) bool { return c == '.' || c == '/' })
}

// typeRules are tried in order, until one fits.
var typeRules = [...]func(*subject) bool{
	(*subject).guessTimeZone, (*subject).guessChoice, (*subject).guessBoolean, (*subject).guessJSON,
	(*subject).guessPort, (*subject).guessNumber, (*subject).guessAmount, (*subject).guessSchedule,
	(*subject).guessList, (*subject).guessURL, (*subject).guessEmail, (*subject).guessHost, (*subject).guessPath,
	(*subject).guessLogLevel, (*subject).guessPair, (*subject).guessNetwork, (*subject).guessFilter, (*subject).guessColour,
}

func (s *subject) guessType() {
	if s.Secret {
		s.guessTypeOfSecret()
		return
	}
	if (s.sample == "1" || s.sample == "true") && s.prose.TakesAnyValue() {
		return
	}
	for _, fits := range typeRules {
		if fits(s) {
			break
		}
	}
	s.suggestAlternatives()
}

func (s *subject) guessTypeOfSecret() {
	s.blank = s.blank || !s.PasswordOnly
	if (clue.IsURL(s.sample) || s.name.EndsIn("URL", "URI")) && s.guessURL() {
		return
	}
	if clue.IsBracketed(s.Default) && json.Valid([]byte(s.Default)) {
		s.take(standard(fields.JSON), byValue)
	}
}
