package guess

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

func (s *subject) guessBoolean() bool {
	yes, no, isBoolean := clue.BooleanWords(s.sample)
	why := byValue
	switch {
	case isBoolean:
		if s.isOffForText(no) {
			return false
		}
	case s.sample == "0" || s.sample == "1":
		if !s.isBitASwitch() {
			return false
		}
		yes, no = "1", "0"
	case s.sample != "" || s.name.IsText() || s.name.IsQuantity() || isTextAroundReference(s.Default):
		return false
	default:
		word, stated := s.prose.SwitchWord(), s.prose.StatedValue()
		yes, no, why = s.template.booleans[0], s.template.booleans[1], byComment
		switch {
		case word == "1", s.showsBits(), s.name.IsSwitch() && (stated == "0" || stated == "1"):
			yes, no = "1", "0"
		case len(s.listed) == 2 && clue.IsBoolean(s.listed[0]) && clue.IsBoolean(s.listed[1]):
			yes, no, _ = clue.BooleanWords(s.listed[0])
		case word != "" || clue.IsBoolean(stated):
		case s.name.IsSwitch() && !s.asksForText():
			why = byName
		default:
			return false
		}
	}
	f := standard(fields.Boolean)
	f.check.Message = message.New("Enter {0} or {1}.", message.Verbatim(yes), message.Verbatim(no))
	if !s.take(f, why) {
		return false
	}
	s.Options = []string{yes, no}
	return true
}

// asksForText reports whether the comment wants more than yes or no, whatever the name suggests.
func (s *subject) asksForText() bool {
	word := s.prose.SetTo()
	setToText := !slices.Contains([]string{"", "enable", "disable"}, word) && !isJustYesOrNo([]string{word})
	return setToText || s.prose.IsCommaList() || s.prose.TakesAnyValue()
}

func isTextAroundReference(value string) bool { return strings.Index(value, "${") > 0 }

// isOffForText tells a "false" that stands for no text or amount, as in LOGO_URL=false, from that of a switch.
func (s *subject) isOffForText(no string) bool {
	if s.sample != no || s.name.MayBeSwitch() || s.prose.SwitchWord() != "" {
		return false
	}
	isBareText := s.source.Own == "" && s.name.EndsIn("FILE", "MESSAGE", "IMAGE", "HEADER", "TEXT")
	amongSwitches := isBareText && s.earlier(s.index-1).Type == fields.Boolean
	namesText := no != "False" && s.name.IsText() && !s.prose.SpeaksOfSwitching() && !amongSwitches
	namesChoice := no != "false" && no != "False" && s.name.IsSelector()
	return namesText || namesChoice || s.prose.AsksHowMuch() || s.name.EndsIn("URL", "URI", "ID", "PATH")
}

// showsBits reports whether the template shows 0 and 1, and nothing else.
func (s *subject) showsBits() bool {
	values := s.samples
	if len(values) < 2 {
		values = s.listed
	}
	return len(values) == 2 && slices.Contains(values, "0") && slices.Contains(values, "1")
}

// isBitASwitch tells a sample of 0 or 1 that switches from one that counts.
func (s *subject) isBitASwitch() bool {
	if s.name.IsQuantity() || s.name.IsSelector() {
		return false
	}
	return s.name.MayBeSwitch() || s.prose.SpeaksOfSwitching() || s.prose.SwitchWord() != "" || s.showsBits()
}
