package envfile

import (
	"slices"
	"strings"

	"configui/internal/ascii"
)

// Start makes the first .env: the template, respelt where a loader would misread it, and with
// what no loader can read commented out.
func (ls Loaders) Start(template *File) *File {
	c := ls.check(template)
	d := c.writer().draft(template)
	for at, lines := range c.firstLines() {
		d.replaced[at] = lines
	}
	for _, found := range c.findings {
		if found.convert != nil && (found.kind != "crlf" || d.forceLF) {
			d.convert = chain(d.convert, found.convert)
		}
	}
	f, _ := d.finish()
	return f
}

// firstLines gives new lines for the template entries that cannot go into a .env as they are.
func (c *checker) firstLines() map[int][]string {
	lines := map[int][]string{}
	for _, found := range c.findings {
		for at, replacement := range found.edits {
			if _, taken := lines[at]; found.atStart && !taken {
				lines[at] = replacement
			}
		}
	}
	for at := range c.file.Entries {
		e := &c.file.Entries[at]
		if _, taken := lines[at]; taken || e.Kind != Assignment || e.Spelling != "" || e.Comment == "" {
			continue
		}
		// Older releases of several loaders take this comment for the value.
		if respelt, err := c.writer().assignment(e.Key, nil, e); err == nil {
			lines[at] = respelt
		}
	}
	return lines
}

// Adopt adds the template's entries at the given lines to f, where the template has them, on or
// commented out as they are there, and with the comments above them that f lacks. It fails
// where they would close a quote that f leaves open.
func (ls Loaders) Adopt(f, template *File, templateLines []int) (*File, error) {
	c := ls.check(template)
	respelt := c.firstLines()
	d, l := c.writer().draft(f), newLayout(f, template)
	l.match()
	taken := 0 // the template entries before this one have had their turn
	for _, line := range slices.Sorted(slices.Values(templateLines)) {
		own, ok := l.template.atLine(line)
		if !ok || own < taken || l.file.live(template.Entries[own].Key) >= 0 {
			continue
		}
		from, to := l.block(own, taken)
		slot := l.slots[own]
		for at := from; at < to; at++ {
			lines, ok := respelt[at]
			if !ok {
				lines = []string{template.Entries[at].body()}
			}
			if slot > 0 || len(d.inserted[slot]) > 0 || template.Entries[at].Kind != Blank {
				d.inserted[slot] = append(d.inserted[slot], lines...)
			}
		}
		taken = to
	}
	adopted, disturbed := d.finish()
	if disturbed > 0 {
		return f, errDisturbs(disturbed)
	}
	return adopted, nil
}

// block is the range of template entries, none before floor, that comes along with a key.
func (l *layout) block(own, floor int) (from, to int) {
	entries := l.template.entries
	for from = own; from > floor && l.twins[from-1] < 0; from-- {
		e := &entries[from-1]
		if e.Kind == Assignment || e.Kind == Disabled && !strings.EqualFold(e.Key, entries[own].Key) && !e.hasProse() {
			for from < own && entries[from].continuesComment() && !ascii.IsBlank(entries[own].Raw[0]) {
				from++
			}
			break
		}
	}
	for to = own + 1; to < len(entries) && entries[to].continuesComment() && l.twins[to] < 0; {
		to++
	}
	return from, to
}
