package form

import (
	"strings"

	"configui/internal/envfile"
)

// HasReferences reports whether the checkbox that makes ${NAME} a reference has anything to act on.
func HasReferences(text string) bool { return strings.Contains(text, "${") }

// ShownExpression is an expression as a control holds it.
func ShownExpression(expression string) string { return Shown(envfile.ShownExpression(expression)) }
