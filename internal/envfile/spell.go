package envfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/ascii"
	"configui/internal/message"
)

// Spell gives the plainest spelling that all the loaders read back as exactly the value. If there
// is none, the error is a message.Text that names a character and a loader.
func (ls Loaders) Spell(value string) (string, error) {
	if len(value) <= roomForKey && isPlain(value) {
		return value, nil
	}
	t := ls.Table()
	return t.spell(value)
}

func (t *SpellingTable) admit(value string) error {
	switch {
	case len(value) > t.MaxBytes:
		return t.TooLong
	case !utf8.ValidString(value) || strings.Contains(value, "\x00"):
		return t.NotText
	}
	return nil
}

func (t *SpellingTable) spell(value string) (string, error) {
	if err := t.admit(value); err != nil {
		return "", err
	}
	if isPlain(value) {
		return value, nil
	}
	farthest, culprit := -1, ""
	for _, s := range t.Styles {
		at, loader := s.obstacle(value)
		if at < 0 {
			return s.Quote + s.escape(value) + s.Quote, nil
		}
		if at > farthest {
			farthest, culprit = at, loader
		}
	}
	refusal := t.Refusal
	refusal.Args = []message.Text{nameCharacter(firstRune(value[farthest:])), message.Verbatim(culprit)}
	return "", refusal
}

// writer makes the lines for one set of loaders.
type writer struct {
	loaders Loaders
	table   SpellingTable
	lenient bool // a reference need only suit the loaders that expand
}

func (ls Loaders) writer() *writer { return &writer{ls, ls.Table(), ls.assumed()} }

// rejectsKey finds a loader that cannot be given a key. Where the loaders are only assumed, a key
// such as UID shows that the real one is not Bash.
func (w *writer) rejectsKey(key string) *Loader {
	return w.loaders.first(func(l *Loader) bool {
		return !l.takesKey(key) || slices.Contains(l.ownKeys, key) && !w.loaders.assumed()
	})
}

// spell spells a value that may have references. Those are not in the table, so each style that
// suits the text round them is tried on the loaders' readings.
func (w *writer) spell(x expression) (string, error) {
	if !x.hasReferences() {
		return w.table.spell(x.unresolved())
	}
	if l := w.judges(x).first(func(l *Loader) bool { return !l.expands }); l != nil {
		return "", message.New("The loader {0} does not expand references. Type the value itself, or choose the loader that does the expanding.", l.Title)
	}
	sample := x.sample()
	if _, err := w.table.spell(sample); err != nil {
		return "", err
	}
	candidates := w.table.Styles
	if isPlain(sample) {
		candidates = slices.Insert(slices.Clone(candidates), 0, Style{})
	}
	culprit := w.loaders[0]
	for _, s := range candidates {
		if at, _ := s.obstacle(sample); at >= 0 || s.Quote == "'" && !slices.Contains(s.Replacements, escapeDollar) {
			continue
		}
		spelling := s.Quote + x.format(s.escape) + s.Quote
		if culprit = w.misreader(&Entry{Raw: "K=" + spelling, Spelling: spelling}, x); culprit == nil {
			return spelling, nil
		}
	}
	return "", message.New("The loader {0} does not understand this form of reference. Use a plain ${NAME}, or name the loader that the app uses (“Read by” or --loader).", culprit.Title)
}

// sample is x with a letter in place of each reference's name and syntax.
func (x expression) sample() string {
	var out strings.Builder
	for _, p := range x {
		if p.name == "" {
			out.WriteString(p.text)
		} else {
			out.WriteString("x" + p.operand.sample() + "x")
		}
	}
	return out.String()
}

// judges are the loaders that must read x as it is meant.
func (w *writer) judges(x expression) Loaders {
	if x.hasReferences() && w.lenient {
		return w.loaders.expanding()
	}
	return w.loaders
}

func (ls Loaders) expanding() Loaders {
	return slices.DeleteFunc(slices.Clone(ls), func(l *Loader) bool { return !l.expands })
}

// misreader finds a loader that does not read the entry as x.
func (w *writer) misreader(e *Entry, x expression) *Loader {
	judges := w.judges(x)
	for i, r := range judges.readings(e) {
		if r.fault != 0 || !r.value.equal(x) {
			return judges[i]
		}
	}
	return nil
}

// assignment writes key and x in the manner of model, an entry whose indent, "export" and inline
// comment are kept. The result has no line ends yet, and may begin with that comment.
func (w *writer) assignment(key string, x expression, model *Entry) ([]string, error) {
	if l := w.rejectsKey(key); l != nil {
		return nil, message.New("The loader {0} cannot read a key with this name. Name the loader that the app uses (“Read by” or --loader).", l.Title)
	}
	spelling, err := w.spell(x)
	if err != nil {
		return nil, err
	}
	lines := w.arrange(key, spelling, model)
	return lines, w.verify(lines[len(lines)-1], key, x)
}

func (w *writer) arrange(key, spelling string, model *Entry) []string {
	indent, exported, gap, comment := model.trimmings()
	line := indent + key + "="
	if exported && !matches(w.table.ExportLimit, key) {
		line = indent + "export " + key + "="
	}
	var lines []string
	switch {
	case comment == "":
		line += spelling
	case isMultiLine(spelling) || matches(w.table.CommentLimit, comment):
		lines, line = []string{indent + "#" + defuseComment(comment)}, line+spelling
	case spelling == "":
		line += `""` + gap + "#" + comment
	default:
		line += spelling + gap + "#" + comment
	}
	return append(lines, line)
}

// reinstate writes the value of an earlier entry as that had it, if every loader then makes of it
// what it made before; or else gives nil. So ~/data stays a home folder to a shell.
func (w *writer) reinstate(earlier, model *Entry) []string {
	lines := w.arrange(earlier.Key, earlier.Spelling, model)
	entries := Parse(lines[len(lines)-1]).Entries
	if len(entries) != 1 || entries[0].Kind != Assignment || entries[0].Spelling != earlier.Spelling {
		return nil
	}
	alike := func(a, b reading) bool { return a.fault == b.fault && a.value.equal(b.value) }
	if !slices.EqualFunc(w.loaders.readings(earlier), w.loaders.readings(&entries[0]), alike) {
		return nil
	}
	return lines
}

// defuseComment keeps phpdotenv from taking a comment for the start of a multi-line value.
func defuseComment(comment string) string {
	if !opensPHPValue(comment) {
		return comment
	}
	return strings.ReplaceAll(comment, `="`, `= "`)
}

// trimmings are what an assignment, on or commented out, has besides its key and value.
func (e *Entry) trimmings() (indent string, exported bool, gap, comment string) {
	body, _ := cutLineEnd(e.Raw)
	indent = body[:ascii.Span(body, isBlank)]
	h, _ := parseHead(firstLine(strings.TrimLeft(body[len(indent):], "#")))
	before := strings.TrimSuffix(body, "#"+e.Comment)
	if gap = before[len(strings.TrimRight(before, " \t")):]; !strings.HasSuffix(gap, " ") {
		gap += " " // Compose knows a comment only after a space
	}
	return indent, h.exported, gap, e.Comment
}

// verify reads a new line back, by means that owe nothing to the table.
func (w *writer) verify(line, key string, x expression) error {
	const next = "NEXT__LINE"
	text := line + "\n" + next + "='a \"b\"'\n"
	entries := Parse(text).Entries
	if len(entries) != 2 || entries[0].Kind != Assignment || entries[0].Key != key {
		return message.New("This value would not stay on its own line. Change the value, or edit the file by hand.")
	}
	l := w.misreader(&entries[0], x)
	if l == nil {
		l = w.loaders.first(func(l *Loader) bool {
			if l.confirm == nil {
				return false
			}
			// The real loader's errors quote the text, so they go no further than this.
			values, err := l.confirm(text)
			want, _ := evaluator{lookup: func(part) (string, bool) { return "", false }}.evaluate(x)
			return err != nil || len(values) != 2 || values[key] != want || values[next] != `a "b"`
		})
	}
	if l != nil {
		return message.New("The loader {0} would not read this value back as it was typed. Change the value, or edit the file by hand.", l.Title)
	}
	return nil
}
