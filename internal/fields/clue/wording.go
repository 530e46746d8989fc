package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// IsCommaList reports whether the prose asks for items parted by commas.
func (p Prose) IsCommaList() bool {
	for i, word := range p.words {
		if word != "comma" && word != "commas" {
			continue
		}
		before, after := p.sentence(i)
		parts := func(word string) bool { return patterns.HasAnyPrefix(word, "sep", "delim", "split") }
		if after = after[:min(2, len(after))]; hasAny(after, "list") || slices.ContainsFunc(after, parts) || slices.ContainsFunc(before, parts) {
			return true
		}
	}
	return p.hasForeign("逗号", "カンマ区切り", "через запятую")
}

// AsksForDomain reports whether the prose speaks of a domain, and of no URL.
func (p Prose) AsksForDomain() bool {
	return p.has("domain") && !p.has("url", "http", "https", "scheme", "protocol") && !strings.Contains(p.text, "://")
}

// IsJSON reports whether the prose asks for JSON as the value, and not for a file of it.
func (p Prose) IsJSON() bool {
	return p.hasPhrase("json", "array", "object", "string", "list", "map") && !p.has("path", "file", "base64", "or")
}

// IsEmail reports whether the prose says that the value is an e-mail address.
func (p Prose) IsEmail() bool {
	for i, word := range p.words[:min(len(p.words), 6)] {
		if word == "address" && p.is(i-1, "email", "mail", "recipient", "sender") {
			return true
		}
	}
	return false
}

// WantsAbsolutePath reports whether the prose asks for an absolute path and allows no other.
func (p Prose) WantsAbsolutePath() bool {
	return p.hasPhrase("absolute", "path") && !p.has("relative", "or")
}

// ForbidsScheme reports whether the prose says to leave "https://" off.
func (p Prose) ForbidsScheme() bool {
	if patterns.ContainsAny(ascii.Lower(p.text), "leave out http", "leave off http", "omit http", "without http", "without the http", "no http") {
		return strings.Contains(p.text, "://") || p.has("prefix")
	}
	for i, word := range p.words {
		if p.is(i, "omit", "omitting", "exclude") || p.is(i-1, "leave") && p.is(i, "out", "off") {
			// Links are left out of the words, so the sentence is short if one is what it speaks of.
			_, after := p.sentence(i)
			if hasAny(after[:min(3, len(after))], "scheme", "protocol") || len(after) <= 3 && patterns.ContainsAny(p.text, "http:// ", "https:// ", "://)", "://.") {
				return true
			}
		}
		if word == "without" || word == "no" || word == "not" || word == "don't" {
			if _, after := p.sentence(i); hasAny(after[:min(3, len(after))], "scheme", "protocol") ||
				word != "no" && p.is(i+1, "prepend", "include", "", ")", ".") && patterns.ContainsAny(p.text, "http:// ", "https:// ", "://)", "://.") {
				return true
			}
		}
	}
	return false
}

// SpeaksOfSwitching reports whether the prose is about turning something on or off, and of no amount.
func (p Prose) SpeaksOfSwitching() bool {
	return (p.has("enable", "enables", "enabled", "disable", "disables", "disabled", "whether", "yes", "true", "false", "toggle") || p.hasForeign("是否")) &&
		!p.has("number", "many", "count", "maximum", "max", "seconds", "milliseconds", "amount", "level", "2")
}

// AsksHowMuch reports whether the prose opens by asking for an amount.
func (p Prose) AsksHowMuch() bool {
	at := slices.Index(p.words[:min(len(p.words), 3)], "how")
	return at >= 0 && p.is(at+1, "long", "many", "much", "often")
}

// SwitchWord is the "true" or "1" that the prose says to set, or "".
func (p Prose) SwitchWord() string {
	for i, word := range p.words {
		switch word {
		case "true", "false":
			if p.is(i-1, "to", "if", "when", "be", "set", "/") && !p.is(i-2, "=") && !p.namesKeyBefore(i) || p.is(i+1, "/", "|") {
				return "true"
			}
		case "1":
			setToOne := p.is(i-1, "to") && p.is(i-2, "set", "this", "value", "it") && p.is(i+1, "", ".", ",", "to", "if")
			if setToOne || p.is(i+1, "to") && p.is(i+2, "enable", "disable") {
				if p.has("2", "number", "many") {
					return ""
				}
				return "1"
			}
		}
	}
	return ""
}

// SetTo is the word in "set this to WORD", or "".
func (p Prose) SetTo() string {
	for i, word := range p.words {
		if word != "to" {
			continue
		}
		afterSet := p.is(i-1, "set") || p.is(i-2, "set") && p.is(i-1, "this", "it")
		if afterSet && !p.namesKeyBefore(i) {
			return p.word(i + 1)
		}
	}
	return ""
}

func (p Prose) namesKeyBefore(i int) bool {
	before, _ := p.sentence(i)
	return slices.ContainsFunc(before, func(word string) bool { return strings.Contains(word, "_") })
}

// Unit is the unit that the prose gives a number in, or "".
func (p Prose) Unit() string {
	for i, word := range p.words {
		unit := ""
		switch word {
		case "ms", "milliseconds":
			unit = "ms"
		case "seconds", "minutes", "hours", "days", "bytes":
			unit = word
		case "kb", "mb", "gb":
			unit = strings.ToUpper(word)
		default:
			continue
		}
		inBrackets := p.is(i-1, "(") && p.is(i+1, ")", ",")
		if inBrackets || p.is(i-1, "in", "many") || p.is(i-1, "of") && p.is(i-2, "number") {
			return unit
		}
	}
	switch {
	case p.hasForeign("（毫秒", "单位毫秒"):
		return "ms"
	case p.hasForeign("（秒", "单位秒"):
		return "seconds"
	}
	return ""
}

// StatedValue is the one word or number that the prose gives as the default, in lower case, or "".
func (p Prose) StatedValue() string {
	for i, word := range p.words {
		if word != "default" && word != "defaults" {
			continue
		}
		at := i + 1
		for p.is(at, ":", "=", "to", "is", "value") {
			at++
		}
		value := p.word(at)
		introduced := at > i+1 || IsNumber(value)
		complete := p.endsSentence(at+1) || p.is(at+1, ")", ",", "(") || IsBoolean(value) && p.is(at+1, "if", "when")
		if introduced && complete && !p.endsClause(at) && !p.is(at, "empty", "unset", "blank") {
			return value
		}
	}
	return ""
}

// Assignments lists the values that the prose shows for a key, as in "for example KEY=value".
func (p Prose) Assignments(key string) []string {
	const most = 8
	var values []string
	for rest := p.text; ; {
		before, after, found := strings.Cut(rest, key)
		if !found || len(values) == most {
			return values
		}
		rest = after
		if len(after) < 2 || after[0] != '=' || before != "" && isWordByte(before[len(before)-1]) {
			continue
		}
		value := after[1:]
		if quote := value[:1]; quote == `"` || quote == "'" {
			value, _, _ = strings.Cut(value[1:], quote)
		} else {
			value = value[:ascii.Span(value, func(c byte) bool { return c > ' ' && c < 0x80 && c != '`' })]
			if !strings.HasPrefix(value, "(") {
				value = strings.TrimRight(value, `.,;)"'`)
			}
		}
		if value != "" {
			values = append(values, value)
		}
	}
}

// Fallbacks lists the keys whose values the prose says are used while this one is empty.
func (p Prose) Fallbacks(own string, exists func(key string) bool) []string {
	var keys []string
	for i, word := range p.words {
		switch word {
		case "back", "fallback", "defaults", "default", "inherits", "uses", "reuses":
		default:
			continue
		}
		at := i + 1
		for p.is(at, "to", "the", "value", "of", "from", "is", ":", "$", "{") {
			at++
		}
		if !strings.Contains(p.word(at), "_") {
			continue
		}
		before, _ := p.sentence(i)
		other := func(w string) bool { return strings.Contains(w, "_") && !strings.EqualFold(w, own) }
		if slices.ContainsFunc(before, other) || (word == "uses" || word == "reuses") && !hasAny(before, "empty", "unset", "blank", "not") {
			continue
		}
		for key := p.keyAt(at); key != "" && key != own && exists(key) && !slices.Contains(keys, key); key = p.keyAt(at) {
			if p.is(at+1, "/", "+", "=") || p.is(at+2, "/") {
				break // the key is only a part of the default
			}
			keys = append(keys, key)
			for at++; p.is(at, ",", "then", "or", "to"); {
				at++
			}
		}
	}
	return keys
}

// SameValuesAs is the key that the prose says takes the same values, or "".
func (p Prose) SameValuesAs() string {
	for i, word := range p.words {
		if word == "same" && p.is(i+1, "values", "options", "choices") && p.is(i+2, "as") {
			return p.keyAt(i + 3)
		}
	}
	return ""
}

// TakesAnyValue reports whether the prose says that only being set matters.
func (p Prose) TakesAnyValue() bool {
	anything := p.hasPhrase("anything", "to") || p.hasPhrase("to", "anything") && !p.hasPhrase("anything", "else")
	nonEmpty := p.hasPhrase("empty", "value") && p.hasPhrase("non", "-")
	return anything || nonEmpty || p.hasPhrase("any", "value")
}

// Names reports whether the prose has a value among its words.
func (p Prose) Names(value string) bool { return value != "" && p.mentions(value) }
