package envfile

import (
	"slices"
	"strings"
	"unicode"

	"configui/internal/ascii"
)

const nodeBareLimit = bareLimit + "|[#\u2028\u2029]"

var node = Loader{
	Name: "node", Title: "Node.js dotenv", read: readNode,
	keyPunctuation: ".-", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, splitsAtCR: true,
	quotings: []quoting{
		{"", nodeBareLimit, nil},
		{"'", `['\r]|\\$`, nil},
		{`"`, `"|\\[nr]|\\$`, []rule{{escapeLF, "", ""}, {escapeCR, `\r`, ""}}},
		{"`", `[\x60\r]|\\$`, nil},
	},
}

// Release 11 of dotenv-expand drops a backslash that stands before an escaped reference.
var expandDollar = rule{escapeDollar, `\$[\w.{$]|\\\$`, `\\\$\{?[\w.]`}

// nodeExpand is dotenv followed by dotenv-expand, which cannot see what the quotes were.
var nodeExpand = Loader{
	Name: "node-expand", Title: "dotenv-expand", read: readNodeExpand,
	keyPunctuation: ".-", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, splitsAtCR: true, expands: true, rescans: true,
	quotings: []quoting{
		{"", nodeBareLimit, []rule{expandDollar}},
		{"'", `['\r]|\\$`, []rule{expandDollar}},
		{`"`, `"|\\[nr]|\\$`, []rule{expandDollar, {escapeLF, "", ""}, {escapeCR, `\r`, ""}}},
		{"`", `[\x60\r]|\\$`, []rule{expandDollar}},
	},
}

func isJavaScriptSpace(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) }

func readNode(rest string) reading {
	text, quote, f := matchDotenvLine(rest, "'\"`", isJavaScriptSpace)
	if quote == '"' {
		text = expandLineBreaks(text)
	}
	return reading{literal(text), f}
}

func readNodeExpand(rest string) reading {
	r := readNode(rest)
	if r.fault != 0 {
		return r
	}
	return expandAsNode(r.value.unresolved())
}

func expandAsNode(text string) reading {
	text = strings.ReplaceAll(text, `\$`, inertDollar)
	syntax := dollars{bare: isIdentifier, operators: []string{":-", ":+", "-", "+"}, dots: true, strict: true}
	r := syntax.scanned(text, computes)
	if r.value.hasReferences() && confusesExpand(text, r.value.names()) {
		r.fault = computes
	}
	return r
}

// confusesExpand reports text that trips dotenv-expand's way of working, which is to replace the
// first copy of a reference, escaped or not, and then to scan the result again.
func confusesExpand(text string, names []string) bool {
	slices.Sort(names)
	for _, after := range strings.Split(text, inertDollar)[1:] {
		after = strings.TrimPrefix(after, "{")
		if _, found := slices.BinarySearch(names, after[:ascii.Span(after, isWord)]); found {
			return true
		}
	}
	return strings.Contains(text, "$$")
}

// expandLineBreaks replaces \n and \r without asking whether the backslash is itself escaped.
func expandLineBreaks(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, `\n`, "\n"), `\r`, "\r")
}

// matchDotenvLine follows the regular expression that Node's dotenv took over from Ruby's. A quote
// after a backslash may or may not close the value: the last one that leaves only a comment does.
// Failing that the value is bare, and still loses a pair of quotes.
func matchDotenvLine(rest, quotes string, isSpace func(rune) bool) (text string, quote byte, f fault) {
	s := strings.TrimLeftFunc(breaksToLF(rest), isSpace)
	if s == "" {
		return "", 0, 0
	}
	quoted := strings.IndexByte(quotes, s[0]) >= 0
	if quoted {
		closing, open := 0, true
		for i := 1; i < len(s) && open; i++ {
			if s[i] != s[0] {
				continue
			}
			open = s[i-1] == '\\'
			if endsValue(strings.TrimLeftFunc(s[i+1:], func(r rune) bool { return r != '\n' && isSpace(r) }), true) {
				closing = i
			}
		}
		if open {
			return "", 0, spills
		}
		if closing > 0 {
			return s[1:closing], s[0], 0
		}
	}
	// To a JavaScript pattern, the line and paragraph separators end a line too.
	if isMultiLine(s) || isSpace('\u2028') && strings.ContainsAny(s, "\u2028\u2029") {
		return "", 0, splits
	}
	s, _, _ = strings.Cut(s, "#")
	s = strings.TrimRightFunc(s, isSpace)
	if quoted && len(s) > 1 && s[len(s)-1] == s[0] {
		return s[1 : len(s)-1], s[0], 0
	}
	if strings.HasPrefix(s, `"`) && strings.Contains(quotes, "`") {
		return s, '"', 0 // Node goes by the first character alone
	}
	return s, 0, 0
}
