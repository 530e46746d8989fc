package views

import (
	"cmp"
	"slices"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/fields"
	"configui/internal/fields/outline"
	"configui/internal/message"
	"configui/internal/setup"
	"configui/web/form"
)

// With more than manyRows controls a browser gets slow at each keystroke, so such a page is sent with those of its firstRows alone.
const (
	manyRows  = 1000
	firstRows = 40
)

// Editor is the settings page.
type Editor struct {
	Sections []*Section
	Rows     map[string]*Row
	Filter   Filter
	Draft    form.Draft
	Changes  int
	Long     bool
	Notices  Notices

	Patterns      []string // of the keys that a person may add
	NewKeyFailure message.Text

	InForce []string       // the published values that a first run replaces, though the app may be running on them
	Advice  []message.Text // about those

	ordered []*Row
	titles  map[string]string // each heading as it is shown
}

// Section is the rows under one of the template's outer headings.
type Section struct {
	Title  string // "" for keys under no heading
	Help   string
	Groups []*Group
}

// Group is the rows under an inner heading.
type Group struct {
	Title   string
	Help    string
	Rows    []*Row
	Presets []Preset // those whose first key is here

	outerTitle string
}

// Preset is one of the schema's presets, with its place in that list.
type Preset struct {
	fields.Preset
	Index int
}

// Pairs are the keys and values that the preset fills in, for the page's script.
func (p Preset) Pairs() [][2]string {
	var pairs [][2]string
	for _, assignment := range p.Values {
		pairs = append(pairs, [2]string{assignment.Key, assignment.Value})
	}
	return pairs
}

// Notices is what the page says about the file as a whole.
type Notices struct {
	Problems    []edit.Problem // those that belong to no row
	UnknownKeys []edit.UnknownKey
	Upgrade     edit.Upgrade
	Conditions  edit.Conditions
	Saved       *Saved
}

// Compare notes where the file and the template differ, naming each key once.
func (n *Notices) Compare(keys []edit.UnknownKey, upgrade edit.Upgrade) {
	gone := map[string]bool{}
	for _, key := range upgrade.Gone {
		gone[key.Key] = true
	}
	n.Upgrade, n.UnknownKeys = upgrade, slices.DeleteFunc(keys, func(unknown edit.UnknownKey) bool { return gone[unknown.Key] })
}

// Saved tells of the save that led to this page.
type Saved struct {
	edit.Receipt
	Changes  int
	Skipped  []edit.Skipped
	NextStep message.Text
	Blocked  bool // the command was to start, but errors remain
}

// NewEditor lays a draft over the settings. Start is how they stand with no row changed, which on a first run is with
// the secrets made up, and tried is what the whole draft would do. The schema is the one whose help and headings are shown.
func NewEditor(start, tried *edit.Review, schema *fields.Schema, draft form.Draft) *Editor {
	editor := &Editor{
		Rows: map[string]*Row{}, Draft: draft, Changes: len(draft.Entries), Patterns: schema.Patterns, Long: len(schema.Fields) > manyRows,
		InForce: tried.InForce, Advice: withoutCommands(tried.Advice), titles: map[string]string{},
	}
	defaults := start.Before.Loaders.Read(start.Before.Template)
	sections := map[string]*Section{}
	add := func(setting edit.Setting, plan *edit.Review) *Row {
		setting.Field = schema.Field(setting.Field.Key)
		row := newRow(setting, plan, defaults)
		row.farDown = editor.Long && len(editor.Rows) >= firstRows
		editor.Rows[row.Key()], editor.ordered = row, append(editor.ordered, row)
		editor.place(row, schema, sections)
		return row
	}
	changed := draft.CanLeaveOut()
	for _, setting := range start.After.Settings() {
		// On a first run an untouched row shows what it will hold, which may follow from another.
		if key := setting.Field.Key; draft.FirstRun.Deliberate && !changed[key] {
			setting, _ = tried.After.Setting(key)
			add(setting, tried)
		} else {
			add(setting, start)
		}
	}
	for _, entry := range draft.Entries {
		row := editor.Rows[entry.Key]
		if field := schema.Field(entry.Key); row == nil && field != nil {
			row = add(edit.Setting{Field: field, Secret: field.Secret}, start) // a new key that a pattern allows
		}
		if row != nil {
			row.change(entry)
		} else {
			editor.Changes--
		}
	}
	editor.addVerdict(tried)
	editor.addPresets(schema.Presets)
	return editor
}

func (e *Editor) place(row *Row, schema *fields.Schema, sections map[string]*Section) {
	outer, inner := e.heading(row.Field, 0), e.heading(row.Field, 1)
	section := sections[outer]
	if section == nil {
		section = &Section{Title: outer}
		if outer != "" {
			section.Help = schema.SectionHelp(row.Field.Section[:1])
		}
		sections[outer] = section
		e.Sections = append(e.Sections, section)
	}
	if last := len(section.Groups) - 1; last < 0 || section.Groups[last].Title != inner {
		group := &Group{Title: inner, outerTitle: outer}
		if inner != "" {
			group.Help = schema.SectionHelp(row.Field.Section)
		}
		section.Groups = append(section.Groups, group)
	}
	group := section.Groups[len(section.Groups)-1]
	group.Rows, row.group = append(group.Rows, row), group
}

func (e *Editor) heading(field *fields.Field, level int) string {
	if level >= len(field.Section) {
		return ""
	}
	title := field.Section[level]
	if e.titles[title] == "" {
		e.titles[title] = outline.ShownTitle(title)
	}
	return e.titles[title]
}

// addVerdict gives each row what follows from the values as a whole.
func (e *Editor) addVerdict(tried *edit.Review) {
	for _, setting := range tried.After.Settings() {
		if row := e.Rows[setting.Field.Key]; row != nil {
			row.Hidden, row.Resolved, row.Supplied = setting.Hidden, setting.Resolved, setting.Supplied
			row.InheritedFrom, row.Inherited, row.Incomplete = setting.InheritedFrom, setting.Inherited, setting.Incomplete
			if origin, found := tried.After.Effective(row.Key()); found {
				row.Effective = &origin
			}
		}
	}
	for _, problem := range tried.After.Problems() {
		if row := e.Rows[problem.Key]; row != nil {
			row.Problems = append(row.Problems, problem)
		} else if isAboutLines(problem) {
			e.Notices.Problems = append(e.Notices.Problems, problem)
		}
	}
	for _, difference := range tried.Differences {
		if row := e.Rows[difference.Key]; row != nil && difference.Cause == setup.FollowsKey {
			row.Follows = difference.Follows
		}
	}
	for key, value := range tried.After.Corrections() {
		if row := e.Rows[key]; row != nil {
			row.Correction = &Correction{Value: value}
			if tried.After.IsSecret(key) || edit.Conceal(row.Field, value) != value {
				row.Correction.Value = ""
			}
		}
	}
	for _, objection := range tried.Objections {
		if row := e.Rows[objection.Key]; row != nil {
			row.object(objection.Message)
		}
	}
}

// isAboutLines leaves out what the page says in its own way: that there is no file yet, and which keys the template lacks.
func isAboutLines(problem edit.Problem) bool {
	return problem.Key == "" && problem.Place != "" || problem.Error || problem.RepairID != ""
}

func (e *Editor) addPresets(presets []fields.Preset) {
	for index, preset := range presets {
		var first *Row
		for _, assignment := range preset.Values {
			first = cmp.Or(first, e.Rows[assignment.Key])
		}
		if first != nil {
			first.Presets = append(first.Presets, Preset{preset, index})
			first.group.Presets = append(first.group.Presets, Preset{preset, index})
		}
	}
}

// AddProbes puts each connection test's button into the row of its first key.
func (e *Editor) AddProbes(tests []connection.Test) {
	for _, test := range tests {
		if row := e.Rows[test.Keys[0]]; row != nil && test.HasButton() {
			row.Probes = append(row.Probes, Probe{Test: test})
		}
	}
}
