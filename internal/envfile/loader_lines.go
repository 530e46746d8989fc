package envfile

import (
	"strings"

	"configui/internal/ascii"
)

// These Python loaders read a line at a time, and know neither inline comments nor ${NAME}.

// djangoEnviron is django-environ, whose env() takes a value that starts with "$" for another variable's name.
var djangoEnviron = Loader{
	Name: "django-environ", Title: "django-environ", read: readDjangoEnviron,
	digitFirst: true, blankAfter: true, noIndent: true, badHead: skips,
	needsUTF8: true, splitsAtCR: true,
	quotings: []quoting{
		{"", bareLimit + `|` + djangoLimit, nil},
		{"'", djangoLimit + `|'|^".*"$`, nil},
		{`"`, djangoLimit, []rule{
			{escapeBackslash, `\\[^rnt]|\\$`, ""}, {escapeQuote, `"`, ""}, {escapeDollar, "", ""}, {escapeBacktick, "", ""},
		}},
	},
	commentLimit: anyText,
}

const (
	// pythonLineEnds are the characters at which str.splitlines splits.
	pythonLineEnds = "\n\r\v\f\x1C\x1D\x1E\u0085\u2028\u2029"
	djangoLimit    = `^\$|[` + pythonLineEnds + `]`
)

func readDjangoEnviron(s string) reading {
	if strings.ContainsAny(s, pythonLineEnds) {
		return reading{fault: splits}
	}
	s, _ = cutQuotes(s, "'")
	if inner, quoted := cutQuotes(s, `"`); quoted {
		s = dropBackslashes(inner, "rnt")
	}
	switch name := strings.TrimLeft(s, "$"); {
	case name == s:
		return reading{value: literal(s)}
	case name != "" && ascii.Span(name, isWord) == len(name):
		return reading{value: expression{{name: name}}}
	}
	return reading{fault: looksUp}
}

// cutQuotes takes off a pair of one of the quotes.
func cutQuotes(s, quotes string) (inner string, quoted bool) {
	if len(s) < 2 || s[0] != s[len(s)-1] || strings.IndexByte(quotes, s[0]) < 0 {
		return s, false
	}
	return s[1 : len(s)-1], true
}

// decouple is python-decouple, which takes off one pair of quotes and knows no escapes.
var decouple = Loader{
	Name: "decouple", Title: "python-decouple", read: readDecouple,
	keyPunctuation: ".-", digitFirst: true, unicodeKeys: true,
	noExport: true, blankBefore: true, blankAfter: true, badHead: skips,
	needsUTF8: true, splitsAtCR: true,
	quotings: []quoting{
		{"", bareLimit, nil},
		{"'", `['\n\r]`, nil},
		{`"`, `["\n\r]|\\$`, nil},
	},
	commentLimit: anyText, exportLimit: anyText,
}

func readDecouple(s string) reading {
	if isMultiLine(s) {
		return reading{fault: splits}
	}
	text, _ := cutQuotes(strings.TrimFunc(s, isPythonSpace), `'"`)
	return reading{value: literal(text)}
}

// starlette is Starlette's Config, which takes every quote off both ends, paired or not.
var starlette = Loader{
	Name: "starlette", Title: "Starlette", read: readStarlette,
	keyPunctuation: ".-", digitFirst: true, unicodeKeys: true,
	noExport: true, blankBefore: true, blankAfter: true, badHead: skips,
	needsUTF8: true, splitsAtCR: true,
	quotings: []quoting{
		{"", bareLimit + `|["']$`, nil},
		{"'", `['\n\r]|^"|"$`, nil},
		{`"`, `["\n\r]|^'|['\\]$`, nil},
	},
	commentLimit: anyText, exportLimit: anyText,
}

func readStarlette(s string) reading {
	if isMultiLine(s) {
		return reading{fault: splits}
	}
	return reading{value: literal(strings.Trim(strings.TrimFunc(s, isPythonSpace), `"'`))}
}
