package envfile

import (
	"strings"
	"unicode"
)

// python is python-dotenv, which expands ${NAME} inside any quotes and has no escape for it.
// Older releases take a quote after an escaped backslash as escaped, so none may end a value.
var python = Loader{
	Name: "python", Title: "python-dotenv", read: readPython,
	keyPunctuation: ".-", digitFirst: true, unicodeKeys: true, bareKeys: true,
	blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, needsUTF8: true, splitsAtCR: true, expands: true, emptyIsSet: true,
	quotings: []quoting{
		{"", bareLimit + `|\$\{`, nil},
		{"'", `\r|\\\\|\\$|\$\{`, []rule{{escapeApostrophe, `'`, `\\'`}}},
		{`"`, `\\$`, []rule{
			{escapeBackslash, `\\`, ""}, {escapeQuote, `"`, ""}, {escapeByDefault, `\$\{`, ""},
			{escapeLF, "", ""}, {escapeCR, `\r`, ""},
		}},
	},
}

func isPythonSpace(r rune) bool { return unicode.IsSpace(r) || '\x1C' <= r && r <= '\x1F' }

func readPython(rest string) reading {
	rest = breaksToLF(rest)
	s := strings.TrimLeftFunc(rest, func(r rune) bool { return r != '\n' && isPythonSpace(r) })
	if s == "" || s[0] == '#' && len(s) < len(rest) {
		return reading{}
	}
	if s[0] != '"' && s[0] != '\'' {
		if isMultiLine(s) {
			return reading{fault: splits}
		}
		afterSpace := false
		for i, r := range s {
			if r == '#' && afterSpace {
				s = s[:i]
				break
			}
			afterSpace = isPythonSpace(r)
		}
		return reading{value: scanPython(strings.TrimRightFunc(s, isPythonSpace))}
	}
	closing := unescapedIndex(s[1:], s[0]) + 1
	switch {
	case closing == 0:
		return reading{fault: spills}
	case !onlyComment(strings.TrimLeftFunc(s[closing+1:], isPythonSpace)):
		return reading{fault: skips}
	case s[0] == '\'':
		return reading{value: scanPython(unescape(s[1:closing], `\'`, `\'`))}
	}
	return reading{value: scanPython(unescape(s[1:closing], `\'"abfnrtv`, "\\'\"\a\b\f\n\r\t\v"))}
}

// scanPython finds ${NAME} and ${NAME:-text}, where a name is anything without ":" or "}".
func scanPython(s string) expression {
	var b builder
	for last := strings.LastIndexByte(s, '}'); ; {
		at := strings.Index(s, "${")
		if at < 0 || at > last {
			b.addText(s)
			return b.done()
		}
		end := at + strings.IndexAny(s[at:], ":}")
		p := part{name: s[at+2 : end]}
		switch {
		case strings.HasPrefix(s[end:], ":-"):
			operand, _, _ := strings.Cut(s[end+2:], "}")
			p.operator, p.operand = ":-", literal(operand)
			end += 2 + len(operand)
			if p.name == "" {
				p = part{text: operand}
			}
		case s[end] == ':':
			p = part{text: s[at : end+1]}
		}
		b.addText(s[:at])
		b.add(p)
		s, last = s[end+1:], last-end-1
	}
}
