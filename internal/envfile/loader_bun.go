package envfile

import (
	"strings"
)

// Bun's earlier parser drops a dollar sign before any character, and leaves a final one alone, escaped or not.
var bunDollar = rule{escapeDollar, `\$[\s\S]|\\\$`, `\$$`}

// bun is Bun's own loader, read as release 1.5 does. It expands references inside any quotes.
var bun = Loader{
	Name: "bun", Title: "Bun", read: readBun,
	keyPunctuation: ".-", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, splitsAtCR: true, expands: true, emptyIsSet: true,
	quotings: []quoting{
		// The earlier parser trims the byte 0xA0, in which many characters end.
		{"", bareLimit + `|#|[^\x00-\x7F]$`, []rule{bunDollar}},
		{"'", `['\r]|\\$`, []rule{bunDollar}},
		{`"`, `"|\\[nr\n\r]|\\$`, []rule{bunDollar, {escapeLF, "", ""}, {escapeCR, `\r`, ""}}},
		{"`", `[\x60\r]|\\$`, []rule{bunDollar}},
	},
}

func readBun(rest string) reading {
	s := strings.TrimLeft(breaksToLF(rest), asciiSpaces)
	if s == "" || !isQuote(s[0]) {
		if isMultiLine(s) {
			return reading{fault: splits}
		}
		s, _, _ = strings.Cut(s, "#")
		return scanBun(strings.TrimRight(s, asciiSpaces))
	}
	// It ignores whatever follows the closing quote.
	closing := unescapedIndex(s[1:], s[0]) + 1
	switch {
	case closing == 0:
		return reading{fault: spills}
	case isMultiLine(s[closing:]):
		return reading{fault: splits}
	case s[0] == '"':
		return scanBun(unescape(s[1:closing], "nr", "\n\r"))
	}
	return scanBun(s[1:closing])
}

func scanBun(s string) reading {
	s = strings.ReplaceAll(s, `\$`, inertDollar)
	syntax := dollars{bare: func(string) bool { return true }, operators: []string{":-"}, balanced: true}
	r := syntax.scanned(s, computes)
	// A form that it lacks stays text, and may hide the references after it. One without a name vanishes.
	syntax.strict = true
	if _, ok := syntax.scan(s); !ok && (r.value.hasReferences() || matches(`\$\{(?:[0-9}]|:-)`, s)) {
		r.fault = computes
	}
	return r
}
