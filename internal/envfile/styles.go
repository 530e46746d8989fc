package envfile

import (
	"regexp"
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// The match of a limit starts at the character that is to blame, unless a capturing group marks it.
const (
	plainPunctuation = "_./:@,+=%-"
	anyText          = `^`
	// spaces are the characters that any loader trims.
	spaces    = `\t-\r \x1C-\x1F\x85\xA0` + "\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF"
	bareLimit = `^[` + spaces + `"'\x60#]|[` + spaces + `](?:#|$)|[\n\r]`
)

// isPlain reports whether every loader reads the value as it stands, without quotes.
func isPlain(value string) bool {
	return ascii.Span(value, func(c byte) bool { return isWord(c) || strings.IndexByte(plainPunctuation, c) >= 0 }) == len(value)
}

// escape writes every from in a value as to.
type escape struct{ from, to string }

var (
	escapeBackslash  = escape{`\`, `\\`}
	escapeQuote      = escape{`"`, `\"`}
	escapeDollar     = escape{`$`, `\$`}
	escapeBacktick   = escape{"`", "\\`"}
	escapeLF         = escape{"\n", `\n`}
	escapeCR         = escape{"\r", `\r`}
	escapeApostrophe = escape{`'`, `\'`}
	spliceApostrophe = escape{`'`, `'\''`}
	// The default of a variable without a name is the only way past python-dotenv's expansion.
	escapeByDefault = escape{`${`, `${:-$}{`}
)

// style is one way to write a value. Its escapes are applied in order.
type style struct {
	quote   string
	escapes []escape
	limit   string // what it is not used for, whatever the loader
}

// styles are in order of preference: one line before several, and familiar before odd.
var styles = []style{
	{"'", nil, `[\n\r]`},
	{`"`, []escape{escapeBackslash, escapeQuote, escapeDollar, escapeLF, escapeCR}, ""},
	{`"`, []escape{escapeBackslash, escapeQuote, escapeLF, escapeCR}, ""},
	{"'", nil, ""},
	{`"`, []escape{escapeBackslash, escapeQuote, escapeDollar}, ""},
	{`"`, []escape{escapeBackslash, escapeQuote}, ""},
	{`"`, []escape{escapeBackslash, escapeQuote, escapeDollar, escapeBacktick}, ""},
	{`"`, []escape{escapeDollar, escapeLF, escapeCR}, ""},
	{`"`, []escape{escapeLF, escapeCR}, ""},
	// Parse would take an apostrophe before a comment sign or a line end as closing the value.
	{"'", []escape{escapeApostrophe}, `'[ \t]*[#\n\r]`},
	{"'", []escape{spliceApostrophe}, `[\n\r]|\\'`},
	{"'", []escape{escapeDollar}, ""},
	{"", nil, ""},
	{"", []escape{escapeDollar}, ""},
	{"`", nil, ""},
	{"`", []escape{escapeDollar}, ""},
	{`"`, []escape{escapeBackslash, escapeQuote, escapeByDefault, escapeLF, escapeCR}, ""},
}

// quoting says what a loader can be given inside one kind of quote.
type quoting struct {
	quote string
	never string // matches what it cannot carry at all
	rules []rule // the escapes that it understands
}

type rule struct {
	escape  escape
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
	limits := []string{s.limit, q.never}
	for _, r := range q.rules {
		if slices.Contains(s.escapes, r.escape) {
			limits = append(limits, r.despite)
		} else {
			limits = append(limits, r.without)
		}
	}
	for _, e := range s.escapes {
		if !slices.ContainsFunc(q.rules, func(r rule) bool { return r.escape == e }) {
			limits = append(limits, regexp.QuoteMeta(e.from))
		}
	}
	return anyOf(limits), true
}

// anyOf joins the patterns that are not empty.
func anyOf(limits []string) string {
	return strings.Join(slices.DeleteFunc(limits, func(p string) bool { return p == "" }), "|")
}

// matches is false for an empty pattern.
func matches(pattern, text string) bool {
	return pattern != "" && patterns.Compiled(pattern).MatchString(text)
}

func (s style) escape(text string) string {
	for _, e := range s.escapes {
		text = strings.ReplaceAll(text, e.from, e.to)
	}
	return text
}

// sharedStyle is a style that each of some loaders knows, with what each cannot carry in it.
type sharedStyle struct {
	style
	limits []loaderLimit
}

type loaderLimit struct {
	loader  *Loader
	pattern string
}

func (ls Loaders) sharedStyles() []sharedStyle {
	var shared []sharedStyle
nextStyle:
	for _, s := range styles {
		var limits []loaderLimit
		for _, l := range ls {
			pattern, known := l.limit(s)
			if !known {
				continue nextStyle
			}
			if pattern != "" {
				limits = append(limits, loaderLimit{l, pattern})
			}
		}
		shared = append(shared, sharedStyle{s, limits})
	}
	return shared
}

// obstacle finds the first character of value that the style cannot carry, or else gives -1.
func (s sharedStyle) obstacle(value string) (at int, loader *Loader) {
	at = -1
	for _, limit := range s.limits {
		match := patterns.Compiled(limit.pattern).FindStringSubmatchIndex(value)
		if len(match) > 2 && match[2] >= 0 {
			match = match[2:]
		}
		if match != nil && (at < 0 || match[0] < at) {
			at, loader = match[0], limit.loader
		}
	}
	return at, loader
}
