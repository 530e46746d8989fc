package envfile

import (
	"strings"

	"configui/internal/ascii"
)

// symfony is Symfony's Dotenv component, which joins quoted and bare pieces as a shell does.
var symfony = Loader{
	Name: "symfony", Title: "Symfony Dotenv", read: readSymfony, badHead: fails,
	splitsAtCR: true, expands: true,
	quotings: []quoting{
		{"", bareLimit + `|[\t-\r "'$]|\\\\`, nil},
		{"'", `\r`, []rule{{spliceApostrophe, `'`, ""}}},
		{`"`, "", []rule{
			{escapeBackslash, `\\`, `\\["nr]`}, {escapeQuote, `"`, ""}, {escapeDollar, `\$[\w({}:]|\\\$`, `\$\(|\$\{?\w*:[-=]`},
			{escapeLF, "", ""}, {escapeCR, `\r`, ""},
		}},
	},
}

func readSymfony(rest string) reading {
	s := breaksToLF(rest)
	if onlyComment(s) {
		return reading{}
	}
	var b builder
	for s != "" {
		var r reading
		switch s[0] {
		case '\n':
			r.fault = fails
		case '\'':
			text, after, closed := strings.Cut(s[1:], "'")
			if r.value, s = literal(text), after; !closed {
				r.fault = fails
			}
		case '"':
			r, s = readSymfonyQuoted(s)
		default:
			r, s = readSymfonyBare(s)
		}
		if r.fault != 0 {
			return r
		}
		b.add(r.value...)
	}
	return reading{value: b.done()}
}

func readSymfonyQuoted(s string) (r reading, rest string) {
	for i := 1; i < len(s); i++ {
		if s[i] == '"' && (s[i-1] != '\\' || s[i-2] == '\\') {
			return resolveSymfony(expandLineBreaks(strings.ReplaceAll(s[1:i], `\"`, `"`))), s[i+1:]
		}
	}
	return reading{fault: fails}, ""
}

func readSymfonyBare(s string) (r reading, rest string) {
	var out strings.Builder
	i := 0
	for ; i < len(s) && s[i] != '\n' && s[i] != '"' && s[i] != '\''; i++ {
		if s[i] == '#' && i > 0 && ascii.IsBlank(s[i-1]) {
			i += lineLength(s[i:])
			break
		}
		if strings.HasPrefix(s[i:], "$(") {
			return reading{fault: computes}, ""
		}
		if strings.HasPrefix(s[i:], `\"`) || strings.HasPrefix(s[i:], `\'`) {
			i++
		}
		out.WriteByte(s[i])
	}
	text := strings.TrimRight(out.String(), " \t\v")
	r = resolveSymfony(text)
	if r.fault == 0 && r.value.equal(literal(text)) && strings.ContainsAny(text, asciiSpaces) {
		r.fault = fails
	}
	return r, s[i:]
}

func resolveSymfony(s string) reading {
	s, runs := defuseCommands(s)
	if runs {
		return reading{fault: computes}
	}
	var b builder
	text := func(s string) string { return strings.ReplaceAll(s, `\\`, `\`) }
	for {
		before, after, found := strings.Cut(s, "$")
		if !found {
			b.addText(text(s))
			return reading{value: b.done()}
		}
		escaped := (len(before)-len(strings.TrimRight(before, `\`)))%2 == 1
		if escaped {
			before = before[:len(before)-1]
		}
		b.addText(text(before))
		p, braced, closed, size := matchSymfonyReference(after)
		s = after[size:]
		switch {
		case escaped || p.name == "" && p.operator == "" && !closed:
			b.addText(text("$" + after[:size]))
		case braced && !closed:
			return reading{fault: fails}
		case p.name == "" || strings.ContainsAny(p.operand.unresolved(), `'"{$`):
			return reading{fault: computes}
		default:
			p.operand = literal(text(p.operand.unresolved()))
			b.add(p)
			if closed && !braced {
				b.addText("}")
			}
		}
	}
}

// matchSymfonyReference reads what follows a dollar sign, of which every piece is optional.
func matchSymfonyReference(s string) (p part, braced, closed bool, size int) {
	rest, braced := strings.CutPrefix(s, "{")
	if name := strings.TrimPrefix(rest, "_"); name != "" && ascii.IsLetter(name[0]) {
		p.name = rest[:ascii.Span(rest, isWord)]
		rest = rest[len(p.name):]
	}
	if strings.HasPrefix(rest, ":-") || strings.HasPrefix(rest, ":=") {
		operand, _, _ := strings.Cut(rest[2:], "}")
		p.operator, p.operand, rest = rest[:2], literal(operand), rest[2+len(operand):]
	}
	rest, closed = strings.CutPrefix(rest, "}")
	return p, braced, closed, len(s) - len(rest)
}
