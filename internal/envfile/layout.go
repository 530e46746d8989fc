package envfile

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/ascii"
)

// index finds the entries of a file by key and by text.
type index struct {
	entries []Entry
	keys    map[string][]int // made on first use
	texts   map[string][]int // comments and commented-out keys; made on first use
}

func newIndex(f *File) *index {
	if f == nil {
		return &index{}
	}
	return &index{entries: f.Entries}
}

func (ix *index) byKey(key string) []int {
	if ix.keys == nil {
		ix.keys = make(map[string][]int, min(len(ix.entries)/3, MaxKeys))
		for i := range ix.entries {
			if e := &ix.entries[i]; e.Key != "" {
				ix.keys[e.Key] = append(ix.keys[e.Key], i)
			}
		}
	}
	return ix.keys[key]
}

func (ix *index) comments() map[string][]int {
	if ix.texts == nil {
		ix.texts = map[string][]int{}
		for i := range ix.entries {
			if e := &ix.entries[i]; e.isComment() {
				ix.texts[e.body()] = append(ix.texts[e.body()], i)
			}
		}
	}
	return ix.texts
}

func (e *Entry) isComment() bool { return e.Kind == Comment || e.Kind == Disabled }

// continuesComment reports an indented comment, which goes on from the line above.
func (e *Entry) continuesComment() bool { return e.Kind == Comment && ascii.IsBlank(e.Raw[0]) }

// hasProse reports a commented-out key with more than a value after it, or with an open quote.
func (e *Entry) hasProse() bool {
	if e.IsQuoted() {
		return unescapedIndex(e.Spelling[1:], e.Spelling[0]) != len(e.Spelling)-2 || len(e.Spelling) == 1
	}
	return strings.ContainsAny(e.Spelling, " \t（")
}

// live is the last entry that sets the key or is a broken try at that, or -1.
func (ix *index) live(key string) int {
	for _, at := range slices.Backward(ix.byKey(key)) {
		if ix.entries[at].Kind != Disabled {
			return at
		}
	}
	return -1
}

// main is the entry that stands for the key: the live one, or else the first without prose, or -1.
func (ix *index) main(key string) int {
	all := ix.byKey(key)
	if at := ix.live(key); at >= 0 || len(all) == 0 {
		return at
	}
	return all[max(0, slices.IndexFunc(all, func(at int) bool { return !ix.entries[at].hasProse() }))]
}

func (ix *index) atLine(line int) (int, bool) {
	return slices.BinarySearchFunc(ix.entries, line, func(e Entry, line int) int { return cmp.Compare(e.Line, line) })
}

// layout relates a file to its template.
type layout struct {
	file, template *index
	twins          []int // for each template entry, the same entry in the file, or -1; made on first use
	slots          []int // for each template entry, the file entry that it would go before
}

func newLayout(f, template *File) *layout {
	return &layout{file: newIndex(f), template: newIndex(template)}
}

// own is the template's entry for a change, or -1.
func (l *layout) own(c Change) int {
	if at, ok := l.template.atLine(c.TemplateLine); ok && strings.EqualFold(l.template.entries[at].Key, c.Key) {
		return at
	}
	return l.template.main(c.Key)
}

// switchable is the commented-out line in the file that a key takes the place of, or -1. The
// template's other lines for that key are examples, and stay.
func (l *layout) switchable(key string, own int) int {
	if own >= 0 {
		text := l.template.entries[own].body()
		if same := l.file.comments()[text]; len(same) > 0 {
			return same[min(slices.Index(l.template.comments()[text], own), len(same)-1)]
		}
	}
	for _, at := range l.file.byKey(key) {
		if e := &l.file.entries[at]; e.Kind == Disabled && !e.hasProse() && l.template.comments()[e.body()] == nil {
			return at
		}
	}
	return -1
}

// isExpendable reports whether switching on a commented-out line with a value loses nothing: no prose,
// and no value that the person has put aside there.
func (l *layout) isExpendable(at, own int, value string) bool {
	e := &l.file.entries[at]
	isSample := own >= 0 && e.Spelling == l.template.entries[own].Spelling
	return !e.hasProse() && (e.Spelling == "" || e.Spelling == value || isSample)
}

// slot is the file entry that a template entry goes before.
func (l *layout) slot(own int) int {
	if own < 0 {
		return len(l.file.entries)
	}
	l.match()
	return l.slots[own]
}

func (l *layout) match() {
	if l.twins != nil {
		return
	}
	file, template := l.file.entries, l.template.entries
	l.twins, l.slots = make([]int, len(template)), make([]int, len(template))
	next, orphans := -1, 0 // orphans are the entries with no twin at or before them
	for i := range template {
		l.slots[i], l.twins[i] = next, l.twin(i, next)
		if l.twins[i] < 0 {
			continue
		}
		if next < 0 {
			orphans = i + 1
		}
		next = l.twins[i] + 1
		for template[i].Key != "" && next < len(file) && file[next].continuesComment() {
			next++
		}
	}
	top := len(file)
	if next < 0 {
		orphans = len(template)
	} else {
		for top = l.twins[orphans-1]; top > 0 && file[top-1].Kind == Comment; {
			top--
		}
	}
	for i := range orphans {
		l.slots[i] = top
	}
}

// twin finds a template entry in the file, given the entry that follows the last one found.
func (l *layout) twin(i, next int) int {
	e := &l.template.entries[i]
	text := e.body()
	if same := l.file.comments()[text]; len(same) == 1 && len(l.template.comments()[text]) == 1 {
		return same[0]
	}
	if e.Kind == Assignment || e.Kind == Disabled && len(l.template.byKey(e.Key)) == 1 {
		return l.file.main(e.Key)
	}
	if next >= 0 && next < len(l.file.entries) && l.file.entries[next].body() == text {
		return next
	}
	return -1
}
