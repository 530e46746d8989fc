// Package patterns matches text. It compiles a regular expression at its first use, since that costs more than all else in a check.
package patterns

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var compiled sync.Map

// Compiled panics on a malformed pattern, so one from a template must be checked when it is read.
func Compiled(pattern string) *regexp.Regexp {
	re, ok := compiled.Load(pattern)
	if !ok {
		re, _ = compiled.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return re.(*regexp.Regexp)
}

// ContainsAny reports whether a text has one of some parts. For fixed words it is far cheaper than a pattern.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasAnyPrefix reports whether a text starts with one of some prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// StartsWebAddress reports whether a text starts with the scheme of a web page.
func StartsWebAddress(text string) bool { return HasAnyPrefix(text, "https://", "http://") }
