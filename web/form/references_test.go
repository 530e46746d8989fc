package form

import (
	"net/url"
	"testing"

	"configui/internal/envfile"
)

func TestOnlyBracesMakeAReference(t *testing.T) {
	for typed, want := range map[string]struct {
		value  string
		expand bool
	}{
		"Ca$h Shop":                  {"Ca$h Shop", false},
		"pg://me:pa$$word@db/app":    {"pg://me:pa$$word@db/app", false},
		"pg://me:pa$$word@${DB}/app": {"pg://me:pa$$$$word@${DB}/app", true},
		"$HOME and ${A:-5$}":         {"$$HOME and ${A:-5$$}", true},
		"$${TEXT} ${A}":              {"$${TEXT} ${A}", true},
	} {
		draft := Parse(url.Values{"v..K": {typed}, "x.K": {"on"}})
		if change := draft.Edit().Changes[0]; change.Value != want.value || change.Expand != want.expand {
			t.Errorf("%q became %q, expanding: %v", typed, change.Value, change.Expand)
		}
	}
}

func TestAnExpressionSurvivesBeingShown(t *testing.T) {
	for _, expression := range []string{"${A}", "a$$b${A}", "$$${A}", "$${A}${B}", "$$$$${A}{$$}", "${A:-$$}$$"} {
		if got := envfile.ExpressionOf(ShownExpression(expression)); got != expression {
			t.Errorf("%q came back as %q", expression, got)
		}
	}
}
