package envfile

import (
	"encoding/json"
	"strings"

	"configui/internal/ascii"
)

// blockEnd finds the end of a value of several lines that has no quotes round it. No loader reads
// one, but as a single entry it is replaced, removed, masked and repaired whole. Each search stops
// at a line that could start another block, which keeps Parse linear.
func blockEnd(text string, at, first int) (int, bool) {
	switch {
	case strings.HasPrefix(text[at:first], "-----BEGIN "):
		return pemEnd(text, first)
	case text[at] == '{' || text[at] == '[':
		if end, ok := jsonEnd(text, at, first); ok {
			return end, true
		}
		return literalEnd(text, at, first)
	}
	return callEnd(text, at, first)
}

// linesAfter yields the start and the text of each line after the line end at text[from].
func linesAfter(text string, from int) func(yield func(int, string) bool) {
	return func(yield func(int, string) bool) {
		for start := from + breakLength(text[from:]); start < len(text); start += breakLength(text[start:]) {
			line := firstLine(text[start:])
			if !yield(start, line) {
				return
			}
			start += len(line)
		}
	}
}

func pemEnd(text string, first int) (int, bool) {
	for start, line := range linesAfter(text, first) {
		switch data := trimBlanks(line); {
		case strings.HasPrefix(data, "-----END ") && strings.HasSuffix(data, "-----"):
			// A chain of certificates goes on with the next one.
			if end := start + len(line); !strings.HasPrefix(text[end+breakLength(text[end:]):], "-----BEGIN ") {
				return start + len(strings.TrimRight(line, " \t")), true
			}
		case !strings.HasPrefix(data, "-----BEGIN ") && !isBase64(data):
			return 0, false
		}
	}
	return 0, false
}

func isBase64(line string) bool {
	line = strings.TrimRight(line, "=")
	return ascii.Span(line, func(c byte) bool { return ascii.IsAlphanumeric(c) || c == '+' || c == '/' }) == len(line)
}

// jsonEnd expects the closing bracket at the start of a line, as pretty-printers put it.
func jsonEnd(text string, at, first int) (int, bool) {
	for start, line := range linesAfter(text, first) {
		if line == "" || !ascii.IsBlank(line[0]) && line[0] != '"' {
			end := start + len(strings.TrimRight(line, " \t"))
			return end, end == start+1 && json.Valid([]byte(text[at:end]))
		}
		if _, assigns := parseHead(line); assigns {
			break
		}
	}
	return 0, false
}

// callEnd finds the end of a function call as @env-spec templates have them: `MODE=if(`, indented arguments, `)`.
func callEnd(text string, at, first int) (int, bool) {
	open := at + ascii.Span(text[at:first], ascii.IsLetter)
	if open == at || open == first || text[open] != '(' || !endsValue(text[open+1:], false) {
		return 0, false
	}
	depth := 1
	for start, line := range linesAfter(text, first) {
		if _, assigns := parseHead(line); assigns || line == "" || !ascii.IsBlank(line[0]) && line[0] != ')' {
			break
		}
		depth += strings.Count(line, "(") - strings.Count(line, ")")
		if depth <= 0 {
			return start + strings.LastIndexByte(line, ')') + 1, true
		}
	}
	return 0, false
}

// literalEnd finds the end of a list or an object as @env-spec templates have them: `HOSTS=[`, indented items, `]`.
func literalEnd(text string, at, first int) (int, bool) {
	if ascii.IsBlank(text[0]) || !endsValue(text[at+1:], false) {
		return 0, false
	}
	for start, line := range linesAfter(text, first) {
		if line != "" && !ascii.IsBlank(line[0]) {
			return start + 1, (line[0] == ']' || line[0] == '}') && endsValue(line[1:], false)
		}
	}
	return 0, false
}

// tripleQuote gives the three quotes or backticks that a value of several lines starts with in @env-spec, or "".
func tripleQuote(value string) string {
	if strings.HasPrefix(value, `"""`) || strings.HasPrefix(value, "```") {
		return value[:3]
	}
	return ""
}

func tripleQuotedEnd(text string, at, first int) (int, bool) {
	quotes := tripleQuote(text[at:first])
	for from := at + len(quotes); quotes != ""; {
		i := strings.Index(text[from:], quotes)
		if i < 0 {
			break
		}
		if from += i + len(quotes); text[from-len(quotes)-1] != '\\' {
			return from, from > first && endsValue(text[from:], false)
		}
	}
	return 0, false
}
