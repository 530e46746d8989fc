package export

import (
	"strconv"
	"strings"
	"unicode"
)

// lineBreak has a space for renderers that drop HTML.
const lineBreak = " <br>"

// paragraph keeps a comment's lines apart, since many have no full stop, except where a sentence clearly runs on.
func paragraph(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		switch line = prose(line); {
		case line == "" || out.Len() == 0:
		case 'a' <= line[0] && line[0] <= 'z':
			out.WriteByte(' ')
		default:
			out.WriteString(lineBreak)
		}
		out.WriteString(line)
	}
	return out.String()
}

// prose makes text fit one table cell or heading and read as it was written. Only web addresses become markup.
func prose(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	for i, word := range words {
		words[i] = proseWord(word)
	}
	return strings.Join(words, " ")
}

// proseWord puts an address in angle brackets, because escapes in a bare one would become part of the link.
func proseWord(word string) string {
	start := strings.Index(word, "https://")
	if start < 0 {
		start = strings.Index(word, "http://")
	}
	if start < 0 {
		return escape(word)
	}
	address := word[start:]
	if end := strings.IndexFunc(address, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("<>|\\`\"", r) }); end >= 0 {
		address = address[:end]
	}
	address = strings.TrimRight(address, ".,;:!?)]'")
	return escape(word[:start]) + "<" + address + ">" + escape(word[start+len(address):])
}

func escape(text string) string {
	var out strings.Builder
	for i, r := range text {
		// An underscore inside a word, as in a key, is never emphasis.
		isInside := i > 0 && i < len(text)-1
		inWord := r == '_' && isInside && isAlphanumeric(rune(text[i-1])) && isAlphanumeric(rune(text[i+1]))
		startsLink := r == ':' && strings.HasPrefix(text[i:], "://") || r == '.' && strings.HasSuffix(text[:i], "www")
		if strings.ContainsRune("\\`*_[]<>|~&#${", r) && !inWord || startsLink {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// code shows a value exactly, or quoted if it has a line break or the like.
func code(value string) string {
	if value == "" || strings.TrimSpace(value) != value || strings.ContainsFunc(value, unicode.IsControl) {
		value = strconv.Quote(value)
	}
	if strings.Contains(value, "|") { // renderers differ on a pipe in a cell's code span
		return escape(value)
	}
	longest, run := 0, 0
	for _, r := range value {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	if longest > 0 {
		value = " " + value + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + value + fence
}

func codeList(values []string) string {
	spans := make([]string, len(values))
	for i, value := range values {
		spans[i] = code(value)
	}
	return strings.Join(spans, ", ")
}
