package envfile

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/message"
)

// Change sets or unsets one key.
type Change struct {
	Key, Value   string
	Unset        bool
	Expand       bool // Value is an expression: ${NAME} and $NAME are references, and $$ is a dollar sign
	TemplateLine int  // the field's own line in the template, or 0
	KeepPlace    bool // an unset key stays as a commented-out line
	// Earlier is the assignment that Value was read from, in an undo. Its spelling comes back too.
	Earlier *Entry
}

// Refusal says why a change cannot be made. It never quotes the value.
type Refusal struct {
	Key     string
	Message message.Text
	// PastLimit means that the changes together make the file too large, so that none was made.
	PastLimit bool
}

// Apply spells and places each change, and reads it back as every loader would. The result has
// the changes that were not refused; of several for one key the last counts. f is not modified,
// and template may be nil. docs/contributing/spelling.md has the rules of placement.
func (ls Loaders) Apply(f, template *File, changes []Change) (*File, []Refusal) {
	w := ls.writer()
	ed := editor{writer: w, reader: ls.reader(f), layout: newLayout(f, template), draft: w.draft(f)}
	last := make(map[string]int, len(changes))
	for i, c := range changes {
		last[c.Key] = i
	}
	var refusals []Refusal
	var made []string
	for i, c := range changes {
		if last[c.Key] != i {
			continue
		}
		if c.Unset {
			ed.unset(c)
		} else if err := ed.set(c); err != nil {
			refusals = append(refusals, Refusal{Key: c.Key, Message: message.Of(err)})
			continue
		}
		made = append(made, c.Key)
	}
	ed.placeAdditions()
	result, disturbed := ed.draft.finish()
	err := result.CheckLimits()
	if disturbed > 0 {
		err = errDisturbs(disturbed)
	}
	if err == nil {
		return result, refusals
	}
	for _, key := range made {
		refusals = append(refusals, Refusal{key, message.Of(err), disturbed == 0})
	}
	return f, refusals
}

func errDisturbs(line int) message.Text {
	return message.New("This change would alter how line {0} is read, which has a quote or bracket that is not closed. Repair that line first.", line)
}

// editor carries out the changes of one call of Apply.
type editor struct {
	writer    *writer
	reader    *reader
	layout    *layout
	draft     *draft
	additions []addition
	derived   *bool // whether the file has a comment of the template's; set on first use
}

// addition is a key that the file has no line for.
type addition struct {
	own   int
	lines []string
}

func (ed *editor) set(c Change) error {
	x := literal(c.Value)
	if c.Expand {
		if err := ed.writer.checkText(c.Value); err != nil {
			return err
		}
		var ok bool
		if x, ok = parseTyped(c.Value); !ok {
			return message.New("This value has a reference that is not complete. Write ${NAME} or ${NAME:-default}, and $$ for a dollar sign.")
		}
	}
	x = ed.writer.loaders.Symfony().forKey(c.Key, x)
	file := ed.layout.file
	if at := file.live(c.Key); at >= 0 {
		return ed.rewrite(at, c, x)
	}
	own := ed.layout.own(c)
	at := ed.layout.switchable(c.Key, own)
	model, inPlace := &Entry{}, at >= 0 && ed.layout.isExpendable(at, own, c.Value)
	switch {
	case inPlace:
		model = &file.entries[at]
	case own >= 0:
		if _, exported, _, _ := ed.layout.template.entries[own].trimmings(); exported {
			model.Raw = "export K="
		}
	}
	lines, err := ed.lines(c, x, model)
	switch {
	case err != nil:
		return err
	case at < 0:
		ed.additions = append(ed.additions, addition{own, lines})
	case !inPlace:
		ed.draft.inserted[at] = append(ed.draft.inserted[at], lines...)
	default:
		ed.draft.replaced[at] = lines
	}
	return nil
}

func (ed *editor) lines(c Change, x expression, model *Entry) ([]string, error) {
	if c.Earlier != nil && c.Earlier.Key == c.Key {
		if lines := ed.writer.reinstate(c.Earlier, model); lines != nil {
			return lines, nil
		}
	}
	return ed.writer.assignment(c.Key, x, model)
}

// rewrite gives the live entry of a key a new value, and drops that key's broken lines.
func (ed *editor) rewrite(at int, c Change, x expression) error {
	file := ed.layout.file
	model := file.entries[at]
	if model.Kind != Assignment || !ed.holds(&model, x) {
		if ed.commentIsValue(&model) {
			model.Comment = ""
		}
		lines, err := ed.lines(c, x, &model)
		if err != nil && !ed.hasExpression(&model, x) {
			return err
		}
		if err == nil { // else it is a reference that the file had before, and that stays as it is
			ed.draft.replaced[at] = lines
		}
	}
	for _, other := range file.byKey(model.Key) {
		if other != at && file.entries[other].Kind == Broken {
			ed.draft.replaced[other] = nil
		}
	}
	return nil
}

// commentIsValue reports the end of `A=pass #word` where no loader knows inline comments. It is a
// piece of the old value, which must not stay in the file.
func (ed *editor) commentIsValue(e *Entry) bool {
	if e.Kind != Assignment || strings.HasPrefix(e.Comment, " ") {
		return false
	}
	noneKnowsComments := ed.writer.loaders.all(func(l *Loader) bool { return l.commentLimit == anyText })
	return noneKnowsComments && ed.reader.read(e).misreading == takesComment
}

// hasExpression reports that the entry has the references of x already.
func (ed *editor) hasExpression(e *Entry, x expression) bool {
	return e.Kind == Assignment && x.hasReferences() && ed.reader.read(e).expression.typed() == x.typed()
}

// holds reports that the loaders already read the entry as x.
func (ed *editor) holds(e *Entry, x expression) bool {
	_, end := cutLineEnd(e.Raw)
	return ed.writer.misreader(e, x) == nil && ed.draft.safeEnd(end) == end
}

func (ed *editor) unset(c Change) {
	file := ed.layout.file
	for _, at := range file.byKey(c.Key) {
		if file.entries[at].Kind != Disabled {
			ed.draft.replaced[at] = nil
		}
	}
	at, own := file.live(c.Key), ed.layout.own(c)
	if at < 0 || own < 0 || ed.layout.switchable(c.Key, own) >= 0 {
		return
	}
	// The key keeps its place under its help, in the template's words and never in the file's.
	template := ed.layout.template
	switch e := &template.entries[own]; {
	case e.Kind == Disabled:
		if ed.fileIsDerived() {
			ed.draft.replaced[at] = []string{e.body()}
		}
	case e.Comment != "" && e.Comment == file.entries[at].Comment:
		ed.draft.replaced[at] = []string{"# " + c.Key + "= #" + defuseComment(e.Comment)}
	case c.KeepPlace, at > 0 && own > 0 && template.entries[own-1].isComment() && template.entries[own-1].body() == file.entries[at-1].body():
		ed.draft.replaced[at] = []string{"# " + c.Key + "="}
	}
}

func (ed *editor) fileIsDerived() bool {
	if ed.derived == nil {
		ed.derived = new(slices.ContainsFunc(ed.layout.file.entries, func(e Entry) bool {
			return ed.layout.template.comments()[e.body()] != nil
		}))
	}
	return *ed.derived
}

// placeAdditions inserts new keys in the template's order, and those that it lacks after them.
func (ed *editor) placeAdditions() {
	slices.SortStableFunc(ed.additions, func(a, b addition) int { return cmp.Compare(uint(a.own), uint(b.own)) })
	for _, a := range ed.additions {
		slot := ed.layout.slot(a.own)
		ed.draft.inserted[slot] = append(ed.draft.inserted[slot], a.lines...)
	}
}
