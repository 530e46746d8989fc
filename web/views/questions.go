package views

import (
	"net/url"
	"slices"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/fields"
)

// Needed lists what stands between the settings and an app that starts: the errors, and the questions with no answer.
// A value that works but is unwise, such as a published password that had to stay, is not among them.
func Needed(s *edit.Snapshot) []edit.Problem {
	open := map[string]bool{}
	for _, question := range s.Questions() {
		open[question.Key] = question.Open
	}
	return slices.DeleteFunc(s.Problems(), func(problem edit.Problem) bool {
		return !problem.Error && (!open[problem.Key] || isAdvice(problem) || isAnswered(s, problem))
	})
}

// isAdvice tells a rule across keys that the app can do without, such as "set up at least one provider".
func isAdvice(problem edit.Problem) bool { return len(problem.Involved) > 1 && !problem.Error }

func isAnswered(s *edit.Snapshot, problem edit.Problem) bool {
	value, _ := s.Value(problem.Key)
	field := s.Schema.Field(problem.Key)
	if value.Text == "" {
		hasFallback := problem.Published
		return hasFallback || field.Level == fields.Recommended
	}
	isPlaceholder := field.Placeholder && value.Text == field.Default
	return !isPlaceholder || problem.Published && s.Setup.CanMake(problem.Key)
}

// localAddress is "" where the template's address is elsewhere, or where nothing says on which port the app listens.
func localAddress(s *edit.Snapshot) string {
	address, err := url.Parse(s.Address())
	if err != nil || address.Hostname() != "localhost" && address.Hostname() != "127.0.0.1" {
		return ""
	}
	return address.String()
}

// LocalAnswer is the address that choosing this computer gives to a template that asks for one.
func LocalAnswer(s *edit.Snapshot) string {
	asksForIt := func(problem edit.Problem) bool {
		field := s.Schema.Field(problem.Key)
		return field != nil && field.Address != ""
	}
	if slices.ContainsFunc(Needed(s), asksForIt) {
		return localAddress(s)
	}
	return ""
}

// optionalFeatures are those that the template leaves off.
func optionalFeatures(s *edit.Snapshot) []*fields.Feature {
	values := s.Plain()
	return slices.DeleteFunc(s.Schema.Features(), func(feature *fields.Feature) bool { return s.Schema.InUse(feature, values) })
}

// askedKeys are the questions, with the keys that help to answer them. An optional feature asks for its own.
func (f *FirstRun) askedKeys(s *edit.Snapshot, optional []*fields.Feature) map[string]bool {
	inFeature := map[string]bool{}
	for _, feature := range optional {
		for _, key := range feature.Keys {
			inFeature[key] = true
		}
	}
	asked, faulty := map[string]bool{}, map[string]bool{}
	for _, problem := range s.Problems() {
		faulty[problem.Key] = faulty[problem.Key] || !isAdvice(problem)
		if problem.Error {
			asked[problem.Key] = !inFeature[problem.Key]
		}
	}
	for _, question := range s.Questions() {
		if faulty[question.Key] || !question.Open {
			asked[question.Key] = !inFeature[question.Key]
		}
	}
	for _, preset := range s.Schema.Presets {
		if len(preset.Values) > 0 && !inFeature[preset.Values[0].Key] {
			for _, assignment := range preset.Values {
				asked[assignment.Key] = true
			}
		}
	}
	f.addCompanions(s.Connections(), asked, inFeature)
	return asked
}

// addCompanions adds the rest of a connection that is asked about, and the switch that would make a question needless.
func (f *FirstRun) addCompanions(tests []connection.Test, asked, inFeature map[string]bool) {
	var companions []string
	for key, row := range f.Rows {
		if feature := row.Field.Feature; asked[key] && feature != nil && !inFeature[key] {
			companions = append(companions, feature.Switch)
		}
	}
	for _, test := range tests {
		if slices.ContainsFunc(test.Keys, func(key string) bool { return asked[key] }) {
			companions = append(companions, test.Keys...)
		}
	}
	for _, key := range companions {
		if row := f.Rows[key]; row != nil && !row.Made {
			asked[key] = asked[key] || !inFeature[key]
		}
	}
}

// askCalmly does not complain of a box that the person has not come to yet. A placeholder becomes the blank box's example.
func (r *Row) askCalmly() {
	isPlaceholder := r.Field.Placeholder && r.Stored.Text == r.Field.Default && r.Stored.Text != ""
	hasPlainBox := !r.Stored.SplitURL && (r.Control() == TextArea || r.Control() == Input)
	if isPlaceholder && hasPlainBox {
		r.Example, r.Stored.Text, r.Stored.Withheld, r.Stored.Expand = r.Stored.Text, "", true, false
		if !r.Changed {
			r.Entry = r.Stored
		}
	}
	looksBlank := r.Entry.Text == "" && !r.Changed
	hasFallback := r.State != edit.Filled && slices.ContainsFunc(r.Problems, func(problem edit.Problem) bool { return problem.Published })
	if looksBlank && !hasFallback {
		// A rule across keys has no badge to tell of it, so its first key keeps it.
		r.Problems = slices.DeleteFunc(r.Problems, func(problem edit.Problem) bool {
			return len(problem.Involved) < 2 || problem.Involved[0] != r.Key()
		})
	}
}
