package envfile

import (
	"regexp"
	"slices"
	"strings"

	"configui/internal/ascii"
)

// Patterns here keep to the syntax that RE2 shares with JavaScript's u flag. A match starts at the
// character that is to blame, unless a capturing group marks it.
const (
	plainPunctuation = "_./:@,+=%-"
	plainPattern     = `^[A-Za-z0-9` + plainPunctuation + `]*$`
	// spaces are the characters that any loader trims.
	spaces    = `\t-\r \x1C-\x1F\x85\xA0` + "\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF"
	bareLimit = `^[` + spaces + `"'\x60#]|[` + spaces + `](?:#|$)|[\n\r]`
)

// isPlain reports whether every loader reads the value as it stands, without quotes.
func isPlain(value string) bool {
	return ascii.Span(value, func(c byte) bool { return isWord(c) || strings.IndexByte(plainPunctuation, c) >= 0 }) == len(value)
}

// Replacement is one escape: every From in a value is written as To.
type Replacement struct {
	From string `json:"from"`
	To   string `json:"to"`
}

var (
	escapeBackslash  = Replacement{`\`, `\\`}
	escapeQuote      = Replacement{`"`, `\"`}
	escapeDollar     = Replacement{`$`, `\$`}
	escapeBacktick   = Replacement{"`", "\\`"}
	escapeLF         = Replacement{"\n", `\n`}
	escapeCR         = Replacement{"\r", `\r`}
	escapeApostrophe = Replacement{`'`, `\'`}
	spliceApostrophe = Replacement{`'`, `'\''`}
	// The default of a variable without a name is the only way past python-dotenv's expansion.
	escapeByDefault = Replacement{`${`, `${:-$}{`}
)

// style is one way to write a value. Its escapes are applied in order.
type style struct {
	quote   string
	escapes []Replacement
	limit   string // what it is not used for, whatever the loader
}

// styles are in order of preference: one line before several, and familiar before odd.
var styles = []style{
	{"'", nil, `[\n\r]`},
	{`"`, []Replacement{escapeBackslash, escapeQuote, escapeDollar, escapeLF, escapeCR}, ""},
	{`"`, []Replacement{escapeBackslash, escapeQuote, escapeLF, escapeCR}, ""},
	{"'", nil, ""},
	{`"`, []Replacement{escapeBackslash, escapeQuote, escapeDollar}, ""},
	{`"`, []Replacement{escapeBackslash, escapeQuote}, ""},
	{`"`, []Replacement{escapeBackslash, escapeQuote, escapeDollar, escapeBacktick}, ""},
	{`"`, []Replacement{escapeDollar, escapeLF, escapeCR}, ""},
	{`"`, []Replacement{escapeLF, escapeCR}, ""},
	// Parse would take an apostrophe before a comment sign or a line end as closing the value.
	{"'", []Replacement{escapeApostrophe}, `'[ \t]*[#\n\r]`},
	{"'", []Replacement{spliceApostrophe}, `[\n\r]|\\'`},
	{"'", []Replacement{escapeDollar}, ""},
	{"", nil, ""},
	{"", []Replacement{escapeDollar}, ""},
	{"`", nil, ""},
	{"`", []Replacement{escapeDollar}, ""},
	{`"`, []Replacement{escapeBackslash, escapeQuote, escapeByDefault, escapeLF, escapeCR}, ""},
}

// quoting says what a loader can be given inside one kind of quote.
type quoting struct {
	quote string
	never string // matches what it cannot carry at all
	rules []rule // the escapes that it understands
}

type rule struct {
	escape  Replacement
	without string // matches what goes wrong in a style without the escape
	despite string // matches what goes wrong in a style with it
}

// limit is the pattern for the values that l misreads in a style; false if l lacks its quotes.
func (l *Loader) limit(s style) (string, bool) {
	at := slices.IndexFunc(l.quotings, func(q quoting) bool { return q.quote == s.quote })
	if at < 0 {
		return "", false
	}
	q := l.quotings[at]
	patterns := []string{s.limit, q.never}
	for _, r := range q.rules {
		if slices.Contains(s.escapes, r.escape) {
			patterns = append(patterns, r.despite)
		} else {
			patterns = append(patterns, r.without)
		}
	}
	for _, escape := range s.escapes {
		if !slices.ContainsFunc(q.rules, func(r rule) bool { return r.escape == escape }) {
			patterns = append(patterns, regexp.QuoteMeta(escape.From))
		}
	}
	return anyOf(patterns), true
}

// anyOf joins the patterns that are not empty.
func anyOf(patterns []string) string {
	return strings.Join(slices.DeleteFunc(patterns, func(p string) bool { return p == "" }), "|")
}
