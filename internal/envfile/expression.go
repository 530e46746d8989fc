package envfile

import (
	"slices"
	"strings"

	"configui/internal/ascii"
)

// expression is a value as a loader sees it before it looks anything up. No two literal parts
// touch and none is empty, so equal values are equal expressions.
type expression []part

// part is literal text or, if it has a name, a reference.
type part struct {
	text     string
	name     string
	operator string // ":-" in ${NAME:-operand}
	operand  expression
}

func literal(text string) expression {
	if text == "" {
		return nil
	}
	return expression{{text: text}}
}

func (x expression) equal(y expression) bool {
	return slices.EqualFunc(x, y, func(p, q part) bool {
		return p.text == q.text && p.name == q.name && p.operator == q.operator && p.operand.equal(q.operand)
	})
}

func (x expression) hasReferences() bool { return len(x) > 1 || len(x) == 1 && x[0].name != "" }

// names lists the keys that x refers to, each once.
func (x expression) names() []string {
	var names []string
	seen := make(map[string]bool, len(x))
	x.eachReference(func(p part) {
		if !seen[p.name] {
			seen[p.name], names = true, append(names, p.name)
		}
	})
	return names
}

func (x expression) eachReference(visit func(part)) {
	for _, p := range x {
		if p.name != "" {
			visit(p)
			p.operand.eachReference(visit)
		}
	}
}

// format writes references as ${NAME} and passes the text round them through escape.
func (x expression) format(escape func(string) string) string {
	if len(x) == 1 && x[0].name == "" {
		return escape(x[0].text)
	}
	return string(x.appendTo(nil, escape))
}

func (x expression) appendTo(out []byte, escape func(string) string) []byte {
	for _, p := range x {
		if p.name == "" {
			out = append(out, escape(p.text)...)
		} else {
			out = append(out, "${"+p.name+p.operator...)
			out = append(p.operand.appendTo(out, escape), '}')
		}
	}
	return out
}

// typed is x as a person types it for Change.Expand.
func (x expression) typed() string {
	return x.format(func(text string) string { return strings.ReplaceAll(text, "$", "$$") })
}

func (x expression) unresolved() string {
	return x.format(func(text string) string { return text })
}

// builder collects an expression in linear time.
type builder struct {
	parts expression
	text  strings.Builder
}

func (b *builder) addText(text string) { b.text.WriteString(text) }

func (b *builder) add(parts ...part) {
	for _, p := range parts {
		if p.name == "" {
			b.addText(p.text)
		} else {
			if len(b.parts) == cap(b.parts) {
				b.parts = slices.Grow(b.parts, len(b.parts)) // append grows a long slice in many small steps
			}
			b.parts = append(b.done(), p)
		}
	}
}

func (b *builder) done() expression {
	if b.text.Len() > 0 {
		b.parts = append(b.parts, part{text: b.text.String()})
		b.text.Reset()
	}
	return b.parts
}

// inertDollar stands for an escaped dollar sign between unescaping and scanning. No file or
// value may hold a NUL of its own.
const inertDollar = "\x00"

const maxNesting = 16

var allOperators = []string{":-", ":+", ":?", ":=", "-", "+", "?"}

// dollars describes what a dollar sign can start.
type dollars struct {
	bare      func(name string) bool // whether $name is a reference; nil for never
	operators []string               // those allowed in ${NAME:-operand}
	dots      bool                   // ${a.b}
	doubled   bool                   // $$ is one dollar sign
	balanced  bool                   // an operand may hold pairs of braces
	strict    bool                   // any other "${" is an error, not text
}

func isIdentifier(name string) bool { return name != "" && !ascii.IsDigit(name[0]) }

// parseTyped reads what a person typed as an expression.
func parseTyped(typed string) (expression, bool) {
	return dollars{bare: isIdentifier, operators: allOperators, dots: true, doubled: true, balanced: true, strict: true}.scan(typed)
}

// scan finds the references in s. If one is malformed, it returns all of s as text, and false.
func (d dollars) scan(s string) (expression, bool) {
	if strings.Contains(s, "$") {
		if x, _, ok := d.scanNested(s, 0); ok {
			return x, true
		}
		return literal(revive(s)), false
	}
	return literal(revive(s)), true
}

func revive(s string) string { return strings.ReplaceAll(s, inertDollar, "$") }

// scanNested reads to the end of s or, inside an operand, past its closing brace.
func (d dollars) scanNested(s string, depth int) (x expression, rest string, ok bool) {
	var b builder
	if depth == 0 {
		b.parts = make(expression, 0, strings.Count(s, "$")/2+1)
	}
	for open := 0; depth <= maxNesting; {
		at := strings.IndexAny(s, "${}")
		if at < 0 {
			b.addText(revive(s))
			return b.done(), "", depth == 0
		}
		if at > 0 {
			b.addText(revive(s[:at]))
		}
		c := s[at : at+1]
		s = s[at+1:]
		switch {
		case c == "$":
			var p part
			if p, s, ok = d.afterDollar(s, depth); !ok {
				return nil, "", false
			}
			b.add(p)
			continue
		case c == "}" && depth > 0 && open == 0:
			return b.done(), s, true
		case c == "{" && d.balanced:
			open++
		case c == "}" && open > 0:
			open--
		}
		b.addText(c)
	}
	return nil, "", false
}

func (d dollars) afterDollar(s string, depth int) (p part, rest string, ok bool) {
	if d.doubled && strings.HasPrefix(s, "$") {
		return part{text: "$"}, s[1:], true
	}
	inner, braced := strings.CutPrefix(s, "{")
	if !braced {
		if name := s[:ascii.Span(s, isWord)]; name != "" && d.bare != nil && d.bare(name) {
			return part{name: name}, s[len(name):], true
		}
		return part{text: "$"}, s, true
	}
	p.name = inner[:ascii.Span(inner, func(c byte) bool { return isWord(c) || d.dots && c == '.' })]
	if after := inner[len(p.name):]; isIdentifier(p.name) || d.dots && p.name != "" {
		if strings.HasPrefix(after, "}") {
			return p, after[1:], true
		}
		if p.operator = d.operatorAt(after); p.operator != "" {
			p.operand, rest, ok = d.scanNested(after[len(p.operator):], depth+1)
			return p, rest, ok
		}
	}
	return part{text: "$"}, s, !d.strict
}

func (d dollars) operatorAt(s string) string {
	for _, operator := range d.operators {
		if strings.HasPrefix(s, operator) {
			return operator
		}
	}
	return ""
}
