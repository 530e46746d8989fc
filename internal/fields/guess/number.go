package guess

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

const (
	sizePattern  = `^\d*\.?\d+ ?(?:[kKmMgGtT]i?)?[bB]?$|^-1$`
	spanPattern  = `^(?:\d*\.?\d+ ?(?:[nuµm]?s|[SMHDWYmhdwy]|(?:milli|sec|min|hour|hr|day|week|month|year)[a-z]*)? ?)+$|^-1$`
	clockPattern = `^(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?$`
	datePattern  = `^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:$|[T ])`
	cronPattern  = `^@[a-z]+|^[\d*?][^ ]*(?: +[^ ]+){4,6}$`
)

func (s *subject) guessPort() bool {
	if s.blank {
		return s.name.IsPort() && s.take(standard(fields.Port), byName)
	}
	withinName := s.name.Has("PORT") && (!s.name.IsQuantity() || s.name.EndsIn("MIN", "MAX"))
	return (s.name.IsPort() || withinName) && s.take(standard(fields.Port), byName)
}

func (s *subject) guessNumber() bool {
	sample, why := s.sample, byValue
	if s.blank {
		sample, why = s.prose.StatedValue(), byComment
	}
	namesText := s.name.IsText() && !s.name.Has("PER", "MAX") || s.name.EndsIn("BIND", "LISTEN")
	if namesText || !clue.IsNumber(sample) && !s.blank {
		return false
	}
	if strings.HasSuffix(s.name.Head(), "S") && s.prose.IsCommaList() {
		return false // a list that has one item so far
	}
	unit := s.name.Unit()
	if unit == "" {
		unit = s.prose.Unit()
	}
	if unit == "" && s.name.Has("MEMORY", "MEM") {
		return s.take(sizeForm(), byName)
	}
	if !clue.IsNumber(sample) {
		// Without a unit, a size or a time may be written with one.
		vague := s.name.IsTimeSpan() || s.name.EndsIn("SIZE", "LIMIT", "QUOTA", "UID") || s.name.Has("RATE")
		if !s.name.IsQuantity() || unit == "" && vague {
			return false
		}
		sample, why = "", byName
	}
	kind := fields.Integer
	seemsWhole := clue.IsInteger(sample) || sample == "" && (unit != "" || s.name.IsCount())
	divisibleTime := unit == "seconds" || unit == "hours" || s.name.IsTimeSpan() && unit == ""
	if !seemsWhole || divisibleTime || s.name.IsFractional() || s.name.EndsIn("RATE", "SCALE", "BOOST") {
		kind = fields.Number
	}
	words := s.prose.SpecialWords()
	if !s.take(standard(kind), why, words...) && (kind == fields.Number || !s.take(standard(fields.Number), why, words...)) {
		return false
	}
	s.Unit = unit
	s.guessRange(words)
	return true
}

func (s *subject) guessRange(words []string) {
	bounds, why := s.prose.Range(), byComment
	switch {
	case !bounds.IsZero():
	case s.name.EndsIn("HOUR") && !s.name.Has("PER", "LIMIT", "MAX"):
		bounds, why = clue.Bounds{Min: new(0.0), Max: new(24.0)}, byName
	case s.name.EndsIn("MINUTE") && !s.name.Has("PER", "LIMIT", "MAX"):
		bounds, why = clue.Bounds{Min: new(0.0), Max: new(60.0)}, byName
	default:
		return
	}
	check := fields.Check{Kind: fields.InRange, Min: bounds.Min, Max: bounds.Max, Exclusive: bounds.Exclusive, Message: wantedRange(bounds)}
	if s.constrain(form{check: check}, why, slices.Concat(words, s.prose.SpecialNumbers())...) {
		s.because(fields.AboutType, why.explain(check.Message))
	}
}

func wantedRange(b clue.Bounds) message.Text {
	plain := func(n *float64) string { return strconv.FormatFloat(*n, 'f', -1, 64) }
	switch {
	case b.Min == nil:
		return message.New("Enter a number of at most {0}.", plain(b.Max))
	case b.Max != nil:
		return message.New("Enter a number from {0} to {1}.", plain(b.Min), plain(b.Max))
	case b.Exclusive:
		return message.New("Enter a number greater than {0}.", plain(b.Min))
	}
	return message.New("Enter a number of at least {0}.", plain(b.Min))
}

// guessAmount tells a size from a length of time. "30m" is a size only if the name says so.
func (s *subject) guessAmount() bool {
	ofBytes := s.name.Has("SIZE", "MEMORY", "MEM", "HEAP", "BUFFER", "QUOTA", "FILESIZE", "RAM", "DISK", "CACHE") && !s.name.IsTimeSpan()
	switch {
	case s.name.IsText():
	case clue.IsSize(s.sample) && (ofBytes || !clue.IsDuration(s.sample) && !s.name.IsTimeSpan()):
		return s.take(sizeForm(), byValue, s.prose.SpecialWords()...)
	case clue.IsDuration(s.sample):
		return s.take(spanForm(), byValue, s.prose.SpecialWords()...)
	case !s.blank:
	case s.name.IsTimeSpan():
		return s.take(spanForm(), byName, s.prose.SpecialWords()...)
	case s.name.EndsIn("SIZE", "MEMORY", "LIMIT") && !s.name.Has("RATE", "IMAGE", "PAGE"):
		return s.take(sizeForm(), byName)
	}
	return false
}

func sizeForm() form {
	return matching(fields.String, sizePattern, message.New("Enter a number, or a size such as 512M or 2G."))
}

func spanForm() form {
	return matching(fields.Duration, spanPattern, fields.TypeChecks(fields.Duration)[0].Message)
}

func (s *subject) guessSchedule() bool {
	switch {
	case clue.IsCron(s.sample):
		return s.take(matching(fields.String, cronPattern, message.New("Enter a cron schedule, with as many fields as the template's has.")), byValue)
	case clue.IsDate(s.sample) && !s.name.IsText():
		return s.take(matching(fields.String, datePattern, message.New("Enter a date, such as 2030-12-31.")), byValue)
	case clue.IsClockTime(s.sample):
		return s.take(matching(fields.String, clockPattern, message.New("Enter a time of day, such as 09:30.")), byValue)
	}
	return false
}

func (s *subject) guessTimeZone() bool {
	return s.name.IsTimeZone() && s.take(standard(fields.TimeZone), byName)
}
