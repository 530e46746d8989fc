package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// Choices are the values that prose offers. Open ones are only suggestions.
type Choices struct {
	Values []string
	Open   bool
}

const mostChoices = 100

// Choices finds the values that a setting can take. A list that holds the sample is about the setting;
// with no sample, the wording has to say so.
func (p Prose) Choices(name Name, sample string) Choices {
	// With a sample, only a text that has it can list it.
	if len(p.words) < 2 || sample != "" && !p.mentions(sample) {
		return Choices{}
	}
	c := p.explainedLines(name, sample)
	if c.Values == nil && (!IsNumber(sample) || p.IsEnumerating()) {
		c = p.bestSeries(name, sample)
	}
	if c.Values == nil {
		c = p.quotedValues(name, sample)
	}
	return c
}

// ListedInValue reads a template's value that shows the choices instead of making one: "<fast|slow>".
func ListedInValue(value string) []string {
	if !strings.Contains(value, "|") || !IsBracketed(value) && (value[0] != '<' || value[len(value)-1] != '>') {
		return nil
	}
	var c Choices
	for part := range strings.SplitSeq(value[1:len(value)-1], "|") {
		it, rest := cutItem(strings.TrimSpace(part))
		if it.text == "" || rest != "" {
			return nil
		}
		c.add(it.text)
	}
	return c.Values
}

// IsEnumerating reports whether the prose has any of the words that announce a list of values.
func (p Prose) IsEnumerating() bool {
	for _, word := range p.words {
		switch word {
		case "|", "options", "values", "choices", "supported", "valid", "allowed", "accepted", "either", "one", "be":
			return true
		}
	}
	return p.foreign
}

func (p Prose) mentions(sample string) bool {
	first := ascii.Lower(sample[:ascii.Span(sample, isWordByte)])
	return first == "" || ascii.IsDigit(first[0]) && strings.Contains(p.text, sample) || slices.Contains(p.words, first)
}

func (c *Choices) add(value string) {
	if len(c.Values) < mostChoices && !slices.Contains(c.Values, value) && !equalsAny(value, "empty", "unset", "blank") {
		c.Values = append(c.Values, value)
	}
}

func (c Choices) holds(sample string) bool { return equalsAny(sample, c.Values...) }

// explainedLines reads a list with a line for each value: "- fast: skips the checks".
func (p Prose) explainedLines(name Name, sample string) Choices {
	var c Choices
	if !strings.Contains(p.text, "\n") {
		return c
	}
	announced, lead := false, ""
	for line := range strings.SplitSeq(p.text, "\n") {
		values, arrow := explainedValues(line, sample)
		switch {
		case values != nil:
			if c.Values == nil {
				announced, c.Open = offersChoice(lead), isOpenLead(lead)
			}
			announced = announced || arrow
			for _, value := range values {
				c.add(value)
			}
		case strings.HasPrefix(line, "=>"), strings.HasPrefix(line, "<"):
			c.Open = true
		case line != "":
			lead = line
		}
	}
	aboutSetting := c.holds(sample) || sample == "" && (announced || name.IsSelector())
	if len(c.Values) < 2 || !aboutSetting {
		return Choices{}
	}
	return c
}

func explainedValues(line, sample string) (values []string, arrow bool) {
	rest := line
	for _, bullet := range [...]string{"- ", "* ", "• "} {
		rest = strings.TrimPrefix(rest, bullet)
	}
	bulleted := rest != line
	it, rest := cutItem(strings.TrimLeft(rest, " "))
	explanation := strings.TrimLeft(rest, " ")
	if it.text == "" || strings.Contains(it.text, "://") {
		return nil, false
	}
	mayBeLabel := !it.quoted || rest != "" && ascii.IsUpper(it.text[0])
	if mayBeLabel && it.text != sample && isLabel(it.text, rest) {
		return nil, false
	}
	arrow = patterns.HasAnyPrefix(explanation, "=>", "->", "→")
	setApart := arrow || bulleted && it.quoted || strings.HasPrefix(rest, "  ")
	if !setApart && explanation != "" && !patterns.HasAnyPrefix(explanation, "= ", ": ", "：", "- ", "— ", "– ", "(", "（") {
		return nil, false
	}
	if parts := strings.Split(it.text, "/"); !slices.ContainsFunc(parts, func(part string) bool { return !IsInteger(part) }) {
		return parts, arrow
	}
	return []string{it.text}, arrow
}

// isLabel tells "Note:" and the names of other keys from a value.
func isLabel(word, rest string) bool {
	if strings.Contains(word, "_") && word == strings.ToUpper(word) {
		return true
	}
	if rest != "" && rest[0] != ':' {
		return false
	}
	capitalised := ascii.IsUpper(word[0]) && word != strings.ToUpper(word)
	return capitalised ||
		equalsAny(word, "note", "warning", "important", "default", "example", "examples", "see", "e.g", "todo", "required", "optional", "docs", "format", "options", "values")
}

// quotedValues reads values that are quoted here and there: `Use "a" for this. Use "b" for that.`
func (p Prose) quotedValues(name Name, sample string) Choices {
	var c Choices
	bare := p.text[0] == '"' && strings.Count(p.text, `" "`) == strings.Count(p.text, " ") // nothing but the values
	for rest := p.text; ; {
		at := ascii.Span(rest, func(c byte) bool { return c != '"' && c != '\'' && c != '`' })
		if at == len(rest) {
			break
		}
		it, after := cutItem(rest[at:])
		if !it.quoted || it.text == "" || at > 0 && isWordByte(rest[at-1]) {
			rest = rest[at+1:]
			continue
		}
		before := rest[max(0, at-24):at]
		if rest = after; !isLabel(it.text, " ") && isWordByte(it.text[len(it.text)-1]) && !strings.ContainsAny(it.text, "/=,") && !patterns.ContainsAny(ascii.Lower(before), "never", "not ") {
			c.add(it.text)
			c.Open = c.Open || !bare && !patterns.HasAnyPrefix(strings.TrimLeft(after, " "), "=", "for ", "- ", ": ", "(", "— ")
		}
	}
	if len(c.Values) < 2 || !c.holds(sample) && (sample != "" || !name.IsSelector()) {
		return Choices{}
	}
	return c
}

// offersChoice reports whether the words before a list announce it as the values to pick from.
func offersChoice(lead string) bool {
	return patterns.ContainsAny(lastWords(lead), "options", "option:", "modes", "types", "levels", "values", "(value:", "choice", "one of", "can be", "may be", "must be", "should be", "either", "supported", "supports", "available",
		"valid", "allowed", "accept", "possible", "choose", "select", "可选", "支持", "取值")
}

// isOpenLead reports whether the words before a list call it a few of many.
func isOpenLead(lead string) bool {
	return patterns.ContainsAny(lastWords(lead), "e.g", "eg.", "eg:", "predefined", "such as", "like ", "example", "instance", "common", "include", "including", "others", "popular", "recommend", "常用", "常见", "如")
}

// lastWords is the end of the sentence that leads up to a list.
func lastWords(lead string) string {
	const reach = 56
	lead = strings.TrimRight(ascii.Lower(lead[max(0, len(lead)-reach):]), "\n")
	for _, end := range [...]string{". ", ".\n", ") "} {
		if at := strings.LastIndex(lead, end); at >= 0 && !strings.HasSuffix(lead[:at], "e.g") && !strings.HasSuffix(lead[:at], " eg") {
			lead = lead[at:]
		}
	}
	return lead
}
