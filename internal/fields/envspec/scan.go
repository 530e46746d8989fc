package envspec

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/envfile"
)

// Decorator is one @name, @name=value or @name(arguments).
type Decorator struct {
	Name  string
	Value Value  // true if Bare; a Call with no name for @name(arguments)
	Bare  bool   // only the name was written
	Words string // the prose after it, as in `@deprecated use OTHER`
	Err   error  // why it cannot be read
	Line  int

	entry int
}

// Args gives the arguments of @name(a, b), of @name=[a, b] or of @name=a alike.
func (d Decorator) Args() (positional, named []Value) {
	switch {
	case d.Bare:
		return nil, nil
	case d.Value.Kind == Array || d.Value.Kind == Call && d.Value.Text == "":
		return d.Value.Split()
	}
	return []Value{d.Value}, nil
}

// Document is a file with its decorators taken out.
type Document struct {
	// Prose is the file without the comments that hold only decorators. Lines keep their numbers.
	Prose      *envfile.File
	Decorators []Decorator
}

// Scan finds the decorators of a file. A comment that begins with @word and goes on in prose is
// taken for one only if known says so, since it could as well begin with a user's name.
func Scan(file *envfile.File, known func(name string) bool) Document {
	first := slices.IndexFunc(file.Entries, func(e envfile.Entry) bool { return beginsWithAt(e.Comment) })
	if first < 0 {
		return Document{Prose: file}
	}
	prose := append(make([]envfile.Entry, 0, len(file.Entries)), file.Entries[:first]...)
	var all []Decorator
	for i := first; i < len(file.Entries); i++ {
		e := file.Entries[i]
		var continuation []envfile.Entry
		if e.Kind == envfile.Comment {
			continuation = file.Entries[i+1:]
		}
		found, continued := readComment(e, continuation, known)
		for _, d := range found {
			d.entry = len(prose)
			all = append(all, d)
		}
		i += continued
		if len(found) > 0 && !slices.ContainsFunc(found, func(d Decorator) bool { return d.Words != "" }) {
			if e.Kind == envfile.Comment {
				continue
			}
			e.Comment = ""
		}
		prose = append(prose, e)
	}
	return Document{Prose: &envfile.File{Entries: prose, Encoding: file.Encoding}, Decorators: all}
}

// Owners gives, for each decorator, the assignment that it stands on or directly above, or nil.
// A blank line or a divider parts the two. isKey tells a commented-out assignment from prose.
func (doc Document) Owners(isKey func(key string) bool) []*envfile.Entry {
	owners := make([]*envfile.Entry, len(doc.Decorators))
	entries, at := doc.Prose.Entries, 0
	for i, d := range doc.Decorators {
		for at = max(at, d.entry); at < len(entries); at++ {
			e := &entries[at]
			if e.Kind == envfile.Assignment || e.Kind == envfile.Disabled && isKey(e.Key) {
				owners[i] = e
				break
			}
			if e.Kind == envfile.Blank || e.Kind == envfile.Broken || isDivider(e.Comment) {
				break
			}
		}
	}
	return owners
}

func isDivider(comment string) bool {
	comment = trimBlanks(comment)
	return len(comment) >= 3 && strings.Trim(comment[:3], "-=*#") == ""
}

func beginsWithAt(comment string) bool {
	for i := range len(comment) {
		if c := comment[i]; c != ' ' && c != '\t' && c != '#' {
			return c == '@' && i+1 < len(comment) && ascii.IsLetter(comment[i+1])
		}
	}
	return false
}

// readComment gives a comment's decorators, and how many of the following comments they run on into.
func readComment(e envfile.Entry, following []envfile.Entry, known func(string) bool) (found []Decorator, continued int) {
	if !beginsWithAt(e.Comment) {
		return nil, 0
	}
	p := parser{rest: strings.Trim(strings.TrimLeft(e.Comment, "# \t"), " \t"), next: func() (string, bool) {
		if continued == len(following) {
			return "", false
		}
		comment, isComment := strings.CutPrefix(strings.TrimSpace(following[continued].Raw), "#")
		if !isComment || strings.HasPrefix(trimBlanks(comment), "@") {
			return "", false
		}
		continued++
		return comment, true
	}}
	for strings.HasPrefix(p.rest, "@") {
		d := Decorator{Line: e.Line + continued}
		complete := continued
		if !p.decorator(&d, known) {
			break
		}
		if found = append(found, d); d.Err != nil {
			// A bracket left open must not swallow the help and the keys below it.
			return found, complete
		}
	}
	return found, continued
}

// decorator reads from an "@" up to the next decorator. It fails if what is there is prose.
func (p *parser) decorator(d *Decorator, known func(string) bool) bool {
	d.Name = p.rest[1 : 1+nameLength(p.rest[1:], "-/")]
	p.rest, p.values = p.rest[1+len(d.Name):], 0
	switch {
	case strings.HasPrefix(d.Name, "dottie/"):
		d.Value, p.rest = Value{Kind: Quoted, Text: trimBlanks(p.rest)}, ""
		return true
	case d.Name == "" || strings.Contains(d.Name, "/"):
		return false
	case p.take('='):
		d.Value, d.Err = p.value(" \t#", 0)
	case p.take('('):
		d.Value.Kind = Call
		d.Value.Args, d.Err = p.arguments(')', 1)
	default:
		d.Value, d.Bare = Value{Text: "true"}, true
		if p.take(':') && !known(d.Name) || p.rest != "" && !ascii.IsBlank(p.rest[0]) {
			return false
		}
	}
	if d.Err == nil {
		d.Words = p.words()
	}
	return !d.Bare || d.Words == "" || known(d.Name)
}

// words passes the prose before the next decorator, and drops a further comment.
func (p *parser) words() string {
	end := 0
	for ; end < len(p.rest); end++ {
		if c := p.rest[end]; (c == '@' || c == '#') && (end == 0 || ascii.IsBlank(p.rest[end-1])) {
			break
		}
	}
	words := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	return words
}
