package envfile

import (
	"slices"
	"strings"

	"configui/internal/ascii"
)

// isCall reports whether a value is an @env-spec function call, which no loader works out. On one
// line rgb(0, 0, 0) is text, so a function must be known, or the file must be able to bring in more.
func (c *checker) isCall(e *Entry) bool {
	name := e.Spelling[:ascii.Span(e.Spelling, isWord)]
	if !strings.HasSuffix(e.Spelling, ")") || !isIdentifier(name) || e.Spelling[len(name)] != '(' {
		return false
	}
	switch name {
	case "concat", "eq", "exec", "fallback", "forEnv", "if", "ifs", "isEmpty", "not", "ref", "remap":
		return true
	}
	if c.plugins == nil {
		c.plugins = new(slices.ContainsFunc(c.file.Entries, loadsPlugins))
	}
	return *c.plugins || isMultiLine(e.Spelling)
}

func loadsPlugins(e Entry) bool {
	return e.Kind == Comment && strings.HasPrefix(skipBlanks(e.Comment), "@") &&
		(strings.Contains(e.Comment, "@plugin(") || strings.Contains(e.Comment, "@import("))
}

// wantsShell reports a value whose author may well want the home folder, a sum or a command's output.
// Quoting it would take that from the loaders that give it.
func (v *outcome) wantsShell(ls Loaders) bool {
	s := v.entry.Spelling
	isHome := s == "~" || strings.Contains(s, "~/")
	return slices.ContainsFunc(ls.readings(v.entry), func(r reading) bool {
		return r.fault == expandsHome && isHome || r.fault == computes && hasCommand(s)
	})
}

// hasCommand tells $(pwd), $(id -u) and $((1+2)) from the "$(" in a random password.
func hasCommand(s string) bool {
	for _, after := range strings.Split(s[:strings.LastIndexByte(s, ')')+1], "$(")[1:] {
		name := ascii.Span(after, func(c byte) bool { return isWord(c) && !ascii.IsUpper(c) || strings.IndexByte("./-<", c) >= 0 })
		namesProgram := name > 0 && name < len(after) && (after[name] == ' ' || after[name] == ')')
		isSum := strings.HasPrefix(after, "(") && strings.Contains(after, "))")
		if namesProgram || isSum {
			return true
		}
	}
	return false
}
