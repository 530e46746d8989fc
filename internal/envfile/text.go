package envfile

import (
	"strings"
	"unicode"

	"configui/internal/ascii"
)

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
func isWord(c byte) bool  { return ascii.IsAlphanumeric(c) || c == '_' }

// isInvisible reports characters that a person cannot see, or tell from a space. Joiners are
// left out, because emoji and several scripts need them.
func isInvisible(r rune) bool {
	switch r {
	case ' ', '\t', '\n', '\r', '\u200C', '\u200D', '\u3000':
		return false
	}
	return unicode.IsControl(r) || r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// withoutInvisible turns odd spaces into plain ones and drops the other invisible characters.
func withoutInvisible(s string) string {
	var out strings.Builder
	for {
		at := strings.IndexFunc(s, isInvisible)
		if at < 0 {
			return out.String() + s
		}
		out.WriteString(s[:at])
		r := firstRune(s[at:])
		if unicode.IsSpace(r) {
			out.WriteByte(' ')
		}
		s = s[at+len(string(r)):]
	}
}

func firstRune(s string) rune {
	for _, r := range s {
		return r
	}
	return 0
}

func skipBlanks(s string) string { return s[ascii.Span(s, ascii.IsBlank):] }

func trimBlanks(s string) string { return strings.Trim(s, " \t") }

// lineLength is the length of the first line of s without its end, which is LF, CRLF or CR.
func lineLength(s string) int {
	// Looking a window ahead keeps this linear in a file that has only one kind of line end.
	const window = 256
	for at := 0; at < len(s); at += window {
		part := s[at:min(at+window, len(s))]
		lf := strings.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return at + cr
		}
		if lf >= 0 {
			return at + lf
		}
	}
	return len(s)
}

func firstLine(s string) string { return s[:lineLength(s)] }

// breakLength is the length of the line end that s starts with.
func breakLength(s string) int {
	switch {
	case strings.HasPrefix(s, "\r\n"):
		return 2
	case s != "" && isBreak(s[0]):
		return 1
	}
	return 0
}

// cutLineEnd splits the final line end off an entry's text.
func cutLineEnd(raw string) (body, end string) {
	body = strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")
	return body, raw[len(body):]
}

func countLineEnds(s string) int {
	return strings.Count(s, "\n") + strings.Count(s, "\r") - strings.Count(s, "\r\n")
}

func crlfToLF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

func breaksToLF(s string) string { return strings.ReplaceAll(crlfToLF(s), "\r", "\n") }

// unescapedIndex finds the first quote in s that no backslash escapes.
func unescapedIndex(s string, quote byte) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case quote:
			return i
		case '\\':
			i++
		}
	}
	return -1
}

// unescape replaces a backslash and a character of from with the matching character of to.
// Other escapes stay as they are.
func unescape(s, from, to string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
			if at := strings.IndexByte(from, s[i]); at >= 0 {
				out.WriteByte(to[at])
				continue
			}
			out.WriteByte('\\')
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
