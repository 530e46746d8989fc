package envfile

import (
	"iter"
	"strings"
)

// SwallowedKeys gives, for each key with a quoted value of several lines, the keys that those lines
// seem to assign. If the quote was opened by accident, a change of the first key would delete them.
func (f *File) SwallowedKeys() map[string][]string {
	swallowed := map[string][]string{}
	for i := range f.Entries {
		e := &f.Entries[i]
		for _, h := range e.innerAssignments() {
			swallowed[e.Key] = append(swallowed[e.Key], h.key)
		}
	}
	return swallowed
}

// innerAssignments yields the lines inside a quoted value that look like KEY=value, and not like the padded end of Base64.
func (e *Entry) innerAssignments() iter.Seq2[int, head] {
	return func(yield func(int, head) bool) {
		if e.Kind != Assignment || !e.IsQuoted() {
			return
		}
		number := e.Line
		for _, line := range linesAfter(e.Spelling, lineLength(e.Spelling)) {
			number++
			h, ok := parseHead(line)
			if !ok || h.colon {
				continue
			}
			hasValue := strings.Trim(line[h.valueAt:], "=\"'`") != ""
			if (hasValue || strings.Contains(h.key, "_")) && !yield(number, h) {
				return
			}
		}
	}
}

// swallowedLine is the first line inside a value that looks like a setting by its upper-case key, or 0.
func (e *Entry) swallowedLine() int {
	for number, h := range e.innerAssignments() {
		if h.key == strings.ToUpper(h.key) {
			return number
		}
	}
	return 0
}
