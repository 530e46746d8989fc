package edit

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/fields"
	"configui/internal/setup"
)

// AddressKey stands for Edit.URL in an Objection.
const AddressKey = "--url"

func (s *Sources) study() {
	s.Setup = setup.Study(s.TemplateSchema(), setup.Facts{Compose: s.Compose, Packages: s.Packages, Project: s.Names.Project})
	s.Schema = s.Setup.Schema
}

func (s *Sources) sameEvidence(other *Sources) bool {
	sameSchema := s.TemplateSchema() == other.TemplateSchema()
	return sameSchema && s.Compose == other.Compose && s.Committed == other.Committed && slices.Equal(s.Packages, other.Packages)
}

// IsFirstRun reports whether nobody has set the app up: there is no file, or only the one that it ships with.
func (s *Snapshot) IsFirstRun() bool { return !s.Exists || s.Committed }

// Address is where to open the app, or "".
func (s *Snapshot) Address() string { return s.Setup.Address(s.setupValues()) }

// setupLazies are the results that a Snapshot keeps for package setup.
type setupLazies struct {
	forSetup     lazy[setup.Values]
	setupChecked lazy[[]setup.Problem]
}

func (s *Snapshot) setupValues() setup.Values { return s.forSetup.get(s.readSetupValues) }

func (s *Snapshot) readSetupValues() setup.Values {
	v := setup.Values{Text: s.sharedPlain(), Expressions: map[string]string{}}
	for key, value := range s.Values {
		if value.Expression != "" && s.fileKey(key) == key {
			v.Expressions[s.name(key)] = value.Expression
		}
	}
	return v
}

// SignIns lists the accounts that the app makes at its first start.
func (s *Snapshot) SignIns() []setup.SignIn { return s.Setup.SignIns(s.setupValues()) }

// loss says what replacing a key's secret destroys, once the app has run with it.
func (s *Snapshot) loss(key string) (setup.Loss, bool) { return s.Setup.Loss(s.setupValues(), key) }

// isPublished reports whether the app gets the template's sample for a key, or Compose's fallback.
func (s *Snapshot) isPublished(key string) bool {
	return s.Setup.IsPublished(key, s.Setup.Effective(s.setupValues(), key))
}

func (s *Snapshot) setupProblems() []setup.Problem {
	return s.setupChecked.get(func() []setup.Problem { return s.Setup.Problems(s.setupValues()) })
}

func (s *Snapshot) addSetupProblems(problems []Problem) []Problem {
	for _, p := range s.setupProblems() {
		if !s.isSupplied(p.Key) {
			problems = append(problems, Problem{Key: p.Key, Place: s.PlaceOf(p.Key), Published: p.Published, Elsewhere: p.Elsewhere, Message: p.Message})
		}
	}
	return problems
}

// Question is a key that only the person can fill in or decide on.
type Question struct {
	Key  string
	Open bool
}

// Questions lists what a first run has to ask, in the template's order. A needed key stays listed once it is answered.
func (s *Snapshot) Questions() []Question {
	open := map[string]bool{}
	for _, p := range s.valueProblems() {
		open[p.Key] = true
	}
	for _, p := range s.setupProblems() {
		open[p.Key] = true
	}
	var questions []Question
	for _, f := range s.Schema.Fields {
		if !isRetired(f) && (open[f.Key] || s.Setup.IsAnswered(f, s.sharedPlain())) {
			questions = append(questions, Question{f.Key, open[f.Key]})
		}
	}
	return questions
}

// isRetired reports whether the template calls a key deprecated, so that its sample is nothing to ask about.
func isRetired(f *fields.Field) bool {
	return f.Level != fields.Required && (f.Deprecated != "" || strings.HasPrefix(ascii.Lower(strings.TrimLeft(f.OwnHelp, "[(")), "deprecated"))
}
