// Package envspec reads the syntax of decorators in comments: varlock's @env-spec, and dottie's
// annotations. What a decorator means is for package fields to say.
package envspec

import (
	"strconv"
	"strings"
)

// Kind says what a Value is.
type Kind uint8

// The kinds of value.
const (
	Word      Kind = iota // unquoted: true, 12, https://example.com, /a+/i
	Quoted                // "with spaces"
	Reference             // $KEY or ${KEY}; Text is the key
	Call                  // name(arguments); Text is the name
	Array                 // [items]
	Object                // {name=value}
)

// Value is a decorator's value or one of its arguments.
type Value struct {
	Kind Kind
	Name string // before the "=" of a named argument
	Text string
	Args []Value
}

// IsLiteral reports whether the value is plain text.
func (v Value) IsLiteral() bool { return v.Kind == Word || v.Kind == Quoted }

// Bool reads an unquoted true or false.
func (v Value) Bool() (value, ok bool) {
	return v.Kind == Word && v.Text == "true", v.Kind == Word && (v.Text == "true" || v.Text == "false")
}

// Split parts the arguments into those without a name and those with one.
func (v Value) Split() (positional, named []Value) {
	for _, arg := range v.Args {
		if arg.Name == "" {
			positional = append(positional, arg)
		} else {
			named = append(named, arg)
		}
	}
	return positional, named
}

// Items gives an array's items, or else the value itself as the only one.
func (v Value) Items() []Value {
	if v.Kind == Array {
		return v.Args
	}
	return []Value{v}
}

// String writes the value on one line, without its own name.
func (v Value) String() string {
	if v.Kind == Word {
		return v.Text
	}
	args := make([]string, len(v.Args))
	for i, arg := range v.Args {
		if args[i] = arg.String(); arg.Name != "" {
			args[i] = arg.Name + "=" + args[i]
		}
	}
	list := strings.Join(args, ", ")
	switch v.Kind {
	case Quoted:
		return strconv.Quote(v.Text)
	case Reference:
		return "$" + v.Text
	case Call:
		return v.Text + "(" + list + ")"
	case Array:
		return "[" + list + "]"
	}
	return "{" + list + "}"
}
