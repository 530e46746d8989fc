package views

import (
	"maps"
	"net/url"
	"slices"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/setup"
)

// Questions that take more than two screens are asked in steps, of whole sections where those are short.
const (
	mostAtOnce  = 10
	rowsPerStep = 6
)

// FirstRun is the one screen that sets an app up. Each of its rows stands in one place alone.
type FirstRun struct {
	*Editor
	App            string // its name, or ""
	HasAddress     bool
	LocalAddress   string // where the app is opened on this computer, or ""
	AddressProblem message.Text

	Questions      []*Row     // what only the person knows
	Steps          [][]*Group // the questions; a single step unless they are many
	Made, Followed []*Row     // the secrets with what holds them, and what follows the address
	Secrets        int        // how many of Made were made up
	Features       []*Feature
	Unused         []string       // keys whose placeholders are commented out
	Open           []edit.Problem // what still needs an answer
	Stop           string         // the id of what the person must see to before the file is made
	Switched       string         // the feature whose switch loaded the page again

	placed   map[*Row]bool
	required map[string]bool // the keys of Open; false for one that is only among those that could meet a rule
}

// Feature is an optional group of keys, with its rows while it is switched on.
type Feature struct {
	*fields.Feature
	On   bool
	Rows []*Row
}

// NewFirstRun sorts the rows. A row keeps its place while the person types, so its place depends on start,
// the setup before any answer, as well as on tried, the setup with them all.
func NewFirstRun(editor *Editor, start, tried *edit.Review) *FirstRun {
	f := &FirstRun{
		Editor: editor, App: start.Before.Names.Project, placed: map[*Row]bool{},
		HasAddress: start.After.Setup.HasAddress(), LocalAddress: localAddress(start.Before),
	}
	for _, objection := range tried.Objections {
		if objection.Key == edit.AddressKey {
			f.AddressProblem = objection.Message
		}
	}
	needed := Needed(tried.After)
	f.Open, f.required = edit.EachRuleOnce(slices.Clone(needed)), map[string]bool{}
	for _, problem := range needed {
		f.required[problem.Key] = f.required[problem.Key] || len(problem.Involved) < 2
	}
	optional := optionalFeatures(start.After)
	asked := f.askedKeys(start.After, tried.After, optional)
	// While the address is being typed, the keys that will follow it are no questions of their own.
	if f.Draft.FirstRun.LacksAddress() || !f.AddressProblem.IsZero() {
		maps.DeleteFunc(asked, func(key string, _ bool) bool { return f.Rows[key] != nil && f.Rows[key].Field.Address != "" })
	}
	causes := causesOf(start, tried)
	has := func(wanted ...setup.Cause) func(*Row) bool {
		return func(row *Row) bool { return slices.Contains(wanted, causes[row.Key()]) && !asked[row.Key()] }
	}
	f.Made, f.Followed = f.take(has(setup.Made, setup.FollowsKey)), f.take(has(setup.FollowsAddress))
	for _, row := range f.Made {
		if causes[row.Key()] == setup.Made {
			f.Secrets++
		}
	}
	for _, difference := range tried.Differences {
		if difference.Cause == setup.Unused {
			f.Unused = append(f.Unused, difference.Key)
		}
	}
	f.addFeatures(optional, asked, tried.After)
	questions := f.take(func(row *Row) bool { return asked[row.Key()] || row.Changed || row.Focused })
	f.Questions = questions
	f.Steps = inSteps(grouped(questions))
	for _, row := range questions {
		row.Needed = f.required[row.Key()]
		row.askCalmly()
	}
	return f
}

// FindStop looks for a fault in the address, or for a question that the last answers have raised and that was not yet on show.
func (f *FirstRun) FindStop(seen []string) {
	if f.Draft.FirstRun.LacksAddress() {
		f.AddressProblem = message.New("Type the address, or choose this computer.")
	}
	if !f.AddressProblem.IsZero() {
		f.Stop = "url"
		return
	}
	for _, row := range f.Questions {
		if !slices.Contains(seen, row.Key()) && !row.Changed {
			row.Focused, f.Stop = true, Anchor(row.Key())
			return
		}
	}
}

// Needed lists what stands between the settings and an app that starts: the errors, and the questions with no answer.
// A value that works but is unwise, such as a published password that had to stay, is not among them.
func Needed(s *edit.Snapshot) []edit.Problem {
	open := map[string]bool{}
	for _, question := range s.Questions() {
		open[question.Key] = question.Open
	}
	return slices.DeleteFunc(s.Problems(), func(problem edit.Problem) bool {
		return !problem.Error && (!open[problem.Key] || isAnswered(s, problem))
	})
}

func isAnswered(s *edit.Snapshot, problem edit.Problem) bool {
	if len(problem.Involved) > 1 {
		return true // a rule across keys that is no error only advises
	}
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

func causesOf(reviews ...*edit.Review) map[string]setup.Cause {
	causes := map[string]setup.Cause{}
	for _, review := range reviews {
		for _, difference := range review.Differences {
			if difference.Cause != setup.Asked {
				causes[difference.Key] = difference.Cause
			}
		}
	}
	return causes
}

// optionalFeatures are those that the template leaves off.
func optionalFeatures(s *edit.Snapshot) []*fields.Feature {
	values := s.Plain()
	return slices.DeleteFunc(s.Schema.Features(), func(feature *fields.Feature) bool { return s.Schema.InUse(feature, values) })
}

// askedKeys are the questions, with the keys that help to answer them. An optional feature asks for its own.
func (f *FirstRun) askedKeys(start, after *edit.Snapshot, optional []*fields.Feature) map[string]bool {
	inFeature := map[string]bool{}
	for _, feature := range optional {
		for _, key := range feature.Keys {
			inFeature[key] = true
		}
	}
	asked := map[string]bool{}
	for _, s := range []*edit.Snapshot{start, after} {
		for _, question := range s.Questions() {
			asked[question.Key] = !inFeature[question.Key]
		}
	}
	for key := range f.required {
		asked[key] = !inFeature[key]
	}
	for _, problem := range Needed(start) {
		asked[problem.Key] = true // whichever feature it belongs to
	}
	for _, preset := range start.Schema.Presets {
		if len(preset.Values) > 0 && !inFeature[preset.Values[0].Key] {
			for _, assignment := range preset.Values {
				asked[assignment.Key] = true
			}
		}
	}
	f.addCompanions(slices.Concat(start.Connections(), after.Connections()), asked, inFeature)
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

// take gives the wanted rows that have no place yet, in the template's order.
func (f *FirstRun) take(wanted func(*Row) bool) []*Row {
	var rows []*Row
	for _, row := range f.ordered {
		if wanted(row) {
			rows = f.appendUnplaced(rows, row)
		}
	}
	return rows
}

func (f *FirstRun) appendUnplaced(rows []*Row, row *Row) []*Row {
	if row == nil || f.placed[row] {
		return rows
	}
	f.placed[row], row.farDown, row.InFirstRun = true, false, true
	return append(rows, row)
}

func (f *FirstRun) addFeatures(optional []*fields.Feature, asked map[string]bool, after *edit.Snapshot) {
	values := after.Plain()
	for _, feature := range optional {
		keys := slices.DeleteFunc(slices.Concat([]string{feature.Switch}, feature.Keys), func(key string) bool {
			return f.Rows[key] == nil || asked[key]
		})
		if len(keys) == 0 {
			continue
		}
		view := &Feature{Feature: feature, On: after.Schema.InUse(feature, values) || slices.Contains(f.Draft.FirstRun.Features, feature.Name)}
		f.Features = append(f.Features, view)
		if !view.On {
			continue
		}
		for _, key := range keys {
			view.Rows = f.appendUnplaced(view.Rows, f.Rows[key])
		}
		for _, row := range view.Rows {
			row.Needed = slices.Contains(feature.Needs, row.Key()) || f.required[row.Key()]
			row.askCalmly()
		}
	}
}

// grouped puts rows under their sections' titles.
func grouped(rows []*Row) []*Group {
	var groups []*Group
	for _, row := range rows {
		title := heading(row.Field, 0)
		at := slices.IndexFunc(groups, func(group *Group) bool { return group.Title == title })
		if at < 0 {
			at, groups = len(groups), append(groups, &Group{Title: title})
		}
		groups[at].Rows = append(groups[at].Rows, row)
	}
	return groups
}

func inSteps(groups []*Group) [][]*Group {
	total := 0
	for _, group := range groups {
		total += len(group.Rows)
	}
	if total <= mostAtOnce {
		return [][]*Group{groups}
	}
	var steps [][]*Group
	inStep := rowsPerStep
	for _, group := range groups {
		if inStep += len(group.Rows); inStep > rowsPerStep {
			steps, inStep = append(steps, nil), len(group.Rows)
		}
		steps[len(steps)-1] = append(steps[len(steps)-1], group)
	}
	return steps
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

// IsInFeatures reports whether the person was at work in the optional features when the page loaded again.
func (f *FirstRun) IsInFeatures() bool {
	return f.Switched != "" || slices.ContainsFunc(f.Features, func(feature *Feature) bool { return HasFocus(feature.Rows) })
}

// HasFocus reports whether one of the rows was pressed in, so that its fold should be open.
func HasFocus(rows []*Row) bool {
	return slices.ContainsFunc(rows, func(row *Row) bool { return row.Focused || row.hasError() })
}

func (r *Row) hasError() bool {
	return slices.ContainsFunc(r.Problems, func(problem edit.Problem) bool { return problem.Error })
}
