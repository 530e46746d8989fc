package envspec

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/message"
)

// The limits on one decorator.
const (
	maxDepth  = 16
	maxValues = 1000
)

// parser reads a comment, and goes on into the following ones while a bracket is open.
type parser struct {
	rest   string
	next   func() (comment string, ok bool)
	values int
}

// arguments reads up to and including the closing bracket.
func (p *parser) arguments(closing byte, depth int) ([]Value, error) {
	if depth > maxDepth {
		return nil, message.New("Its brackets are more than {0} deep.", maxDepth)
	}
	var args []Value
	for separated := true; ; {
		switch {
		case !p.skipSpace():
			return nil, message.New("A closing {0} is missing.", string(closing))
		case p.take(closing):
			return args, nil
		case !separated && p.take(','):
			separated = true
			continue
		case !separated:
			return nil, message.New("A comma or a closing {0} is missing. Put quotes around text with spaces.", string(closing))
		}
		name := p.argumentName()
		arg, err := p.value(" \t,)"+string(closing), depth)
		if err != nil {
			return nil, err
		}
		arg.Name = name
		args, separated = append(args, arg), false
	}
}

// skipSpace passes blanks, comments and line ends inside brackets. It fails where the comments end.
func (p *parser) skipSpace() bool {
	for {
		if p.rest = trimBlanks(p.rest); p.rest != "" && p.rest[0] != '#' {
			return true
		}
		var more bool
		if p.rest, more = p.next(); !more {
			return false
		}
	}
}

func (p *parser) take(c byte) bool {
	found := p.rest != "" && p.rest[0] == c
	if found {
		p.rest = p.rest[1:]
	}
	return found
}

func (p *parser) argumentName() string {
	name := p.rest[:nameLength(p.rest, "")]
	after, named := strings.CutPrefix(trimBlanks(p.rest[len(name):]), "=")
	if name == "" || !named {
		return ""
	}
	p.rest = trimBlanks(after)
	return name
}

// value reads one value. If it is a bare word, any of stops ends it.
func (p *parser) value(stops string, depth int) (v Value, err error) {
	if p.values++; p.values > maxValues {
		return v, message.New("It holds more than {0} values.", maxValues)
	}
	name := p.rest[:nameLength(p.rest, "")]
	switch {
	case p.take('['):
		v.Kind = Array
		v.Args, err = p.arguments(']', depth+1)
	case p.take('{'):
		v.Kind = Object
		v.Args, err = p.arguments('}', depth+1)
	case name != "" && strings.HasPrefix(p.rest[len(name):], "("):
		v.Kind, v.Text, p.rest = Call, name, p.rest[len(name)+1:]
		v.Args, err = p.arguments(')', depth+1)
	case p.rest != "" && strings.IndexByte("\"'`", p.rest[0]) >= 0:
		return p.quoted()
	default:
		return p.word(stops)
	}
	return v, err
}

func (p *parser) quoted() (Value, error) {
	quote := p.rest[:1]
	for i := 1; i < len(p.rest); i++ {
		if p.rest[i] != quote[0] || p.rest[i-1] == '\\' {
			continue
		}
		text := strings.ReplaceAll(p.rest[1:i], `\`+quote, quote)
		p.rest = p.rest[i+1:]
		if quote == "'" {
			return Value{Kind: Quoted, Text: text}, nil
		}
		return expanded(Quoted, strings.ReplaceAll(text, `\n`, "\n")), nil
	}
	return Value{}, message.New("A closing {0} is missing.", quote)
}

func (p *parser) word(stops string) (Value, error) {
	end := regexLength(p.rest, stops)
	if strings.HasPrefix(p.rest, "${") {
		end = 2 + nameLength(p.rest[2:], "")
		if strings.HasPrefix(p.rest[end:], "}") {
			end++
		}
	}
	for end < len(p.rest) && strings.IndexByte(stops, p.rest[end]) < 0 {
		end++
	}
	if end == 0 {
		return Value{}, message.New("A value is missing.")
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	return expanded(Word, text), nil
}

// expanded makes a Reference of text that is nothing but one.
func expanded(kind Kind, text string) Value {
	key, isReference := strings.CutPrefix(text, "$")
	if strings.HasPrefix(key, "{") && strings.HasSuffix(key, "}") {
		key = key[1 : len(key)-1]
	}
	if isReference && key != "" && nameLength(key, "") == len(key) {
		return Value{Kind: Reference, Text: key}
	}
	return Value{Kind: kind, Text: text}
}

// regexLength measures a /pattern/flags at the start of text, which may hold commas and brackets, or is 0.
func regexLength(text, stops string) int {
	if !strings.HasPrefix(text, "/") {
		return 0
	}
	inClass := false
	for i := 1; i < min(len(text), maxPatternLength); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			after := strings.TrimLeft(text[i+1:], regexFlags)
			if after == "" || strings.IndexByte(stops, after[0]) >= 0 {
				return len(text) - len(after)
			}
			return 0
		}
	}
	return 0
}

// nameLength measures a name: a letter or an underscore, then those, digits and any of also.
func nameLength(text, also string) int {
	for i := range len(text) {
		c := text[i]
		mayStart := ascii.IsLetter(c) || c == '_'
		if !mayStart && (i == 0 || !ascii.IsDigit(c) && strings.IndexByte(also, c) < 0) {
			return i
		}
	}
	return len(text)
}

func trimBlanks(text string) string { return strings.TrimLeft(text, " \t") }

// ParseLiteral reads a key's value that is written as varlock's [a, b] or {a=b}, on one line or several.
func ParseLiteral(text string) (Value, bool) {
	if !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		return Value{}, false
	}
	more := true
	p := parser{next: func() (line string, ok bool) {
		ok = more
		line, text, more = strings.Cut(text, "\n")
		return line, ok
	}}
	p.rest, _ = p.next()
	v, err := p.value("", 0)
	return v, err == nil && !p.skipSpace() && namesItsMembers(v)
}

// namesItsMembers reports whether each object's members have names, and no array's items have.
func namesItsMembers(v Value) bool {
	return v.Kind == Call || !slices.ContainsFunc(v.Args, func(arg Value) bool { return (arg.Name != "") != (v.Kind == Object) || !namesItsMembers(arg) })
}
