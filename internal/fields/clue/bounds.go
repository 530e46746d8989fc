package clue

import (
	"strconv"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// Bounds limit a number or a length. A nil end is open.
type Bounds struct {
	Min, Max  *float64
	Exclusive bool // Min itself is out; there is no Max then
}

// IsZero reports whether nothing is limited.
func (b Bounds) IsZero() bool { return b.Min == nil && b.Max == nil }

func (p Prose) number(i int) *float64 {
	switch word := p.word(i); {
	case word == "zero":
		return new(0.0)
	case IsNumber(word):
		n, _ := strconv.ParseFloat(word, 64) // IsNumber vouches for it
		return &n
	}
	return nil
}

// Range reads the limits that prose puts on a number. Advice, such as "usually 5-10", is no limit.
func (p Prose) Range() Bounds {
	var b Bounds
	for i, word := range p.words {
		switch {
		case word == "positive" && (p.is(i-1, "be", "and") || p.is(i+1, "integer", "number")):
			b = Bounds{Min: new(0.0), Exclusive: true}
		case word == "negative" && p.is(i-1, "-") && p.is(i-2, "non"):
			b.Min = new(0.0)
		case word == "zero" || ascii.IsDigit(word[len(word)-1]):
			upper := p.upperEnd(i)
			if upper == nil && !p.endsSentence(i+1) && !p.is(i+1, ",", ")") {
				continue
			}
			n := p.number(i)
			if n == nil || p.isAdvice(i) {
				continue
			}
			if upper != nil && *upper > *n {
				return Bounds{Min: n, Max: upper}
			}
			p.tighten(&b, i, n)
		}
	}
	b.Exclusive = b.Exclusive && b.Max == nil
	return b
}

func (p Prose) isAdvice(i int) bool {
	before, after := p.sentence(i)
	advises := func(words []string) bool {
		return hasAny(words, "recommended", "recommend", "suggested", "typical", "typically", "usually", "e.g.", "e.g", "example", "try", "good", "about", "around", "if", "when", "for")
	}
	return advises(before[max(0, len(before)-4):]) || hasAny(after, "recommended", "typical", "works", "suggested") || p.hasForeign("建议", "推荐")
}

// upperEnd reads the rest of "between 1 and 9", "1..9" or "(1-9)".
func (p Prose) upperEnd(i int) *float64 {
	switch {
	case p.is(i-1, "between") && p.is(i+1, "and"), p.is(i+1, ".."), p.is(i-1, "from", "range") && p.is(i+1, "to", "-"):
	case p.is(i+1, "-", "~", "to") && p.is(i-1, "(", "[", ":", ",", "between") && p.endsClause(i+3) && !p.is(i+3, "-", ":"):
	default:
		return nil
	}
	if p.is(i+3, "%") {
		return nil
	}
	return p.number(i + 2)
}

// tighten reads a limit on one side, such as "at least 1" or "max: 50".
func (p Prose) tighten(b *Bounds, i int, n *float64) {
	lead := i - 1
	if p.is(lead, ":", "is", "of") {
		lead--
	}
	switch {
	case p.is(lead, "least") && p.is(lead-1, "at"), p.is(lead, "minimum", "min"), p.is(lead, "=") && p.is(lead-1, ">") && p.is(lead-2, "be", "("):
		b.Min, b.Exclusive = n, false
	case p.is(lead, "most") && p.is(lead-1, "at"), p.is(lead, "maximum", "max"), p.is(lead, "=") && p.is(lead-1, "<") && p.is(lead-2, "be", "("):
		b.Max = n
	case p.demandsMore(lead, i):
		b.Min, b.Exclusive = n, true
	}
}

// SpecialNumbers lists the 0 and -1 that the prose mentions, which often mean "off" outside a range.
func (p Prose) SpecialNumbers() []string {
	var numbers []string
	for i, word := range p.words {
		if word != "0" && word != "-1" {
			continue
		}
		if p.is(i+1, "=", "disables", "means", "for", "turns") || p.is(i+1, "to") && p.number(i+2) == nil {
			numbers = append(numbers, word)
		}
	}
	return numbers
}

// SpecialWords lists the words that the prose allows in place of a number, as in "Set to null to switch it off".
func (p Prose) SpecialWords() []string {
	var words []string
	for i, word := range p.words {
		switch word {
		case "null", "none", "false", "off", "auto", "unlimited", "never", "infinity":
			if p.is(i-1, "to", "or", "use", "value") || p.is(i+1, "to", "for", "disables", "=", "means") || patterns.ContainsAny(p.text, `"`+word+`"`, "'"+word+"'", "`"+word+"`") {
				words = append(words, word)
			}
		}
	}
	return words
}

// amountOf finds "32 bytes", "32-byte" or "32+ random bytes", and where it stands.
func (p Prose) amountOf(units ...string) (amount, at int) {
	for i, word := range p.words {
		if !isDigits(word) {
			continue
		}
		unit := i + 1
		for unit < i+4 && p.is(unit, "-", "+", "random", "hex", "hexadecimal", "alphanumeric", "or", "more") {
			unit++
		}
		if p.is(unit, units...) {
			if p.is(i-1, "-", "and", "to") && isDigits(p.word(i-2)) {
				i -= 2
			}
			return p.size(i), i
		}
	}
	return 0, 0
}

// size is the word as the size of a secret, or 0 if it cannot be one.
func (p Prose) size(i int) int {
	const smallest, largest = 6, 1024
	if n, err := strconv.Atoi(p.word(i)); err == nil && n >= smallest && n <= largest {
		return n
	}
	return 0
}

// demandsMore reads "must be greater than N" or "must be > N", where N stands at i.
func (p Prose) demandsMore(lead, i int) bool {
	if !p.is(lead, "than") || !p.is(lead-1, "greater") {
		return p.is(lead, ">") && p.is(lead-1, "be")
	}
	return p.is(lead-2, "be") || p.is(lead-2, ";", ",", "(") && !p.is(i+1, ",")
}
