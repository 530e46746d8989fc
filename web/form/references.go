package form

import "strings"

// On the page only ${NAME} is a reference, and any other dollar sign is itself. An edit's expression also takes $NAME,
// and writes a dollar sign as $$. Before a brace the page does too, or it could not show a "${" that is mere text.

// HasReferences reports whether the checkbox that makes ${NAME} a reference has anything to act on.
func HasReferences(text string) bool { return strings.Contains(text, "${") }

// ShownExpression is an expression as a control holds it.
func ShownExpression(expression string) string { return Shown(replaceDollars(expression, "$$", "$")) }

func expressionOf(shown string) string { return replaceDollars(shown, "$", "$$") }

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
