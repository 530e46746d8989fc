package envfile

import "strings"

// draft is a file with edits pending. Entries keep their indexes until it is finished.
type draft struct {
	file     *File
	replaced map[int][]string // the lines that stand for an entry, without their ends
	inserted map[int][]string // the lines that go before an entry, or after the last
	lineEnd  string
	forceLF  bool
	loneCR   bool // every loader takes a lone CR as a line end
	// convert, if set, rewrites the finished text.
	convert func(string) string
}

func (w *writer) draft(f *File) *draft {
	d := &draft{
		file: f, replaced: map[int][]string{}, inserted: map[int][]string{}, lineEnd: "\n", forceLF: w.forceLF,
		loneCR: w.loaders.all(func(l *Loader) bool { return l.splitsAtCR }),
	}
	if len(f.Entries) > 0 {
		if _, end := cutLineEnd(f.Entries[0].Raw); end != "" {
			d.lineEnd = end
		}
	}
	return d
}

// safeEnd is the line end to write where the file would have end.
func (d *draft) safeEnd(end string) string {
	if end != "" && d.forceLF || end == "\r" && !d.loneCR {
		return "\n"
	}
	return end
}

// finish makes the new file. It also reports the first line at which that does not split into
// the entries that went in, as when a new quote closes an old one; or 0.
func (d *draft) finish() (f *File, disturbed int) {
	var out strings.Builder
	out.Grow(d.file.size())
	want := make([]span, 0, len(d.file.Entries))
	nextIs := func(line string) { want = append(want, span{int32(out.Len()), int32(len(line))}) }
	write := func(line, end string) {
		if text := out.String(); text != "" && !isBreak(text[len(text)-1]) {
			out.WriteString(d.safeEnd(d.lineEnd))
		} else if strings.HasSuffix(text, "\r") && !d.loneCR {
			out.WriteByte('\n')
		}
		nextIs(line)
		out.WriteString(line + d.safeEnd(end))
	}
	for i := 0; ; i++ {
		for _, line := range d.inserted[i] {
			write(line, d.lineEnd)
		}
		if i == len(d.file.Entries) {
			break
		}
		body, end := cutLineEnd(d.file.Entries[i].Raw)
		lines, replaced := d.replaced[i]
		for _, line := range lines {
			write(line, end)
		}
		if !replaced {
			nextIs(body)
			out.WriteString(d.file.Entries[i].Raw)
		}
	}
	if d.convert != nil {
		return Parse(d.convert(out.String())), 0
	}
	f = Parse(out.String())
	return f, firstDifference(f, out.String(), want)
}

// span is a line's place in a text. A file may have millions, and this is half the size of a string.
type span struct{ start, length int32 }

func (s span) in(text string) string { return text[s.start:][:s.length] }

// firstDifference skips empty lines, since a CR and an LF that come to touch are one line end.
func firstDifference(f *File, text string, want []span) int {
	for i := range f.Entries {
		body, _ := cutLineEnd(f.Entries[i].Raw)
		if f.Entries[i].Kind == Blank {
			continue
		}
		for len(want) > 0 && strings.Trim(want[0].in(text), " \t\r\n") == "" {
			want = want[1:]
		}
		if len(want) == 0 || want[0].in(text) != body {
			return f.Entries[i].Line
		}
		want = want[1:]
	}
	return 0
}

func (e *Entry) body() string {
	body, _ := cutLineEnd(e.Raw)
	return body
}

// commentedOut is the entry's lines as comments.
func (e *Entry) commentedOut() []string {
	lines := strings.Split(breaksToLF(e.body()), "\n")
	for i, line := range lines {
		lines[i] = "# " + defuseComment(line)
	}
	return lines
}
