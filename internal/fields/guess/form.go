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
	// fits stands in for a check with a pattern, so that reading a template compiles none. It must
	// accept nothing that the check refuses.
	fits func(value string) bool
}

// standard is a type with its usual check.
func standard(t fields.Type, fits func(string) bool) form {
	return form{t, fields.TypeChecks(t)[0], fits}
}

func matching(t fields.Type, pattern string, fits func(string) bool, wanted message.Text) form {
	return form{t, fields.Check{Kind: fields.Matches, Pattern: pattern, Message: wanted}, fits}
}

func avoiding(t fields.Type, pattern string, fits func(string) bool, wanted message.Text) form {
	return form{t, fields.Check{Kind: fields.Avoids, Pattern: pattern, Message: wanted}, fits}
}

func (f *form) accepts(value string) bool {
	if f.fits != nil {
		return f.fits(value)
	}
	return f.check.Passes(value)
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
		if !f.accepts(sample) && !s.isStandIn(sample) && !slices.Contains(alsoAllowed, sample) {
			return false
		}
	}
	if s.Default != "" && !f.accepts(s.Default) {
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

func (s *subject) isStandIn(sample string) bool {
	return s.Secret && !s.PasswordOnly || sample == "false" && s.name.IsText() || clue.IsComputed(sample) ||
		clue.IsPlaceholder(sample) && (sample[0] == '<' || !s.showsForm(sample))
}

// showsForm tells a placeholder that still shows what is wanted, such as "mail.example.com".
func (s *subject) showsForm(placeholder string) bool {
	return slices.ContainsFunc([]byte(placeholder), func(c byte) bool { return c == '.' || c == '/' })
}

// guessType tries each rule until one fits.
func (s *subject) guessType() {
	if s.Secret {
		s.blank = s.blank || !s.PasswordOnly
		_ = clue.IsURL(s.sample) && s.guessURL() || s.name.EndsIn("URL", "URI") && s.guessURL() ||
			clue.IsBracketed(s.Default) && json.Valid([]byte(s.Default)) && s.take(standard(fields.JSON, nil), byValue) || s.guessLength()
		return
	}
	if (s.sample == "1" || s.sample == "true") && s.prose.TakesAnyValue() {
		return
	}
	_ = s.guessTimeZone() || s.guessChoice() || s.guessBoolean() || s.guessJSON() || s.guessPort() || s.guessNumber() || s.guessAmount() ||
		s.guessSchedule() || s.guessList() || s.guessURL() || s.guessEmail() || s.guessHost() || s.guessPath() ||
		s.guessLogLevel() || s.guessPair() || s.guessNetwork() || s.guessFilter() || s.guessColour()
	s.suggestAlternatives()
}
