package envfile

import (
	"slices"
	"strings"

	"configui/internal/ascii"
)

// Value is what a file gives a key.
type Value struct {
	Text       string   // what the app gets, references resolved
	Expression string   // only if it has references: as one types it for Change.Expand
	References []string // the keys that it names directly
	Incomplete bool     // a reference without a default found nothing above it, or was left unresolved
	Line       int
}

// Read gives the value of each key that the file sets. Where the loaders disagree, it gives what
// the author most likely meant. As in the loaders, a reference sees only the lines above it.
func (ls Loaders) Read(f *File) map[string]Value {
	outcomes := ls.reader(f).readAll(f.effectiveAssignments())
	ls.resolve(outcomes)
	values := make(map[string]Value, len(outcomes))
	for i := range outcomes {
		values[outcomes[i].entry.Key] = outcomes[i].value()
	}
	for _, key := range ls.Symfony().Resolved {
		if value, set := values[key]; set {
			value.Text, value.Expression = halvePercents(value.Text), halvePercents(value.Expression)
			values[key] = value
		}
	}
	return values
}

func (v *outcome) value() Value {
	value := Value{Text: v.text, Incomplete: v.incomplete, Line: v.entry.Line}
	if v.expression != nil {
		value.Expression, value.References = v.expression.typed(), v.expression.names()
	}
	return value
}

// reader reads the entries of one file.
type reader struct {
	loaders Loaders
	file    *File

	// Made on first use.
	keys     map[string]bool
	rewriter *writer
}

func (ls Loaders) reader(f *File) *reader { return &reader{loaders: ls, file: f} }

// writer spells what the file already has, so it does not object to references as such.
func (r *reader) writer() *writer {
	if r.rewriter == nil {
		r.rewriter = r.loaders.writer()
		r.rewriter.lenient = len(r.loaders.expanding()) > 0
	}
	return r.rewriter
}

// misreading is how a loader's value departs from what was meant.
type misreading uint8

const (
	differs misreading = iota + 1
	takesComment
	keepsQuotes
	keepsBlanks
	cutsAtHash
	takesDollar
	garblesReference
	ignoresReferences
)

// outcome is what the loaders together make of an assignment.
type outcome struct {
	entry      *Entry
	text       string
	expression expression // only if it has references
	incomplete bool

	// The gravest trouble, if any: a fault or else a misreading.
	loader     *Loader
	fault      fault
	misreading misreading
}

func (r *reader) readAll(assignments []*Entry) []outcome {
	outcomes := make([]outcome, len(assignments))
	for i, e := range assignments {
		outcomes[i] = r.read(e)
	}
	return outcomes
}

// assignments lists the file's first assignments.
func (f *File) assignments(most int) []*Entry {
	var entries []*Entry
	for i := 0; i < len(f.Entries) && len(entries) < most; i++ {
		if e := &f.Entries[i]; e.Kind == Assignment {
			entries = append(entries, e)
		}
	}
	return entries
}

// effectiveAssignments leaves out those that are replaced before any reference could read them,
// and all that are replaced in a file with too many of them.
func (f *File) effectiveAssignments() []*Entry {
	var entries []*Entry
	references := 0              // how many values below may have some
	whenSeen := map[string]int{} // that count below the key's next assignment
	for i := len(f.Entries) - 1; i >= 0; i-- {
		e := &f.Entries[i]
		if e.Kind != Assignment {
			continue
		}
		if count, replaced := whenSeen[e.Key]; replaced && (count == references || len(entries) > mostAssignments) {
			continue
		}
		entries, whenSeen[e.Key] = append(entries, e), references
		if e.mayRefer() {
			references++
		}
	}
	slices.Reverse(entries)
	return entries
}

func (e *Entry) mayRefer() bool { return e.Kind == Assignment && strings.Contains(e.Raw, "$") }

// isPlainAssignment reports a line that every loader reads alike, as most lines are.
func isPlainAssignment(e *Entry) bool {
	body, _ := cutLineEnd(e.Raw)
	nothingElse := len(body) == len(e.Key)+1+len(e.Spelling)
	return nothingElse && len(body) <= roomForKey && isOrdinaryKey(e.Key) && isPlain(e.Spelling)
}

// isOrdinaryKey reports a name that every loader takes.
func isOrdinaryKey(key string) bool {
	return ascii.IsLetter(key[0]) && ascii.Span(key, isWord) == len(key)
}

func (r *reader) read(e *Entry) outcome {
	v := outcome{entry: e, text: e.Spelling}
	if isPlainAssignment(e) {
		return v
	}
	meant := r.meant(e)
	readings := r.loaders.readings(e)
	for i, l := range r.loaders {
		// A tilde is trouble only where some other loader takes it as it stands.
		f := readings[i].fault
		isTrouble := f != 0 && (f != expandsHome || len(readings) > 1)
		if isTrouble && (v.fault == 0 || f < v.fault) {
			v.loader, v.fault = l, f
		}
	}
	// Where some loaders expand references, those that cannot have no say in the value.
	var outvoted *Loader
	if meant.hasReferences() && r.loaders.first(func(l *Loader) bool { return l.expands }) != nil {
		for i, l := range r.loaders {
			if !l.expands {
				outvoted, readings[i].fault = l, skips
			}
		}
	}
	value, agreed := consensus(readings)
	if !agreed {
		value = meant
	}
	if v.text = value.unresolved(); value.hasReferences() {
		v.expression = value
	}
	for i, l := range r.loaders {
		if got := readings[i].value; v.loader == nil && readings[i].fault == 0 && !got.equal(meant) {
			if s := classify(e, l, got, meant); !agreed || !r.isDeliberate(e, s, got) {
				v.loader, v.misreading = l, s
			}
		}
	}
	if v.loader == nil && outvoted != nil && value.hasReferences() {
		v.loader, v.misreading = outvoted, ignoresReferences
	}
	return v
}

// consensus is the value that all the readings without a fault have, if there is one.
func consensus(readings []reading) (value expression, agreed bool) {
	for _, r := range readings {
		if r.fault != 0 {
			continue
		}
		if agreed && !r.value.equal(value) {
			return nil, false
		}
		value, agreed = r.value, true
	}
	return value, agreed
}

func classify(e *Entry, l *Loader, got, meant expression) misreading {
	gotText, meantText := got.unresolved(), meant.unresolved()
	switch {
	case e.Comment != "" && strings.Count(gotText, "#") > strings.Count(meantText, "#"):
		return takesComment
	case e.IsQuoted() && strings.HasPrefix(skipBlanks(gotText), e.Spelling[:1]) && !strings.HasPrefix(meantText, e.Spelling[:1]):
		return keepsQuotes
	case gotText != meantText && trimBlanks(gotText) == meantText:
		return keepsBlanks
	case meant.hasReferences() && !l.expands:
		return ignoresReferences
	case len(got.names()) > len(meant.names()):
		return takesDollar
	case strings.HasPrefix(meantText, gotText) && strings.HasPrefix(skipBlanks(meantText[len(gotText):]), "#"):
		return cutsAtHash
	case meant.hasReferences():
		return garblesReference
	}
	return differs
}

// isDeliberate reports that a reading which all the loaders share is likelier than our own guess.
func (r *reader) isDeliberate(e *Entry, s misreading, got expression) bool {
	switch s {
	case differs:
		return true
	case takesDollar:
		return !slices.ContainsFunc(got.names(), func(name string) bool { return !r.looksLikeKey(name) })
	case garblesReference, ignoresReferences:
		spelling, err := r.writer().spell(got)
		return err == nil && spelling == e.Spelling && isQuote(spelling[0])
	}
	return false
}
