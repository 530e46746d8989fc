package views

import "strings"

// Span is a run of help text.
type Span struct {
	Text       string
	Link, Code bool
}

// Help longer than this is folded.
const (
	foldLines = 4
	foldBytes = 420
)

// Fold parts long help, at a line end, into what is shown at once and what is shown on request.
func Fold(help string) (lead, rest string) {
	if len(help) <= foldBytes*3/2 && strings.Count(help, "\n") <= foldLines+1 {
		return help, ""
	}
	end, lines := 0, 0
	for line := range strings.Lines(help) {
		if lines == foldLines || lines > 0 && end+len(line) > foldBytes {
			break
		}
		end, lines = end+len(line), lines+1
	}
	return strings.TrimSpace(help[:end]), strings.TrimSpace(help[end:])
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
		if !strings.HasPrefix(text[at:], "https://") && !strings.HasPrefix(text[at:], "http://") {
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
