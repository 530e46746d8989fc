package outline

import "strings"

// A line at least this long may have been broken only to fit the editor.
const wrapWidth = 45

// render turns comment lines into help. Paragraphs and lists stay; lines broken in mid-sentence are joined.
func render(lines []line) string {
	if len(lines) == 1 && lines[0].kind == text {
		return lines[0].text
	}
	return renderWrapped(lines, wrapWidth)
}

func renderWrapped(lines []line, width int) string {
	var out strings.Builder
	size := 0
	for i := range lines {
		size += len(lines[i].text) + 2
	}
	out.Grow(size)
	previous, parted := "", false
	for i := range lines {
		l := &lines[i]
		if l.kind != text {
			parted = true
			continue
		}
		s := l.text
		switch {
		case previous == "":
		case parted:
			out.WriteString("\n\n")
		case l.key == nil && (len(previous) >= width || lastRune(previous) == ',') && continues(previous, s):
			out.WriteByte(' ')
		default:
			out.WriteByte('\n')
		}
		out.WriteString(s)
		previous, parted = s, false
	}
	return out.String()
}

// continues reports whether a line carries on the sentence of the one before.
func continues(previous, next string) bool {
	if next == "" || endsSentence(previous) || endsInColon(previous) || isItem(next) {
		return false
	}
	last := previous[strings.LastIndexByte(previous, ' ')+1:]
	switch last {
	case "the", "a", "an", "of", "to", "and", "or", "in", "for", "with", "is", "by":
		return true
	}
	if strings.HasSuffix(last, ",") {
		return true
	}
	small := 'a' <= next[0] && next[0] <= 'z' && !strings.HasPrefix(next, "http") && !strings.Contains(last, "://")
	return small && (strings.Contains(next, " ") || endsSentence(next))
}

// isItem tells a line of a list: it has a bullet, or a first word that the rest explains.
func isItem(s string) bool {
	first, rest, _ := strings.Cut(s, " ")
	second, _, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	switch {
	case first == "-", first == "*", first == "•", first == "$", strings.HasSuffix(first, ":"):
		return true
	case second == "=>", second == "=", second == "-", second == "->", second == "→", second == "—", second == ":", strings.HasPrefix(second, "(") && strings.HasSuffix(s, ")"):
		return true
	}
	return strings.HasPrefix(rest, "  ")
}

func joinLines(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}

func joinParagraphs(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n\n" + b
}
