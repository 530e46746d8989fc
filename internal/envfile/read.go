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
	verdicts := ls.reader(f).judgeAll()
	ls.resolve(verdicts)
	values := make(map[string]Value, len(verdicts))
	for i := range verdicts {
		v := &verdicts[i]
		value := Value{Text: v.text, Incomplete: v.incomplete, Line: v.entry.Line}
		if v.expression != nil {
			value.Expression, value.References = v.expression.typed(), v.expression.names()
		}
		values[v.entry.Key] = value
	}
	return values
}

// reader judges the entries of one file.
type reader struct {
	loaders Loaders
	file    *File

	// Made on first use.
	keys     map[string]bool
	spelling *writer
}

func (ls Loaders) reader(f *File) *reader { return &reader{loaders: ls, file: f} }

// writer spells what the file already has, so it does not object to references as such.
func (r *reader) writer() *writer {
	if r.spelling == nil {
		r.spelling = r.loaders.writer()
		r.spelling.lenient = len(r.loaders.expanding()) > 0
	}
	return r.spelling
}

// slip is how a loader's value departs from what was meant.
type slip uint8

const (
	differs slip = iota + 1
	takesComment
	keepsQuotes
	keepsBlanks
	cutsAtHash
	takesDollar
	garblesReference
	ignoresReferences
)

// verdict is what the loaders together make of an assignment.
type verdict struct {
	entry      *Entry
	text       string
	expression expression // only if it has references
	incomplete bool

	// The gravest trouble, if any: a fault or else a slip.
	loader *Loader
	fault  fault
	slip   slip
}

func (r *reader) judgeAll() []verdict {
	count := 0
	for i := range r.file.Entries {
		if r.file.Entries[i].Kind == Assignment {
			count++
		}
	}
	verdicts := make([]verdict, 0, count)
	for i := range r.file.Entries {
		if e := &r.file.Entries[i]; e.Kind == Assignment {
			verdicts = append(verdicts, r.judge(e))
		}
	}
	return verdicts
}

// isPlainAssignment reports a line that every loader reads alike, as most lines are.
func isPlainAssignment(e *Entry) bool {
	body, _ := cutLineEnd(e.Raw)
	return len(body) == len(e.Key)+1+len(e.Spelling) && len(body) <= roomForKey &&
		ascii.IsLetter(e.Key[0]) && ascii.Span(e.Key, isWord) == len(e.Key) && isPlain(e.Spelling)
}

func (r *reader) judge(e *Entry) verdict {
	v := verdict{entry: e, text: e.Spelling}
	if isPlainAssignment(e) {
		return v
	}
	meant := r.meant(e)
	readings := r.loaders.readings(e)
	for i, l := range r.loaders {
		// A tilde is trouble only where some other loader takes it as it stands.
		if f := readings[i].fault; f != 0 && (v.fault == 0 || f < v.fault) && (f != expandsHome || len(readings) > 1) {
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
				v.loader, v.slip = l, s
			}
		}
	}
	if v.loader == nil && outvoted != nil && value.hasReferences() {
		v.loader, v.slip = outvoted, ignoresReferences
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

func classify(e *Entry, l *Loader, got, meant expression) slip {
	gotText, meantText := got.unresolved(), meant.unresolved()
	switch {
	case e.Comment != "" && strings.Count(gotText, "#") > strings.Count(meantText, "#"):
		return takesComment
	case e.Spelling != "" && isQuote(e.Spelling[0]) && strings.HasPrefix(skipBlanks(gotText), e.Spelling[:1]) && !strings.HasPrefix(meantText, e.Spelling[:1]):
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
func (r *reader) isDeliberate(e *Entry, s slip, got expression) bool {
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
