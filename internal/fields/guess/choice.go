package guess

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

func (s *subject) guessChoice() bool {
	if !s.mayBeChoice() {
		return false
	}
	choices, why := s.offeredChoices()
	s.listed = choices.Values
	switchWithExamples := clue.IsBoolean(s.sample) && choices.Open && s.name.MayBeSwitch()
	if len(choices.Values) < 2 || isJustYesOrNo(choices.Values) || switchWithExamples {
		return false
	}
	if s.sample == "" && (s.name.IsSwitch() || s.prose.SwitchWord() != "") && !slices.ContainsFunc(choices.Values, clue.IsBoolean) {
		return false
	}
	if s.sample == "" && choices.Open && clue.IsBoolean(s.prose.StatedValue()) {
		return false
	}
	f := oneOf(choices.Values)
	if s.prose.IsCommaList() || s.name.IsPlural() || strings.Contains(s.sample, ",") {
		f = form{kind: fields.List, check: fields.Check{Kind: fields.EachItem, Separator: ",", Items: []fields.Check{f.check},
			Message: message.New("Enter one or more of these, with commas between them: {0}.", strings.Join(choices.Values, ", "))}}
		f.check.Items[0].Message = message.Text{}
	}
	s.Options = choices.Values
	if !choices.Open && s.take(f, why) {
		s.OpenOptions = f.kind == fields.List
		return true
	}
	s.suggest(choices.Values, why)
	return f.kind != fields.List && !clue.IsNumber(s.sample) && !clue.IsSize(s.sample) && !clue.IsIP(s.sample)
}

func oneOf(values []string) form {
	return form{kind: fields.Choice, check: fields.Check{Kind: fields.OneOf, Choices: values, IgnoreCase: true, Message: message.New("Enter one of these: {0}.", strings.Join(values, ", "))}}
}

// A group's comment is searched again for each of its keys, so a long one is not.
const longestSharedList = 500

// offeredChoices looks in the key's own comment, in its group's, and at its commented-out lines.
func (s *subject) offeredChoices() (clue.Choices, basis) {
	if values := clue.ListedInValue(s.Default); values != nil {
		return clue.Choices{Values: values}, byValue
	}
	sample, _, _ := strings.Cut(clue.Literal(s.Default), ",")
	if sample != "" && s.isStandIn(sample) {
		sample = ""
	}
	choices := s.prose.Choices(s.name, sample)
	if stated := s.prose.StatedValue(); choices.Values == nil && sample == "" && stated != "" {
		choices = s.prose.Choices(s.name, stated)
	}
	isWord := sample != "" && !clue.IsNumber(sample) && !clue.IsBoolean(sample)
	if choices.Values == nil && isWord && len(s.source.Shared) <= longestSharedList {
		choices = s.sharedProse().Choices(s.name, sample)
	}
	namedInIntro := s.source.Intro != s.source.Own && len(s.source.Intro) <= longestSharedList && strings.Contains(s.source.Intro, s.Key)
	if choices.Values == nil && s.sample != "" && namedInIntro {
		choices = s.comments.intro.read(s.source.Intro).prose.Choices(s.name, s.sample)
	}
	if other, found := s.template.positions[s.prose.SameValuesAs()]; found && s.earlier(other).Type == fields.Choice {
		choices = clue.Choices{Values: s.earlier(other).Options}
	}
	alternatives := s.alternatives()
	if len(alternatives) > len(choices.Values) && !slices.ContainsFunc(alternatives, isNoOption) {
		const manyAlternatives = 4
		complete := s.name.IsSelector() && len(alternatives) > 2 || len(alternatives) >= manyAlternatives && !s.name.EndsIn("MODEL", "VERSION", "IMAGE", "TAG", "PREF", "NAME", "HOST", "REGION")
		if complete {
			return clue.Choices{Values: alternatives}, byAlternatives
		}
	}
	if clue.IsNothing(s.Default) && len(choices.Values) > 0 && !slices.Contains(choices.Values, s.Default) {
		choices.Values = append(slices.Clip(choices.Values), s.Default)
	}
	return choices, byComment
}

// alternatives lists the distinct values of the key's lines.
func (s *subject) alternatives() []string {
	if len(s.source.Alternatives) < 2 {
		return nil
	}
	var values []string
	for _, value := range s.source.Alternatives {
		isNew := slices.Contains(s.samples, value) && !slices.Contains(values, value)
		if isNew && !clue.IsPlaceholder(value) && !clue.IsComputed(value) && !s.HoldsSecret(value) {
			values = append(values, value)
		}
	}
	return values
}

func (s *subject) isNoWord(value string) bool {
	isAddressOrNumber := clue.IsNumber(value) || strings.ContainsAny(value, ".:@")
	return isAddressOrNumber || isNoOption(value) || s.isStandIn(value) || s.HoldsSecret(value)
}

func isNoOption(value string) bool { return strings.ContainsAny(value, " ,=/") }

func isJustYesOrNo(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return !clue.IsBoolean(value) && value != "0" && value != "1" })
}

func (s *subject) suggest(values []string, why basis) {
	s.Options, s.OpenOptions = values, true
	s.because(fields.AboutType, why.explain(message.New("Some values are suggested, and others are allowed.")))
}

func (s *subject) suggestAlternatives() {
	if s.Options != nil || s.Type == fields.List {
		return
	}
	if values := s.alternatives(); len(values) > 1 {
		s.suggest(values, byAlternatives)
	} else if s.isUnchecked() && len(s.samples) > 1 && s.sample == s.Default && !slices.ContainsFunc(s.samples, s.isNoWord) {
		s.suggest(s.samples, byComment) // the comment has lines such as "set MODE=fast"
	}
}

// guessPair offers the other of two values that go together. The name has to rule out a third.
func (s *subject) guessPair() bool {
	var pair []string
	var complete bool
	switch s.sample {
	case "enabled", "disabled":
		pair, complete = []string{"enabled", "disabled"}, s.name.IsSwitch()
	case "http", "https", "ws", "wss":
		if !s.name.EndsIn("SCHEME", "PROTOCOL", "PROTO") {
			return false
		}
		if pair, complete = []string{"http", "https"}, s.name.EndsIn("SCHEME") && !s.name.Has("PROXY"); s.sample[0] == 'w' {
			pair = []string{"ws", "wss"}
		}
	default:
		return false
	}
	if complete && s.take(oneOf(pair), byValue) {
		s.Options = pair
	} else {
		s.suggest(pair, byValue)
	}
	return true
}

// guessLogLevel refuses only what no common logging library knows.
func (s *subject) guessLogLevel() bool {
	if s.sample == "" || !s.name.EndsIn("LOGLEVEL") && (!s.name.EndsIn("LEVEL") || !s.name.Has("LOG", "LOGGING", "LOGGER")) {
		return false
	}
	f := form{kind: fields.String, check: fields.Check{Kind: fields.OneOf, IgnoreCase: true, Message: message.New("Enter a log level, such as debug, info or error."),
		Choices: []string{"all", "silly", "trace", "debug", "verbose", "http", "log", "info", "information", "notice", "success", "warn", "warning", "err", "error",
			"severe", "crit", "critical", "alert", "emerg", "emergency", "fatal", "panic", "silent", "quiet", "none", "off", "disabled"}}}
	return s.take(f, byName)
}

// mayBeChoice rules out the settings whose comments list examples rather than values.
func (s *subject) mayBeChoice() bool {
	amount := s.name.IsQuantity() && (s.sample == "" || clue.IsNumber(s.sample) || clue.IsDuration(s.sample))
	onlyTrueOrFalse := (s.sample == "true" || s.sample == "false") && len(s.samples) == 1
	plainSwitch := onlyTrueOrFalse && s.name.MayBeSwitch() && !s.prose.IsEnumerating()
	freeText := s.name.IsPath() || s.name.EndsIn("USER", "USERNAME") || clue.IsURL(s.sample)
	return !amount && !plainSwitch && !freeText
}

func (s *subject) isUnchecked() bool { return s.Type == fields.String && s.Checks == nil }
