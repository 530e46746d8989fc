package envfile

import (
	"strings"
)

// dotenvx and release 1000 of dotenv-expand run $(command), whatever stands before it.
const commandLimit = `\$\([\s\S]*\)`

var dotenvxDollar = rule{escapeDollar, `\$[A-Za-z_{]|\\\$`, ""}

// dotenvx leaves a value in single quotes alone. Encrypted values are not worked out here, and stay text.
var dotenvx = Loader{
	Name: "dotenvx", Title: "dotenvx", read: readDotenvx,
	keyPunctuation: ".-", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, splitsAtCR: true, expands: true, rescans: true,
	quotings: []quoting{
		{"", nodeBareLimit + `|` + commandLimit, []rule{dotenvxDollar}},
		{"'", `\r|\\$`, []rule{{escapeApostrophe, `'`, ""}}},
		{`"`, `"|\\[nrt]|\\$|` + commandLimit, []rule{dotenvxDollar, {escapeLF, "", ""}, {escapeCR, `\r`, ""}}},
		{"`", `[\x60\r]|\\$|` + commandLimit, []rule{dotenvxDollar}},
	},
}

func readDotenvx(rest string) reading {
	text, quote, f := matchDotenvLine(rest, "'\"`", isJavaScriptSpace)
	switch {
	case f != 0:
		return reading{fault: f}
	case quote == '\'' || quote == 0 && strings.HasPrefix(text, "'"): // it goes by the first character alone
		return reading{value: literal(strings.ReplaceAll(text, `\'`, "'"))}
	case quote == '"':
		text = strings.ReplaceAll(expandLineBreaks(text), `\t`, "\t")
	}
	return expandOrRun(text)
}

// nodeExpand1000 is dotenv followed by release 1000 of dotenv-expand, which runs commands inside any quotes.
var nodeExpand1000 = Loader{
	Name: "node-expand-1000", Title: "dotenv-expand 1000", read: readNodeExpand1000,
	keyPunctuation: ".-", digitFirst: true, colon: true, blankBefore: true, blankAfter: true, badHead: skips,
	skipsBOM: true, splitsAtCR: true, expands: true, rescans: true,
	quotings: []quoting{
		{"", nodeBareLimit + `|` + commandLimit, []rule{expandDollar}},
		{"'", `['\r]|\\$|` + commandLimit, []rule{expandDollar}},
		{`"`, `"|\\[nr]|\\$|` + commandLimit, []rule{expandDollar, {escapeLF, "", ""}, {escapeCR, `\r`, ""}}},
		{"`", `[\x60\r]|\\$|` + commandLimit, []rule{expandDollar}},
	},
}

func readNodeExpand1000(rest string) reading {
	r := readNode(rest)
	if r.fault != 0 {
		return r
	}
	return expandOrRun(r.value.unresolved())
}

func expandOrRun(text string) reading {
	if mayRunCommand(text) {
		return reading{fault: computes}
	}
	return expandAsNode(text)
}

func mayRunCommand(text string) bool {
	_, after, _ := strings.Cut(text, "$(")
	return strings.Contains(after, ")")
}
