package clue

import "strings"

// Need is what prose says about having to fill a setting in.
type Need uint8

// The needs. Each overrules those before it when the prose has several.
const (
	Unsaid Need = iota
	Recommended
	Conditional // required, but only in some cases
	Required
	Optional
)

// Need reads the words for required and optional, minding what negates or limits them.
func (p Prose) Need() Need {
	need := Unsaid
	for i, word := range p.words {
		switch word {
		case "required", "mandatory":
			need = max(need, p.needAtRequired(i))
		case "must":
			need = max(need, p.needAtMust(i))
		case "start", "boot":
			if p.is(i-1, "won't", "not", "cannot") && p.is(i+1, "unless", "without") {
				need = max(need, Required)
			}
		case "optional", "optionally":
			if p.endsClause(i-1) || p.is(i-1, "is", "are", "all") || p.endsClause(i+1) {
				need = Optional
			}
		case "recommended":
			if p.endsSentence(i-1) && p.is(i+1, ":", ".") || p.is(i-1, "(", "[") && p.is(i+1, ")", "]") && p.endsSentence(i+2) && len(p.words) < 16 {
				need = max(need, Recommended)
			}
		case "blank", "empty", "unset":
			if before, _ := p.sentence(i); hasAny(before, "leave", "left", "if", "when") && !hasAny(before, "not", "don't", "never") {
				need = max(need, Conditional)
			}
		}
	}
	return max(need, p.foreignNeed())
}

func (p Prose) foreignNeed() Need {
	switch {
	case p.hasForeign("非必填", "选填", "（可选", "(可选", "可不填", "необязательн"):
		return Optional
	case p.hasForeign("时必填", "则必填"):
		return Conditional
	case p.hasForeign("必填", "（必須）", "(必須)"):
		return Required
	}
	return Unsaid
}

func (p Prose) needAtRequired(i int) Need {
	before, after := p.sentence(i)
	switch {
	case p.is(i-1, "not", "never", "isn't", "aren't", "longer") || p.is(i-2, "not") || hasAny(before, "no", "none", "nothing"):
		if isLimited(after) {
			return Conditional
		}
		return Optional
	case p.is(i-1, "=", "/", "|") || p.is(i+1, "/", "|", "="):
		return Unsaid
	case p.endsClause(i-1) && p.is(i+1, ":", ")", "]", "-") && !hasAny(before, "if", "when"):
		return Required
	case isLimited(before) && !p.endsClause(i-1) || hasAny(before, "if", "when") || isLimited(after):
		return Conditional
	case p.endsClause(i - 1), p.is(i-1, "is", "are") && p.endsClause(i+1):
		return Required
	}
	return Unsaid
}

func (p Prose) needAtMust(i int) Need {
	verb := i + 1
	if p.is(verb, "be") {
		verb++
	}
	if !p.is(verb, "set", "change", "changed", "provide", "provided", "specify", "specified", "filled") || p.is(verb+1, "to") && p.is(verb, "set") {
		return Unsaid
	}
	if before, after := p.sentence(i); isLimited(before) || hasAny(after, "if", "when", "unless", "for", "in", "together") {
		return Conditional
	}
	return Required
}

func isLimited(words []string) bool {
	return hasAny(words, "if", "when", "whenever", "while", "unless", "only", "for", "to", "in", "with", "by", "on", "one", "either", "except", "otherwise", "before")
}

// Condition reads "required when KEY=value". The value is "" where the key only has to be on.
func (p Prose) Condition() (key, value string) {
	for i, word := range p.words {
		if word != "required" || !p.is(i+1, "if", "when") || p.is(i-1, "not") || !strings.Contains(p.word(i+2), "_") {
			continue
		}
		at := i + 3
		for p.is(at, "=", "is", "to") || p.is(at, "set") && p.is(at+1, "to") {
			at++
		}
		switch {
		case at == i+3 || !p.endsClause(at+1) || p.is(at+1, "-", ",") || p.is(at, "", "not", "empty", "unset", "false", "0", "disabled"):
		case p.is(at, "true", "1", "enabled", "set", "on"):
			return p.keyAt(i + 2), ""
		default:
			return p.keyAt(i + 2), p.word(at)
		}
	}
	return "", ""
}

// SpeaksOfSeveral reports whether the prose is about a number of settings.
func (p Prose) SpeaksOfSeveral() bool { return p.has("these", "following", "both", "below") }
