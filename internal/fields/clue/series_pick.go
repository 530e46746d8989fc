package clue

import (
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// No real comment has more series that could be a setting's values.
const mostSeries = 6

// bestSeries picks the series that is most plainly about the setting.
func (p Prose) bestSeries(name Name, sample string) Choices {
	var best Choices
	bestScore, bestIsBarred, weighed := 0, false, 0
	items := make([]item, 0, 8)
	for at := 0; at < len(p.text) && weighed < mostSeries; {
		// Most words have just a space and another word after them.
		if end := at + ascii.Span(p.text[at:], isWordByte); end+1 < len(p.text) && p.text[end] == ' ' && !mayGoOn(p.text[end:]) || p.text[at] == ' ' {
			at = end + 1
			continue
		}
		first, rest := cutItem(p.text[at:])
		if first.text == "" {
			at += max(1, ascii.Span(p.text[at:], isItemByte))
			continue
		}
		next := len(p.text) - len(rest)
		if mayGoOn(rest) || strings.Contains(first.text, "/") {
			s := readSeries(append(items, first), rest, sample)
			s.lead = p.text[:at]
			if bestIsBarred && s.barred && strings.HasSuffix(s.lead, "\n") {
				for _, it := range s.items {
					best.add(it.text) // the list goes on in a line of its own
				}
			} else if s.mayList(name, sample) {
				weighed++
				if c := s.choices(name, sample); c.Values != nil && s.score(name) > bestScore {
					best, bestScore, bestIsBarred = c, s.score(name), s.barred
				}
			}
			if len(s.items) > 2 {
				next = len(p.text) - len(s.rest)
			}
		}
		at = next
	}
	return best
}

// mayList quickly rules out a series that lacks the sample or, with no sample, all that sets a list apart from a sentence.
func (s *series) mayList(name Name, sample string) bool {
	switch {
	case len(s.items) < 2:
		return false
	case sample != "":
		return slices.ContainsFunc(s.items, func(it item) bool { return strings.EqualFold(it.text, sample) })
	}
	marked := s.barred || s.hasDefault || s.items[0].quoted
	return marked || s.isSetOff() || name.IsSelector() || s.isAnnounced()
}

// isAnnounced reports whether the words right before the series call it the values to pick from.
func (s *series) isAnnounced() bool {
	lead := strings.TrimRight(lastWords(s.lead), " ")
	endsIn := func(ending string) bool { return strings.HasSuffix(lead, ending) }
	if slices.ContainsFunc([]string{"can be", "may be", "must be", "either"}, endsIn) {
		// "Can be added or removed" and "can be a name or an address" list no values.
		aboutValue := len(s.items) > 2 || patterns.Compiled(`(?:^|\W )(?:this |it |which |value )?(?:\w+ be|either)$`).MatchString(lead)
		return aboutValue && s.alternative && s.endsSentence() && !slices.ContainsFunc(s.items, isNoValue)
	}
	return slices.ContainsFunc([]string{"one of", "values are", "options are", "choices are"}, endsIn)
}

func (s *series) endsSentence() bool {
	_, rest := cutRemark(s.rest)
	return rest == "" || strings.ContainsAny(rest[:1], ".\n;)")
}

func isNoValue(it item) bool {
	isParticiple := strings.HasSuffix(it.text, "ed") && !equalsAny(it.text, "enabled", "disabled")
	return isParticiple || equalsAny(it.text, "empty", "blank", "unset", "absolute", "relative", "url", "path", "hostname", "ip", "string", "number")
}

func (s *series) isSetOff() bool {
	lead := strings.TrimRight(s.lead, " \n[")
	last, _ := utf8.DecodeLastRuneInString(lead)
	return lead == "" || strings.ContainsRune(":(：（", last)
}

// uncapitalised undoes a capital that only the sentence called for, as the sample or the rest of the comment shows.
func (s *series) uncapitalised(it item, sample string) string {
	capitalised := !it.quoted && ascii.IsUpper(it.text[0]) && it.text != strings.ToUpper(it.text)
	if !capitalised || sample == "" || !ascii.IsLower(sample[0]) {
		return it.text
	}
	if lower := ascii.Lower(it.text); lower == sample || strings.Contains(s.rest, " "+lower+" ") {
		return lower
	}
	return it.text
}

// choices decides whether the series lists the setting's values.
func (s *series) choices(name Name, sample string) Choices {
	var c Choices
	for _, it := range s.items {
		if isLabel(it.text, " ") && it.text != sample && !name.IsSelector() || strings.Contains(it.text, "://") {
			return Choices{}
		}
		c.add(it.text)
	}
	if len(c.Values) < 2 {
		return Choices{}
	}
	quoted, offered := s.items[0].quoted, offersChoice(s.lead)
	lead := strings.TrimRight(s.lead, " \n[")
	setOff := s.isSetOff()
	var listed bool
	switch {
	case IsNumber(sample):
		listed = (offered || s.barred) && !strings.HasSuffix(lead, "between")
	case sample != "" && (!slices.Contains(c.Values, sample) || name.IsPlural() || name.EndsIn("USER", "USERNAME", "NAME", "ID")):
		listed = offered || s.barred || setOff && name.IsSelector()
	case sample != "":
		looksLikeList := s.barred || s.alternative || quoted || len(c.Values) > 2
		afterColon := strings.HasSuffix(lead, ":") && !name.IsText()
		introduced := setOff && (name.IsSelector() || afterColon)
		listed = offered || looksLikeList || introduced
	default:
		standsAlone := setOff || offered || len(c.Values) > 2 || !strings.HasPrefix(s.rest, ",")
		marked := quoted || setOff && !name.IsText() || s.isAnnounced()
		looksLikeList := quoted || offered || s.alternative && setOff
		selects := name.IsSelector() && (looksLikeList || setOff && len(c.Values) > 2)
		announced := offered && marked || s.barred && standsAlone
		listed = announced || selects || s.hasDefault
	}
	if !listed {
		return Choices{}
	}
	c.Values = c.Values[:0]
	for _, it := range s.items {
		c.add(s.uncapitalised(it, sample))
	}
	inPassing := !s.barred && !setOff && !quoted && !name.IsSelector()
	mayBeExamples := !offered && (inPassing || name.EndsIn("MODEL", "VERSION", "TAG"))
	c.Open = isOpenLead(s.lead) || s.trailsOff() || mayBeExamples
	return c
}

// trailsOff reports whether the series ends in words that allow for more.
func (s *series) trailsOff() bool {
	_, rest := cutRemark(s.rest)
	rest = strings.TrimLeft(rest, " ,，、")
	return !patterns.HasAnyPrefix(rest, "or empty", "or leave", "or unset", "or blank") && patterns.HasAnyPrefix(rest, "etc", "..", "…", "等", "or ", "and more", "and other", "and so on", "/", "|", "或")
}

// score prefers a series whose lead has a word of the name, and then a longer one.
func (s *series) score(name Name) int {
	lead := strings.ToUpper(s.lead[max(strings.LastIndexByte(s.lead, '\n')+1, len(s.lead)-24):])
	if slices.ContainsFunc(name, func(word string) bool { return len(word) > 3 && strings.Contains(lead, word) }) {
		return len(s.items) + mostChoices
	}
	return len(s.items)
}
