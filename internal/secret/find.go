// Package secret knows which parts of a value are secret, and how to make, derive and check a secret. It does no I/O.
package secret

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/patterns"
)

// Mask stands in for a secret wherever one would be shown.
const Mask = "••••••••"

// Span is a part of a text, in bytes. The zero value is no part.
type Span struct{ From, To int }

// Has reports whether the byte at an offset is in the span.
func (s Span) Has(at int) bool { return s.From <= at && at < s.To }

// Find gives the secret parts of a value, in order and apart from each other. It needs no valid syntax, since
// a typing mistake must not unmask anything: where a secret's end is in doubt, its span runs on.
// The key, which may be "", only tells a commit id or a public key from a token, and headers or logins from other pairs.
func Find(key, value string) []Span {
	if isRandomWithSymbols(value) {
		return []Span{{0, len(value)}}
	}
	return merge(slices.Concat(Marked(key, value), randomRuns(key, value), inAccounts(key, value)))
}

// Marked is Find without what only looks like a secret, and may as well be the id of something.
func Marked(key, value string) []Span {
	if isSecretThroughout(value) {
		return []Span{{0, len(value)}}
	}
	return merge(slices.Concat(inURLs(value), inBareLogins(key, value), afterLabels(key, value), inElements(value), inCommands(key, value, 0)))
}

// merge puts spans in order, joins those that touch and drops the empty ones.
func merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.From <= merged[last].To {
			merged[last].To = max(merged[last].To, span.To)
		} else if span.From < span.To {
			merged = append(merged, span)
		}
	}
	return merged
}

// Holds reports whether any part of a value is secret.
func Holds(key, value string) bool { return len(Find(key, value)) > 0 }

// Hide masks the secret parts of a value.
func Hide(key, value string) string {
	var shown strings.Builder
	at := 0
	for _, span := range Find(key, value) {
		shown.WriteString(value[at:span.From])
		shown.WriteString(Mask)
		at = span.To
	}
	return shown.String() + value[at:]
}

// LooksMasked recognises Mask, and the rows of stars or dots that other tools show for a secret or a URL's password.
func LooksMasked(text string) bool {
	if strings.Contains(text, Mask) {
		return true
	}
	text = cmp.Or(Password(text), text)
	return len(text) >= 3 && strings.Trim(text, "*•●") == ""
}

func isSecretThroughout(value string) bool {
	return strings.Contains(value, "PRIVATE KEY") || HasTokenPrefix(value) || HashOf(value) != "" || DoubledDollars(value)
}

// HasTokenPrefix reports whether a value starts the way that a well-known vendor's tokens do, and is long enough to be one.
func HasTokenPrefix(value string) bool {
	const shortest = 20
	if len(value) < shortest || strings.ContainsAny(value, " /") {
		return false
	}
	if strings.HasPrefix(value, "eyJ") {
		return strings.Count(value, ".") == 2
	}
	return patterns.HasAnyPrefix(value, "sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-",
		"xoxb-", "xoxp-", "xapp-", "hf_", "gsk_", "AIza", "GOCSPX-", "SG.", "npm_", "pypi-", "dop_v1_", "shpat_", "tvly-", "AGE-SECRET-KEY-")
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func isOneOf(s string, words ...string) bool { return slices.Contains(words, s) }

func indexOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}

// startOfRun is where the bytes that pass a test begin, going back from an offset by at most longest.
func startOfRun(s string, end, longest int, test func(byte) bool) int {
	start := end
	for start > max(0, end-longest) && test(s[start-1]) {
		start--
	}
	return start
}
