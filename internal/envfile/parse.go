package envfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"configui/internal/ascii"
)

const (
	// mostBlankEntries is how many entries a run of empty lines gets. The last has all the rest,
	// since an entry takes eighty times the memory of an empty line.
	mostBlankEntries = 8
	// usualEntries is the room that Parse makes before it knows that more is needed.
	usualEntries = 8 * MaxKeys
)

// Parse splits any text into entries, as its author most likely meant it. It never fails:
// a line that makes no sense is a Broken entry, and the next line starts afresh.
func Parse(text string) *File {
	f := &File{Entries: make([]Entry, 0, min(strings.Count(text, "\n")+1, usualEntries))}
	for line, blanks := 1, 0; text != ""; line++ {
		first := lineLength(text)
		e, size := parseEntry(text, first)
		if blanks++; e.Kind != Blank {
			blanks = 0
		} else if blanks >= mostBlankEntries {
			size = blankRunEnd(text, first)
		}
		if len(f.Entries) == usualEntries {
			f.Entries = slices.Grow(f.Entries, countLineEnds(text)+1)
		}
		e.Line, e.Raw = line, text[:size+breakLength(text[size:])]
		if size > first {
			line += countLineEnds(text[:size])
		}
		f.Entries = append(f.Entries, e)
		text = text[len(e.Raw):]
	}
	return f
}

// blankRunEnd finds the end of the last empty line of those that text starts with.
func blankRunEnd(text string, end int) int {
	for start, line := range linesAfter(text, end) {
		if skipBlanks(line) != "" {
			break
		}
		end = start + len(line)
	}
	return end
}

// parseEntry reads the entry that text starts with, and gives its size without the last line end.
func parseEntry(text string, first int) (Entry, int) {
	line := skipBlanks(text[:first])
	switch {
	case line == "":
		return Entry{Kind: Blank}, first
	case line[0] == '#':
		return parseComment(line), first
	}
	h, ok := parseHead(text[:first])
	if !ok {
		return Entry{Kind: Broken, Key: keyOfBrokenLine(line)}, first
	}
	end, ok := valueEnd(text, h.valueAt, first)
	if !ok {
		return Entry{Kind: Broken, Key: h.key}, first
	}
	size := end + lineLength(text[end:])
	return Entry{Kind: Assignment, Key: h.key, Spelling: text[h.valueAt:end], Comment: commentIn(text[end:size])}, size
}

func parseComment(line string) Entry {
	body := strings.TrimLeft(line, "#")
	h, ok := parseHead(body)
	if !ok || h.colon || startsOperator(body[h.valueAt-1:]) {
		return Entry{Kind: Comment, Comment: line[1:]}
	}
	end, ok := valueEnd(body, h.valueAt, len(body))
	if !ok {
		end = bareEnd(body, h.valueAt)
	}
	return Entry{Kind: Disabled, Key: h.key, Spelling: body[h.valueAt:end], Comment: commentIn(body[end:])}
}

// startsOperator tells the "=>" and "==" of prose from an assignment.
func startsOperator(s string) bool { return strings.HasPrefix(s, "=>") || strings.HasPrefix(s, "==") }

func commentIn(tail string) string {
	_, comment, _ := strings.Cut(tail, "#")
	return comment
}

// head is what stands before a value: `  export KEY = `.
type head struct {
	indent   string
	exported bool
	key      string
	colon    bool // `KEY: value`, which four loaders take
	keyEnd   int
	valueAt  int
}

func parseHead(line string) (h head, ok bool) {
	h.indent = line[:ascii.Span(line, ascii.IsBlank)]
	rest := line[len(h.indent):]
	if after, found := strings.CutPrefix(rest, "export"); found && after != "" && ascii.IsBlank(after[0]) && keyLength(skipBlanks(after)) > 0 {
		h.exported, rest = true, skipBlanks(after)
	}
	h.key = rest[:keyLength(rest)]
	rest = rest[len(h.key):]
	h.keyEnd = len(line) - len(rest)
	h.colon = strings.HasPrefix(rest, ": ") && h.key == strings.ToUpper(h.key)
	rest = skipBlanks(rest)
	if h.key == "" || !h.colon && !strings.HasPrefix(rest, "=") {
		return h, false
	}
	h.valueAt = len(line) - len(skipBlanks(rest[1:]))
	return h, true
}

func keyLength(s string) int {
	i := 0
	for i < len(s) {
		if c := s[i]; isWord(c) || i > 0 && (c == '.' || c == '-') {
			i++
		} else if r, size := utf8.DecodeRuneInString(s[i:]); size > 1 && unicode.IsLetter(r) {
			i += size
		} else {
			break
		}
	}
	return i
}

// keyOfBrokenLine names the key of `A_KEY` alone on a line, or of an assignment that only an
// invisible character spoils. Any other word could be a piece of a secret.
func keyOfBrokenLine(line string) string {
	line = trimBlanks(withoutInvisible(line))
	h, ok := parseHead(line)
	if ok || h.keyEnd == len(line) && strings.Contains(h.key, "_") && h.key == strings.ToUpper(h.key) {
		return h.key
	}
	return ""
}

// valueEnd finds the end of the value that starts at text[at]. It fails on a quote that never closes.
func valueEnd(text string, at, first int) (int, bool) {
	if at == first {
		return at, true
	}
	if end, ok := tripleQuotedEnd(text, at, first); ok {
		return end, true
	}
	quote := text[at]
	if !isQuote(quote) {
		if end, ok := blockEnd(text, at, first); ok {
			return end, true
		}
		return bareEnd(text[:first], at), true
	}
	// Loaders differ on whether a backslash escapes a quote, so take the reading that leaves
	// nothing over. A quote on a later line with text after it opens another value.
	body := text[at+1:]
	closings := [2]int{strings.IndexByte(body, quote), unescapedIndex(body, quote)}
	if quote == '"' {
		closings[0] = closings[1]
	}
	for _, closing := range closings {
		if end := at + closing + 2; closing >= 0 && endsValue(text[end:], end <= first) {
			return end, true
		}
	}
	if closings[0] < 0 && !strings.Contains(text[at+1:first], text[at:at+1]) {
		return 0, false
	}
	return wordsEnd(text[:first], at)
}

// endsValue reports whether only a comment is left on the line.
func endsValue(rest string, mayTouch bool) bool {
	tail := skipBlanks(rest)
	if tail == "" || isBreak(tail[0]) {
		return true
	}
	return tail[0] == '#' && (mayTouch || len(tail) < len(rest))
}

// wordsEnd finds the end of a value that goes on after its first closing quote.
func wordsEnd(line string, at int) (int, bool) {
	closed := strings.IndexByte(line[at+1:], line[at])
	if closed < 0 {
		return 0, false
	}
	end := at + closed + 2
	for i := at; i < len(line) && !ascii.IsBlank(line[i]); i++ {
		size := 0
		switch line[i] {
		case '\\':
			size = 1
		case '"':
			size = unescapedIndex(line[i+1:], '"') + 1
		case '\'':
			size = strings.IndexByte(line[i+1:], '\'') + 1
		}
		i += size
		end = max(end, min(i+1, len(line)))
	}
	return commentStart(line, end), true
}

// bareEnd finds the end of an unquoted value. `A=#fff` is a colour, `A=#fill this in` a comment.
func bareEnd(line string, at int) int {
	if line[at] != '#' {
		return commentStart(line, at)
	}
	end := commentStart(line, at+1)
	if ascii.IsBlank(line[at-1]) || end == at+1 || strings.ContainsAny(line[at:end], " \t") {
		return at
	}
	return end
}

// commentStart finds where the blanks before an inline comment, or before the line's end, begin.
func commentStart(line string, from int) int {
	end := from
	for i := from; i < len(line); i++ {
		if line[i] == '#' && i > end {
			break
		}
		if !ascii.IsBlank(line[i]) {
			end = i + 1
		}
	}
	return end
}
