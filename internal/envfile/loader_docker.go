package envfile

import (
	"bufio"
	"strconv"
	"strings"
	"unicode"

	"configui/internal/ascii"
)

var compose = Loader{
	Name: "compose", Title: "Docker Compose", read: readCompose,
	keyPunctuation: ".-", digitFirst: true, unicodeKeys: true, bareKeys: true,
	colon: true, blankBefore: true, blankAfter: true, badHead: fails,
	skipsBOM: true, expands: true, doublesDollars: true,
	quotings: []quoting{
		{"", bareLimit + `|\$`, nil},
		{"'", `\r|\\$`, []rule{{escapeApostrophe, `'`, `\\'`}}},
		{`"`, "", []rule{
			{escapeBackslash, `\\`, ""}, {escapeQuote, `"`, ""}, {escapeDollar, `\$[A-Za-z_{$]`, ""},
			{escapeLF, "", ""}, {escapeCR, `\r`, ""},
		}},
	},
}

// docker is `docker run --env-file`, which takes all the rest of a line as it stands.
var docker = Loader{
	Name: "docker", Title: "docker --env-file", read: readDocker,
	keyPunctuation: ".-", digitFirst: true, unicodeKeys: true, bareKeys: true,
	noExport: true, blankAfter: true, badHead: fails,
	skipsBOM: true, needsUTF8: true, maxLine: bufio.MaxScanTokenSize,
	quotings:     []quoting{{"", `[\n\r]|` + unclosedQuote, nil}},
	commentLimit: anyText, exportLimit: anyText,
}

// unclosedQuote matches a value that Docker would take, but that Parse would call Broken.
const unclosedQuote = `^[ \t]*("(?:[^"\\]|\\[\s\S])*|'(?:[^'\\]|\\[\s\S])*|\x60(?:[^\x60\\]|\\[\s\S])*)\\?$`

func readDocker(rest string) reading {
	_, more, multiLine := strings.Cut(rest, "\n")
	if !multiLine {
		return reading{value: literal(rest)}
	}
	for line := range strings.Lines(more) {
		key, _, _ := strings.Cut(strings.TrimLeftFunc(line, unicode.IsSpace), "=")
		if strings.ContainsAny(key, " \t") && key[0] != '#' {
			return reading{fault: fails}
		}
	}
	return reading{fault: splits}
}

func readCompose(rest string) reading {
	syntax := dollars{bare: isIdentifier, operators: []string{":-", ":+", ":?", "-", "+", "?"}, doubled: true, balanced: true, strict: true}
	s := strings.TrimLeft(rest, goSpaces)
	if s == "" || s[0] != '"' && s[0] != '\'' {
		if strings.Contains(s, "\n") {
			return reading{fault: fails}
		}
		s, _, _ = strings.Cut(s, " #")
		return syntax.scanned(strings.TrimRightFunc(s, unicode.IsSpace), fails)
	}
	closing := unescapedIndex(s[1:], s[0]) + 1
	if closing == 0 || !onlyComment(s[closing+1:]) {
		return reading{fault: fails}
	}
	if s[0] == '\'' {
		return reading{value: literal(unescape(s[1:closing], "'", "'"))}
	}
	return syntax.scanned(unescapeCompose(s[1:closing]), fails)
}

func unescapeCompose(s string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		out.WriteString(before)
		if !found || after == "" {
			return out.String()
		}
		size := 1
		switch after[0] {
		case '$':
			out.WriteString("$$")
		case '0': // \0 and three octal digits
			size = ascii.Span(after[:min(4, len(after))], ascii.IsDigit)
			if code, err := strconv.ParseUint(after[1:size], 8, 8); err == nil && size == 4 {
				out.WriteRune(rune(code))
			} else {
				out.WriteString(`\` + after[1:size])
			}
		default:
			out.WriteString(unescape(`\`+after[:1], `abfnrtv"\`, "\a\b\f\n\r\t\v\"\\"))
		}
		s = after[size:]
	}
}
