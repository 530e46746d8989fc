package views

import (
	"cmp"
	"slices"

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
		HasAddress: start.Before.TakesAddress(), LocalAddress: localAddress(start.Before),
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
	asked := f.askedKeys(start.After, optional)
	for _, problem := range Needed(start.After) {
		asked[problem.Key] = true // whichever feature it belongs to
	}
	f.addMade(start, tried, asked)
	for key, isAsked := range f.askedKeys(tried.After, optional) {
		asked[key] = asked[key] || isAsked
	}
	f.addFeatures(optional, asked, tried.After)
	f.addQuestions(asked)
	return f
}

// addMade places the rows that the setup fills in, but for those that are asked about from the start.
func (f *FirstRun) addMade(start, tried *edit.Review, asked map[string]bool) {
	causes := map[string]setup.Cause{}
	for _, difference := range slices.Concat(start.Differences, tried.Differences) {
		causes[difference.Key] = cmp.Or(difference.Cause, causes[difference.Key])
	}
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
}

// addQuestions places the rows that are asked about, and any other that the person has changed.
func (f *FirstRun) addQuestions(asked map[string]bool) {
	// While the address is being typed, the keys that will follow it are no questions of their own.
	awaitsAddress := f.Draft.FirstRun.LacksAddress() || !f.AddressProblem.IsZero()
	f.Questions = f.take(func(row *Row) bool {
		isQuestion := asked[row.Key()] && (!awaitsAddress || row.Field.Address == "")
		return isQuestion || row.Changed || row.Focused
	})
	f.Steps = inSteps(grouped(f.Questions))
	for _, row := range f.Questions {
		row.Needed = f.required[row.Key()]
		row.askCalmly()
	}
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
	slices.Sort(seen)
	for _, row := range f.Questions {
		if _, wasSeen := slices.BinarySearch(seen, row.Key()); !wasSeen && !row.Changed {
			row.Focused, f.Stop = true, Anchor(row.Key())
			return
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
	byTitle := map[string]*Group{}
	for _, row := range rows {
		title := row.group.outerTitle
		if byTitle[title] == nil {
			byTitle[title] = &Group{Title: title}
			groups = append(groups, byTitle[title])
		}
		byTitle[title].Rows = append(byTitle[title].Rows, row)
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

// IsInFeatures reports whether the person was at work in the optional features when the page loaded again.
func (f *FirstRun) IsInFeatures() bool {
	return f.Switched != "" || slices.ContainsFunc(f.Features, func(feature *Feature) bool { return WantsALook(feature.Rows) })
}

// WantsALook reports whether one of the rows was pressed in or has a problem, so that their fold should be open.
func WantsALook(rows []*Row) bool {
	return slices.ContainsFunc(rows, func(row *Row) bool { return row.Focused || len(row.Problems) > 0 })
}
