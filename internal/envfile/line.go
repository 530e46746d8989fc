package envfile

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/message"
)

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
	return lines, w.readBack(lines[len(lines)-1], key, x)
}

func (w *writer) arrange(key, spelling string, model *Entry) []string {
	indent, exported, gap, comment := model.trimmings()
	if w.loaders.first(func(l *Loader) bool { return l.noIndent }) != nil {
		indent = ""
	}
	line := indent + key + "="
	if exported && !matches(w.exportLimit, key) {
		line = indent + "export " + key + "="
	}
	var lines []string
	switch {
	case comment == "":
		line += spelling
	case isMultiLine(spelling) || matches(w.commentLimit, comment):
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

// defuseComment keeps phpdotenv and systemd from running on from a comment into the next lines.
func defuseComment(comment string) string {
	if strings.HasSuffix(comment, `\`) {
		comment += " "
	}
	if !opensPHPValue(comment) {
		return comment
	}
	return strings.ReplaceAll(comment, `="`, `= "`)
}

// trimmings are what an assignment, on or commented out, has besides its key and value.
func (e *Entry) trimmings() (indent string, exported bool, gap, comment string) {
	body, _ := cutLineEnd(e.Raw)
	indent = body[:ascii.Span(body, ascii.IsBlank)]
	h, _ := parseHead(firstLine(strings.TrimLeft(body[len(indent):], "#")))
	before := strings.TrimSuffix(body, "#"+e.Comment)
	if gap = before[len(strings.TrimRight(before, " \t")):]; !strings.HasSuffix(gap, " ") {
		gap += " " // Compose knows a comment only after a space
	}
	return indent, h.exported, gap, e.Comment
}

// readBack reads a new line back, by means that owe nothing to the styles.
func (w *writer) readBack(line, key string, x expression) error {
	const next = "NEXT__LINE"
	text := line + "\n" + next + "='a \"b\"'\n"
	entries := Parse(text).Entries
	if len(entries) != 2 || entries[0].Kind != Assignment || entries[0].Key != key {
		return message.New("This value would not stay on its own line. Change the value, or edit the file by hand.")
	}
	l := w.misreader(&entries[0], x)
	if l == nil {
		l = w.loaders.first(func(l *Loader) bool {
			if l.realParser == nil {
				return false
			}
			// The real loader's errors quote the text, so they go no further than this.
			values, err := l.realParser(text)
			want, _ := evaluator{lookup: func(part) (string, bool) { return "", false }}.evaluate(x)
			return err != nil || len(values) != 2 || values[key] != want || values[next] != `a "b"`
		})
	}
	if l != nil {
		return message.New("The loader {0} would not read this value back as it was typed. Change the value, or edit the file by hand.", l.Title)
	}
	return nil
}
