package envfile

import "strings"

// ruby is the dotenv gem, read as version 2 does. Version 3 leaves \n as it is and unescapes bare
// values, so line breaks are written raw and no backslash goes unquoted.
var ruby = Loader{
	Name: "ruby", Title: "Ruby dotenv", read: readRuby,
	keyPunctuation: ".", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, needsUTF8: true, splitsAtCR: true, expands: true,
	quotings: []quoting{
		{"", bareLimit + `|[#\\$]`, nil},
		{"'", `['\r]|\\$`, nil},
		{`"`, `\r|\\$`, []rule{
			{escapeBackslash, `\\`, `\\[nr]`}, {escapeQuote, `"`, ""}, {escapeDollar, `\$`, `\$\(`}, {escapeBacktick, "", ""},
		}},
	},
}

const asciiSpaces = " \t\n\v\f\r"

func isASCIISpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

func readRuby(rest string) reading {
	text, quote, f := matchDotenvLine(rest, `'"`, isASCIISpace)
	if quote == '\'' || f != 0 {
		return reading{literal(text), f}
	}
	if quote == '"' {
		text = dropBackslashes(expandLineBreaks(text), "$")
	}
	text, runs := defuseCommands(text)
	if runs {
		return reading{fault: computes}
	}
	return reading{value: scanLoosely(text, true)}
}

// defuseCommands looks for $(command) as Ruby and Symfony do. They drop the backslash before one
// that is whole, and keep it otherwise; the result still has one backslash for a later scan to drop.
func defuseCommands(s string) (text string, runs bool) {
	if !strings.Contains(s, "$(") {
		return s, false
	}
	closing := matchParentheses(s)
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "$(") {
			escaped, end := i > 0 && s[i-1] == '\\', closing[i+1]
			switch {
			case end > 0 && !escaped:
				return "", true
			case end > 0:
				out.WriteString(s[i:end])
				i = end
			case escaped:
				out.WriteByte('\\')
			}
		}
		out.WriteByte(s[i])
	}
	return out.String(), false
}

// matchParentheses maps each "(" to its ")", unless an empty pair is, or is inside, the two.
func matchParentheses(s string) map[int]int {
	closing := map[int]int{}
	var open []int
	for i := range len(s) {
		switch last := len(open) - 1; {
		case s[i] == '(':
			open = append(open, i)
		case s[i] == ')' && last >= 0 && open[last] == i-1:
			open = open[:0]
		case s[i] == ')' && last >= 0:
			closing[open[last]], open = i, open[:last]
		}
	}
	return closing
}
