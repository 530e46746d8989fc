package edit

import (
	"configui/internal/fields"
	"configui/internal/message"
)

// DefaultChange is a template's value that changed. Before and After are masked.
type DefaultChange struct {
	Key, Before, After string
	Untouched          bool // the file still has the old one, so it is news until it is taken or declined
}

func (s *Snapshot) changedDefaults() []DefaultChange {
	var changes []DefaultChange
	known := s.baseline().Defaults
	for _, f := range s.Schema.Fields {
		if old, wasListed := known[s.fold(f.Key)]; wasListed && old != f.Default && !s.holdsDefault(f.Key, f.Default) {
			changes = append(changes, DefaultChange{f.Key, s.conceal(f.Key, old), s.conceal(f.Key, f.Default), s.isUntouched(f, old)})
		}
	}
	return changes
}

// holdsDefault reports whether a key's own line has a value as a template gives it, references and all.
func (s *Snapshot) holdsDefault(key, value string) bool {
	entry := s.entry(key)
	return entry != nil && (entry.Text() == value || s.written(key).text == value)
}

// isUntouched leaves out a new default that is no better than the old: a blank, a placeholder or a published secret.
func (s *Snapshot) isUntouched(f *fields.Field, old string) bool {
	isUsable := f.Default != "" && !f.Placeholder && !f.Disabled
	return isUsable && s.holdsDefault(f.Key, old)
}

func (s *Snapshot) addChangedDefaults(problems []Problem) []Problem {
	for _, change := range s.changedDefaults() {
		if change.Untouched {
			problems = append(problems, Problem{Key: change.Key, Place: s.PlaceOf(change.Key), NewDefault: true, Message: message.New(
				"The template's default is now “{0}”, and you still have the old one, “{1}”.",
				clip(change.After), clip(change.Before))})
		}
	}
	return problems
}

// requestDefaults asks for the template's values of Edit.TakeDefaults.
func (pl *plan) requestDefaults() {
	if len(pl.edit.TakeDefaults) == 0 {
		return
	}
	s := pl.before
	template := s.with(s.Loaders.Start(s.Template))
	for _, key := range pl.edit.TakeDefaults {
		pl.request(template.written(key).change(key), trusted)
	}
}
