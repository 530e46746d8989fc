// Package message holds sentences for people in a form that can be translated after it is made.
package message

import (
	"errors"
	"fmt"
	"strings"
)

// Text is an English sentence with numbered gaps, "{0} is not a port", and what fills them.
// The sentence is also the key of its translations.
type Text struct {
	Format  string `json:"format,omitempty"`
	Args    []Text `json:"args,omitempty"`
	Literal string `json:"literal,omitempty"` // stands in for Format where nothing is to be translated
}

// New makes a Text. The format must be a string literal, so that the test for missing translations
// finds it. An argument that is a Text is translated too; any other is printed as it is.
func New(format string, args ...any) Text {
	text := Text{Format: format}
	for _, arg := range args {
		nested, ok := arg.(Text)
		if !ok {
			nested = Verbatim(fmt.Sprint(arg))
		}
		text.Args = append(text.Args, nested)
	}
	return text
}

// Verbatim wraps words that are not ours to translate, such as a maintainer's own message.
func Verbatim(words string) Text { return Text{Literal: words} }

// Of finds the Text in an error, or else wraps the error's words.
func Of(err error) Text {
	if text, ok := errors.AsType[Text](err); ok {
		return text
	}
	return Verbatim(err.Error())
}

// IsZero reports whether the Text says nothing.
func (t Text) IsZero() bool { return t.Format == "" && t.Literal == "" }

// String is the sentence in English.
func (t Text) String() string { return t.In(nil) }

// Error lets a Text be returned as an error.
func (t Text) Error() string { return t.String() }

// In fills the gaps of the sentence's translation, or of the English where there is none.
func (t Text) In(translations map[string]string) string {
	if t.Format == "" {
		return t.Literal
	}
	rest, ok := translations[t.Format]
	if !ok {
		rest = t.Format
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(rest, "{")
		out.WriteString(before)
		switch {
		case !found:
			return out.String()
		case len(after) > 1 && after[1] == '}' && int(after[0]-'0') < len(t.Args):
			out.WriteString(t.Args[after[0]-'0'].In(translations))
			rest = after[2:]
		default:
			out.WriteByte('{')
			rest = after
		}
	}
}
