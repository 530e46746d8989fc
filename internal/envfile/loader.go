package envfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/ascii"
	"configui/internal/message"
)

// Loader is a program that reads .env files. The loader_*.go files describe them.
type Loader struct {
	Name  string // "compose"
	Title string // "Docker Compose"

	// read gets all of an entry after its "=", without the final line end.
	read func(rest string) reading
	// realParser, if set, asks the real loader for the values in a text.
	realParser func(text string) (map[string]string, error)
	// opensValue, if set, reports a comment line that makes the loader run on into the next lines.
	opensValue func(comment string) bool

	// What may stand before the value, and what happens otherwise.
	keyPunctuation                           string
	digitFirst, unicodeKeys, bareKeys        bool
	noExport, colon, blankBefore, blankAfter bool
	noIndent                                 bool // nor more than one space after "export"
	badHead                                  fault
	ownKeys                                  []string // names that it does not let a file set

	// The file as a whole.
	skipsBOM, needsUTF8 bool
	splitsAtCR, keepsCR bool // a lone CR ends a line; the CR of CRLF joins the value
	semicolonComments   bool
	joinsComments       bool // a comment that ends in a backslash takes in the next line
	maxLine             int

	// References.
	expands        bool
	doublesDollars bool // $$ is how its users write a dollar sign
	keepsUndefined bool // ${NOPE} stays as it is
	emptyIsSet     bool // ${EMPTY:-x} is empty
	rescans        bool // a dollar sign in a value that is referred to is expanded again

	app SymfonyApp // of Symfony alone

	// What it can be given; see styles.go.
	quotings     []quoting
	commentLimit string // matches an inline comment that must not stay on the line
	exportLimit  string // matches a key before which "export" must not stay
}

// Loaders are the loaders that must all read one file.
type Loaders []*Loader

// All lists every loader.
func All() Loaders {
	return Loaders{
		&goDotenv, &compose, &docker, &python, &djangoEnviron, &decouple, &starlette,
		&node, &nodeExpand, &nodeExpand1000, &dotenvx, &bun, &php, &symfony, &ruby, &shell, &systemd,
	}
}

// Common lists the loaders that are assumed when a project shows no sign of its own.
func Common() Loaders {
	return Loaders{&goDotenv, &compose, &python, &node, &php, &symfony, &shell}
}

// Named finds loaders by name, and returns each once, in the order of All.
func Named(names ...string) (Loaders, error) {
	known := All().Names()
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, message.New("There is no loader named {0}. Choose from {1}.", name, strings.Join(known, ", "))
		}
	}
	return only(names), nil
}

func only(names []string) Loaders {
	return slices.DeleteFunc(All(), func(l *Loader) bool { return !slices.Contains(names, l.Name) })
}

// Names lists the loaders' names.
func (ls Loaders) Names() []string {
	names := make([]string, len(ls))
	for i, l := range ls {
		names[i] = l.Name
	}
	return names
}

// Assumed reports that ls is only a guess. Then what a file already has, CRLF or a reference, is
// taken as a sign that the real loader copes with it.
func (ls Loaders) Assumed() bool { return slices.Equal(ls, Common()) }

func (ls Loaders) first(test func(*Loader) bool) *Loader {
	if at := slices.IndexFunc(ls, test); at >= 0 {
		return ls[at]
	}
	return nil
}

func (ls Loaders) all(test func(*Loader) bool) bool {
	return ls.first(func(l *Loader) bool { return !test(l) }) == nil
}

// fault is what goes wrong when a loader gets no plain value out of an entry.
type fault uint8

const (
	fails       fault = iota + 1 // it gives up on the file
	skips                        // it ignores the entry
	splits                       // it takes the lines of a value for entries of their own
	spills                       // it runs on into the next lines, or may
	looksUp                      // it takes the value for the name of another variable, and finds none
	computes                     // it runs a command or works out a part of the value
	expandsHome                  // it replaces a tilde
)

// reading is what one loader makes of one entry.
type reading struct {
	value expression
	fault fault
}

// readings gives what each loader makes of an assignment.
func (ls Loaders) readings(e *Entry) []reading {
	body := e.body()
	h, _ := parseHead(firstLine(body))
	rest := skipBlanks(body[h.keyEnd:])[1:]
	blankAfter := e.Spelling != "" && ascii.IsBlank(rest[0])

	readings := make([]reading, len(ls))
	for i, l := range ls {
		switch {
		case l.maxLine > 0 && len(e.Raw) > l.maxLine:
			readings[i].fault = fails
		case !l.takesHead(body, h), blankAfter && !l.blankAfter:
			readings[i].fault = l.badHead
		default:
			readings[i] = l.read(rest)
		}
	}
	return readings
}

// takesHead reports whether the loader understands all that stands before the "=" of a line.
func (l *Loader) takesHead(line string, h head) bool {
	switch {
	case h.exported && l.noExport, h.colon && !l.colon, ascii.IsBlank(line[h.keyEnd]) && !l.blankBefore:
		return false
	case l.noIndent && !strings.HasPrefix(strings.TrimPrefix(line, "export "), h.key):
		return false
	}
	return isOrdinaryKey(h.key) || l.takesKey(h.key)
}

func (l *Loader) takesKey(key string) bool {
	if key == "" || keyLength(key) < len(key) || ascii.IsDigit(key[0]) && !l.digitFirst {
		return false
	}
	for _, c := range []byte(key) {
		takes := isWord(c) || strings.IndexByte(l.keyPunctuation, c) >= 0 || c >= utf8.RuneSelf && l.unicodeKeys
		if !takes {
			return false
		}
	}
	return true
}

// scanned is the reading of s for a loader that meets a malformed reference with the given fault.
func (d dollars) scanned(s string, malformed fault) reading {
	x, ok := d.scan(s)
	if !ok {
		return reading{x, malformed}
	}
	return reading{value: x}
}

func isMultiLine(s string) bool { return lineLength(s) < len(s) }

// onlyComment reports whether nothing but blanks and a comment is left of an entry.
func onlyComment(tail string) bool { return endsValue(tail, true) && !isMultiLine(tail) }
