package envfile

import (
	"slices"
	"strings"
	"testing"
)

func TestSpell(t *testing.T) {
	for _, c := range []struct{ loaders, value, want string }{
		{"", "postgres://u:p%40@h:5432/db", "postgres://u:p%40@h:5432/db"},
		{"", "s3cr$t#1", "'s3cr$t#1'"},
		{"", "o'clock", `"o'clock"`},
		{"", "^[a-z']+$", `"^[a-z']+$"`},
		{"compose node", "that's $5", `"that's $5"`},
		{"compose node-expand", `^a\.b$`, `'^a\.b$'`},
		{"", "a\nb", "\"a\nb\""},
		{"", `{"k":"cQ=="}`, `'{"k":"cQ=="}'`},
		{"compose", "a\nb", `"a\nb"`},
		{"ruby", "a\nb", "'a\nb'"},
		{"compose python", "it's $X", `'it\'s $X'`},
		{"python", "${X}", `"${:-$}{X}"`},
		{"node-expand", "a$b", `"a\$b"`},
		{"node", `it's "#1"`, "`it's \"#1\"`"},
		{"godotenv", `C:\dir\`, `C:\dir\`},
		{"php", `a="b`, `"a=\"b"`},
		{"symfony", `it's \n`, `'it'\''s \n'`},
		{"docker", ` "a" #b`, ` "a" #b`},
	} {
		if got, err := named(t, c.loaders).writer().spellText(c.value); got != c.want || err != nil {
			t.Errorf("%q for %q: got %s, %v", c.value, c.loaders, got, err)
		}
	}
}

func TestFewEverydayValuesAreRefused(t *testing.T) {
	for _, ls := range loaderSets() {
		if len(ls) > 1 && slices.Contains(ls, &docker) {
			continue // no quotes suit both
		}
		for _, value := range everydayValues {
			_, err := ls.writer().spellText(value)
			needsOneLoader := len(ls) > 1 && strings.ContainsAny(value, "$\"\\")
			if err != nil && !needsOneLoader && !cannotCarry(ls[len(ls)-1], value) {
				t.Errorf("%v refuse %q: %v", ls.Names(), value, err)
			}
		}
	}
}

// cannotCarry reports the everyday values that a loader has no way to read.
func cannotCarry(l *Loader, value string) bool {
	switch l {
	case &docker, &decouple:
		return isMultiLine(value)
	case &djangoEnviron:
		return isMultiLine(value) || strings.HasPrefix(value, "$")
	case &starlette:
		return isMultiLine(value) || strings.HasSuffix(value, `"`)
	case &nodeExpand1000:
		return mayRunCommand(value)
	}
	return false
}
