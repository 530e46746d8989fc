package envfile

import (
	"strings"
	"unicode"

	"configui/internal/ascii"
)

// systemd is a unit's EnvironmentFile=. It has a shell's quotes, but no references and no inline comments.
var systemd = Loader{
	Name: "systemd", Title: "systemd", read: readSystemd,
	noExport: true, blankBefore: true, blankAfter: true, badHead: skips,
	splitsAtCR: true, semicolonComments: true, joinsComments: true,
	quotings: []quoting{
		{"", bareLimit + `|\\|` + nonCharacters, nil},
		{"'", `['\r]|` + nonCharacters, nil},
		{`"`, `\r|` + nonCharacters, []rule{
			{escapeBackslash, `\\[\\"$\x60\n]|\\$`, ""}, {escapeQuote, `"`, ""}, {escapeDollar, "", ""}, {escapeBacktick, "", ""},
		}},
	},
	commentLimit: anyText, exportLimit: anyText,
}

// nonCharacters are code points that Unicode never assigns. systemd takes a file with one for invalid.
// Those of the higher planes are left to the reading back.
const nonCharacters = `[\x{FDD0}-\x{FDEF}\x{FFFE}\x{FFFF}]`

func readSystemd(s string) reading {
	if strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Noncharacter_Code_Point, r) }) {
		return reading{fault: fails}
	}
	var out strings.Builder
	for s = skipBlanks(s); s != "" && (s[0] == '\'' || s[0] == '"'); s = skipBlanks(s) {
		closing := strings.IndexByte(s[1:], '\'') + 1
		if s[0] == '"' {
			closing = unescapedIndex(s[1:], '"') + 1
		}
		if closing == 0 {
			return reading{fault: spills}
		}
		if s[0] == '"' {
			out.WriteString(unescapeShell(s[1:closing], "$"))
		} else {
			out.WriteString(s[1:closing])
		}
		s = s[closing+1:]
	}
	// The rest is bare, quotes and comment signs included.
	end := out.Len()
	for i := 0; i < len(s); i++ {
		escaped := s[i] == '\\'
		if escaped {
			i++
		}
		switch {
		case i == len(s):
			return reading{fault: spills}
		case isBreak(s[i]):
			return reading{fault: splits}
		}
		if out.WriteByte(s[i]); escaped || !ascii.IsBlank(s[i]) {
			end = out.Len()
		}
	}
	return reading{value: literal(out.String()[:end])}
}
