package envfile

import (
	"strings"

	"github.com/joho/godotenv"

	"configui/internal/ascii"
)

var goDotenv = Loader{
	Name: "godotenv", Title: "godotenv", read: readGodotenv, realParser: godotenv.Unmarshal,
	keyPunctuation: ".", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: fails,
	expands: true,
	quotings: []quoting{
		{"", bareLimit, []rule{{escapeDollar, `\$`, ""}}},
		{"'", `['\r]|\\$`, nil},
		// It takes any quote after a backslash as escaped, and trims every quote off the end.
		{`"`, `["\\]$`, []rule{
			{escapeBackslash, `\\`, ""}, {escapeQuote, `"`, ""}, {escapeDollar, `\$[\w({]|\\\$`, ""},
			{escapeLF, "", ""}, {escapeCR, `\r`, ""}, {escapeBacktick, "", ""},
		}},
	},
	commentLimit: `[` + spaces + `]#`, // it cuts a bare value at the last comment sign
}

// goSpaces are the spaces of godotenv and of Compose, which began as a copy of it.
const goSpaces = "\t\v\f\r \u0085\u00A0"

func readGodotenv(rest string) reading {
	s := strings.TrimLeft(crlfToLF(rest), goSpaces)
	if s == "" || s[0] != '"' && s[0] != '\'' {
		if isMultiLine(s) {
			return reading{fault: fails}
		}
		for at := strings.LastIndexByte(s, '#'); at > 0; at = strings.LastIndexByte(s[:at], '#') {
			if before := strings.TrimRight(s[:at], goSpaces); len(before) < at {
				s = before
				break
			}
		}
		return reading{value: scanLoosely(strings.TrimRight(s, goSpaces), false)}
	}
	for i := 1; i < len(s); i++ {
		if s[i] != s[0] || s[i-1] == '\\' {
			continue
		}
		body := strings.Trim(s[:i], s[:1])
		switch {
		case !onlyComment(s[i+1:]):
			return reading{fault: fails}
		case s[0] == '\'':
			return reading{value: literal(body)}
		}
		return reading{value: scanLoosely(dropBackslashes(unescape(body, "nr", "\n\r"), "$"), false)}
	}
	return reading{fault: fails}
}

// dropBackslashes removes the backslash of every escape but those of the kept characters.
func dropBackslashes(s, kept string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && strings.IndexByte(kept, s[i+1]) < 0 {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

// scanLoosely finds references as godotenv and the Ruby gem that it was ported from do: either
// brace may be missing. Only Ruby takes lower-case names, and only godotenv takes "$(NAME".
func scanLoosely(s string, asRuby bool) expression {
	var b builder
	for {
		before, after, found := strings.Cut(s, "$")
		if !found {
			b.addText(s)
			return b.done()
		}
		before, escaped := strings.CutSuffix(before, `\`)
		b.addText(before)
		inner := after
		if !asRuby {
			inner = strings.TrimPrefix(inner, "(")
		}
		inner = strings.TrimPrefix(inner, "{")
		name := inner[:ascii.Span(inner, func(c byte) bool { return isWord(c) && (asRuby || ascii.IsUpper(c) || !ascii.IsLetter(c)) })]
		if escaped || name == "" {
			b.addText("$")
			s = after
			continue
		}
		b.add(part{name: name})
		s = strings.TrimPrefix(inner[len(name):], "}")
	}
}
