package envfile

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"configui/internal/message"
)

// roomForKey is what a limit on a line's length leaves for all but the value.
const roomForKey = 1 << 10

// writer makes the lines for one set of loaders.
type writer struct {
	loaders Loaders
	styles  func() []sharedStyle // a plain value needs none
	lenient bool                 // a reference need only suit the loaders that expand

	maxBytes     int
	tooLong      message.Text
	commentLimit string // unless empty, matches an inline comment that moves above its line
	exportLimit  string // unless empty, matches a key that loses its "export"
	forceLF      bool   // a written line ends in LF in a CRLF file too
}

func (ls Loaders) writer() *writer {
	w := &writer{loaders: ls, styles: sync.OnceValue(ls.sharedStyles), lenient: ls.Assumed(), maxBytes: MaxValueSize, tooLong: ValueTooLarge()}
	var commentLimits, exportLimits []string
	for _, l := range ls {
		if l.maxLine > 0 && l.maxLine-roomForKey < w.maxBytes {
			w.maxBytes = l.maxLine - roomForKey
			w.tooLong = message.New("This value is larger than the {0} KiB that {1} can read.", w.maxBytes>>10, l.Title)
		}
		commentLimits = append(commentLimits, l.commentLimit)
		if !ls.Assumed() {
			exportLimits = append(exportLimits, l.exportLimit)
			w.forceLF = w.forceLF || l.keepsCR
		}
	}
	w.commentLimit, w.exportLimit = anyOf(commentLimits), anyOf(exportLimits)
	return w
}

// checkText refuses what no spelling can carry.
func (w *writer) checkText(value string) error {
	switch {
	case len(value) > w.maxBytes:
		return w.tooLong
	case !utf8.ValidString(value) || strings.Contains(value, "\x00"):
		return message.New("This value holds a NUL or bytes that are not UTF-8, which a .env file cannot carry. Encode it, for example as Base64.")
	}
	return nil
}

// spellText gives the plainest spelling that all the loaders read back as exactly the value.
// A refusal blames the character at which the best style stopped.
func (w *writer) spellText(value string) (string, error) {
	if err := w.checkText(value); err != nil {
		return "", err
	}
	if isPlain(value) {
		return value, nil
	}
	farthest, culprit := -1, w.loaders[0]
	for _, s := range w.styles() {
		at, loader := s.obstacle(value)
		if at < 0 {
			return s.quote + s.escape(value) + s.quote, nil
		}
		if at > farthest {
			farthest, culprit = at, loader
		}
	}
	character := nameCharacter(firstRune(value[farthest:]))
	if len(w.loaders) > 1 {
		return "", message.New("This value has no spelling that suits every chosen loader: {1} would misread {0} in it. Name the loader that the app uses (“Read by” or --loader), or change the value.", character, culprit.Title)
	}
	return "", message.New("This value cannot be written so that {1} reads {0} in it correctly. Change the value, or give it to the app another way.", character, culprit.Title)
}

func nameCharacter(r rune) message.Text {
	switch {
	case r == ' ':
		return message.New("a space")
	case r == '\t':
		return message.New("a tab")
	case r == '\n':
		return message.New("a line break")
	case r == '\r':
		return message.New("a carriage return")
	case '!' <= r && r <= '~':
		return message.Verbatim("“" + string(r) + "”")
	}
	return message.Verbatim(fmt.Sprintf("U+%04X", r))
}

// rejectsKey finds a loader that cannot be given a key. Where the loaders are only assumed, a key
// such as UID shows that the real one is not Bash.
func (w *writer) rejectsKey(key string) *Loader {
	return w.loaders.first(func(l *Loader) bool {
		return !l.takesKey(key) || slices.Contains(l.ownKeys, key) && !w.loaders.Assumed()
	})
}

// spell spells a value that may have references. The styles say nothing of those, so each style that
// suits the text round them is tried on the loaders' readings.
func (w *writer) spell(x expression) (string, error) {
	if !x.hasReferences() {
		return w.spellText(x.unresolved())
	}
	if l := w.readers(x).first(func(l *Loader) bool { return !l.expands }); l != nil {
		return "", message.New("The loader {0} does not expand references. Type the value itself, or choose the loader that does the expanding.", l.Title)
	}
	sample := x.sample()
	if _, err := w.spellText(sample); err != nil {
		return "", err
	}
	candidates := w.styles()
	if isPlain(sample) {
		candidates = slices.Insert(slices.Clone(candidates), 0, sharedStyle{})
	}
	culprit := w.loaders[0]
	for _, s := range candidates {
		if at, _ := s.obstacle(sample); at >= 0 || s.quote == "'" && !slices.Contains(s.escapes, escapeDollar) {
			continue
		}
		spelling := s.quote + x.format(s.escape) + s.quote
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

// readers are the loaders that must read x as it is meant.
func (w *writer) readers(x expression) Loaders {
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
	return w.readers(x).first(func(l *Loader) bool {
		r := Loaders{l}.readings(e)[0]
		return r.fault != 0 || !r.value.equal(x)
	})
}
