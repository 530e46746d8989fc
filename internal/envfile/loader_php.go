package envfile

import (
	"strings"

	"configui/internal/ascii"
)

// php is vlucas/phpdotenv. It first joins lines by counting double quotes, whatever they are in,
// and only then parses.
var php = Loader{
	Name: "php", Title: "phpdotenv", read: readPHP, opensValue: opensPHPValue,
	keyPunctuation: ".", digitFirst: true, bareKeys: true, blankBefore: true, blankAfter: true, badHead: fails,
	skipsBOM: true, splitsAtCR: true, expands: true, keepsUndefined: true,
	quotings: []quoting{
		{"", bareLimit + `|[\t-\r #]|\$\{|="`, nil},
		{"'", `['\n\r]|` + loneOpeningQuote, nil},
		{`"`, "", []rule{
			{escapeBackslash, `\\`, ""}, {escapeQuote, `"`, ""}, {escapeDollar, `\$\{`, ""},
			{escapeLF, `\n[^\n]*=$|\n\\+$`, ""}, {escapeCR, `\r`, ""},
		}},
	},
	commentLimit: loneOpeningQuote,
	exportLimit:  `^.$`, // it knows "export" only before two characters or more
}

const loneOpeningQuote = `^(?:[^"]|\\")*=(")(?:[^"]|\\")*$`

func countPHPQuotes(line string) int {
	line = strings.ReplaceAll(line, `\\`, "")
	return strings.Count(line[min(1, len(line)):], `"`) - strings.Count(line, `\"`)
}

func opensPHPValue(line string) bool {
	return strings.Contains(line, `="`) && countPHPQuotes(line) < 2
}

// joinPHPLines reports a fault unless the lines of an entry are joined into exactly one.
func joinPHPLines(entry string) fault {
	open := false
	for line := range strings.Lines(entry) {
		line, more := strings.CutSuffix(line, "\n")
		open = opensPHPValue(line) || open && line != `"` && countPHPQuotes(line) == 0
		if more && !open {
			return fails
		}
	}
	if open {
		return spills
	}
	return 0
}

func readPHP(rest string) reading {
	rest = breaksToLF(rest)
	if f := joinPHPLines("=" + rest); f != 0 {
		return reading{fault: f}
	}
	s := strings.Trim(rest, " \t\n\v")
	if s == "" || s[0] == '#' {
		return reading{}
	}
	var text, tail string
	ok := true
	switch s[0] {
	case '\'':
		text, tail, ok = strings.Cut(s[1:], "'")
		text = strings.ReplaceAll(text, "$", inertDollar)
	case '"':
		closing := unescapedIndex(s[1:], '"') + 1
		if ok = closing > 0 && knowsEscapes(s[1:closing], `"\$fnrtv`); ok {
			text, tail = unescape(s[1:closing], `"\$fnrtv`, "\"\\"+inertDollar+"\f\n\r\t\v"), s[closing+1:]
		}
	default:
		start := ascii.Span(s, func(c byte) bool { return isASCIISpace(rune(c)) })
		end := start + ascii.Span(s[start:], func(c byte) bool { return c != '#' && !isASCIISpace(rune(c)) })
		text, tail = s[:end], s[end:]
	}
	if !ok || !endsValue(strings.TrimLeft(tail, asciiSpaces), true) {
		return reading{fault: fails}
	}
	return dollars{dots: true}.scanned(text, 0)
}

func knowsEscapes(s, known string) bool {
	for i := 0; i+1 < len(s); i++ {
		if s[i] == '\\' {
			if i++; strings.IndexByte(known, s[i]) < 0 {
				return false
			}
		}
	}
	return true
}
