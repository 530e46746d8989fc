package views

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"configui/internal/patterns"
)

// Span is a run of help text.
type Span struct {
	Text       string
	Link, Code bool
}

// How many Latin letters fit a line of help on a wide screen: beside a control, and across the page.
const (
	narrowColumns = 72
	wideColumns   = 100
)

// IsLong reports whether help is likely to take more than two lines, so that the page should fold it.
func IsLong(help string, wide bool) bool {
	perLine := narrowColumns
	if wide {
		perLine = wideColumns
	}
	lines := 0
	for line := range strings.SplitSeq(help, "\n") {
		// A Chinese character is three bytes, and as wide as two letters.
		columns := (len(line) + utf8.RuneCountInString(line)) / 2
		lines += 1 + columns/perLine
	}
	return lines > 2
}

// Reflow joins the lines that a comment broke only to stay narrow, and keeps the breaks of lists and examples.
func Reflow(help string) string {
	if !strings.Contains(help, "\n") {
		return help
	}
	var out strings.Builder
	previous := ""
	for line := range strings.SplitSeq(help, "\n") {
		switch {
		case line == "":
			previous = ""
			continue
		case continues(previous, line):
			out.WriteByte(' ')
		case out.Len() > 0:
			out.WriteByte('\n')
		}
		out.WriteString(line)
		previous = line
	}
	return out.String()
}

// continues reports whether a line goes on with the prose of the one before.
func continues(previous, line string) bool {
	const fullLine = 55
	first, _ := utf8.DecodeRuneInString(line)
	word, _, _ := strings.Cut(line, " ")
	startsItem := !unicode.IsLetter(first) || strings.HasSuffix(word, ":") || strings.Contains(word, "=")
	if strings.HasSuffix(previous, ":") && strings.HasPrefix(line, "http") {
		return true // a label and its link
	}
	return len(previous) >= fullLine && !strings.HasSuffix(previous, ":") && !startsItem
}

// Spans picks out `code` and web addresses.
func Spans(help string) []Span {
	var spans []Span
	parts := strings.Split(help, "`")
	for i, part := range parts {
		switch {
		case i%2 == 0:
			spans = appendLinked(spans, part)
		case i < len(parts)-1 && !strings.Contains(part, "\n"):
			spans = append(spans, Span{Text: part, Code: true})
		case i < len(parts)-1:
			spans = appendLinked(spans, "`"+part+"`")
		default:
			spans = appendLinked(spans, "`"+part)
		}
	}
	return spans
}

func appendLinked(spans []Span, text string) []Span {
	plain := 0
	for at := 0; at < len(text); at++ {
		if !patterns.StartsWebAddress(text[at:]) {
			continue
		}
		address := addressAt(text[at:])
		spans = append(spans, Span{Text: text[plain:at]}, Span{Text: address, Link: !strings.HasSuffix(address, "//")})
		plain = at + len(address)
		at = plain - 1
	}
	return append(spans, Span{Text: text[plain:]})
}

func addressAt(text string) string {
	if end := strings.IndexFunc(text, endsAddress); end >= 0 {
		text = text[:end]
	}
	text = strings.TrimRight(text, ".,;:!?'")
	if !strings.Contains(text, "(") {
		text, _, _ = strings.Cut(text, ")")
	}
	return text
}

func endsAddress(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`<>"]|`, r) }
