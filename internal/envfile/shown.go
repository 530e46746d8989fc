package envfile

import "strings"

// An expression takes $NAME for a reference too, and so writes a dollar sign as $$. As people are shown it, only ${NAME} is
// a reference, and any other dollar sign is itself. Before a brace it stays doubled, or a "${" could not be mere text.

// ShownExpression writes an expression for a person to read or to edit.
func ShownExpression(expression string) string { return replaceDollars(expression, "$$", "$") }

// ExpressionOf is the reverse of ShownExpression.
func ExpressionOf(shown string) string { return replaceDollars(shown, "$", "$$") }

// IsWellFormed reports whether each reference of an expression is complete.
func IsWellFormed(expression string) bool {
	_, ok := parseTyped(expression)
	return ok
}

// replaceDollars leaves alone the dollar signs that run up to a brace.
func replaceDollars(text, old, replacement string) string {
	var out strings.Builder
	for part := range strings.SplitAfterSeq(text, "{") {
		plain := part
		if beforeBrace, found := strings.CutSuffix(part, "{"); found {
			plain = strings.TrimRight(beforeBrace, "$")
		}
		out.WriteString(strings.ReplaceAll(plain, old, replacement))
		out.WriteString(part[len(plain):])
	}
	return out.String()
}
