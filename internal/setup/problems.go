package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// partedLinks finds the places that must agree and do not.
func (s *Setup) partedLinks(v Values) []Problem {
	var problems []Problem
	for _, l := range s.links(v) {
		lead := l.holders[0]
		value := s.held(v, lead)
		for _, h := range l.holders[1:] {
			isEditable := h.key != "" || lead.key != ""
			other := s.held(v, h)
			differs := value != "" && other != "" && other != value
			if !h.sure || !isEditable || !differs {
				continue
			}
			if h.key == "" || s.isRead(h.key) {
				problems = append(problems, parted(l, h))
			}
		}
	}
	// Several keys of another file give the same sentence.
	return slices.CompactFunc(problems, func(a, b Problem) bool { return a.Key == b.Key && a.Message.String() == b.Message.String() })
}

func parted(l link, h holder) Problem {
	lead := l.holders[0]
	problem := Problem{Key: h.key, Stops: h.key == "" || lead.key == "", Elsewhere: h.other || lead.other}
	switch {
	case h.other:
		problem.Key = lead.key
		problem.Message = message.New("{0} signs in with another password. `configui set --all` changes it in every file.", h.name())
	case h.key == "":
		problem.Key = lead.key
		problem.Message = message.New("{0} signs in with another password, and cannot follow this one. Change it there too.", h.name())
	case l.login != nil:
		problem.Message = message.New("{0} is set up with the password in {1}, and this has another, so signing in will fail.", l.login.server.service.Name, lead.name())
	default:
		problem.Message = message.New("This must hold the same secret as {0}, and it does not.", lead.name())
	}
	return problem
}

// isRead reports whether the app gets a key, which it does not where Compose sets the variable itself.
func (s *Setup) isRead(key string) bool {
	return !s.appInCompose || len(s.Compose.Overrides(key)) == 0 || s.reachesApp(key)
}

// fallbackProblems finds the secrets for which a service that is started gets a value from the Compose file.
func (s *Setup) fallbackProblems(v Values) []Problem {
	if s.Compose == nil {
		return nil
	}
	var problems []Problem
	lookup := s.Compose.Lookup(v.Text)
	for _, f := range s.Schema.Fields {
		isExcused := f.Source(fields.AboutPlaceholder).Evidence >= fields.FromCompose && !f.Placeholder
		if !f.Role.IsMadeUp() || v.Text[f.Key] != "" || isExcused || s.Effective(v, f.Key) == "" {
			continue
		}
		for _, use := range s.Compose.UsesOf(f.Key) {
			service := s.Compose.Service(use.Service)
			isPublished := use.Fallback != "" && !strings.Contains(use.Fallback, "$") && !clue.IsPathToSecret(use.Fallback)
			if isPublished && service != nil && service.IsActive(lookup) {
				problems = append(problems, Problem{Key: f.Key, Published: true, Message: message.New(
					"The app gets the published value in {0}, which anybody can look up. `configui set --generate {1}` replaces it.", use.Text.Place, f.Key)})
				break
			}
		}
	}
	return problems
}

// builtProblems finds the secrets that the template builds from plain keys, as in ${APP_NAME}_pass, so that anybody knows them.
func (s *Setup) builtProblems(v Values) []Problem {
	isPrivate := func(name string) bool {
		source := s.Schema.Listed(name)
		return source == nil || source.Secret || v.Text[name] != source.Default
	}
	var problems []Problem
	for _, c := range s.credentials {
		f := s.Schema.Listed(c.key)
		if !f.Role.IsMadeUp() || v.Expressions[c.key] != f.Default || v.Text[c.key] == "" || f.Default == "" {
			continue
		}
		if !slices.ContainsFunc(envfile.NamesIn(f.Default), isPrivate) {
			problems = append(problems, Problem{Key: c.key, Published: true, Message: message.New(
				"This is built from the template's own values, so anybody can work it out. `configui set --generate {0}` replaces it.", c.key)})
		}
	}
	return problems
}

// pastingProblems finds the passwords that break what Compose builds them into, since it escapes nothing.
func (s *Setup) pastingProblems(v Values) []Problem {
	if !s.Compose.Interpolates() {
		return nil
	}
	var problems []Problem
	for _, c := range s.credentials {
		value := v.Text[c.key]
		if secret.SafeInURL(value) && !strings.ContainsAny(value, breaksCommand) || value == s.Schema.Listed(c.key).Default {
			continue
		}
		for _, use := range s.Compose.UsesOf(c.key) {
			var why message.Text
			switch {
			case isURLPassword(use) && !secret.SafeInURL(value):
				why = message.New("{0} puts this into a URL as it stands, where any of @ / ? # [ ] % or a space would break it. Choose one without them.", use.Text.Place)
			case isInCommand(use) && strings.ContainsAny(value, breaksCommand):
				why = message.New("{0} puts this into a command as it stands, where a space, a quote or a shell's punctuation would break it. Choose one without them.", use.Text.Place)
			default:
				continue
			}
			problems = append(problems, Problem{Key: c.key, Message: why, Stops: true})
			break
		}
	}
	return problems
}

const breaksCommand = " \t\n\"'`\\;&|<>()"

func isURLPassword(use compose.Use) bool {
	span := secret.PasswordSpan(use.Text.Raw)
	return strings.Contains(use.Text.Raw[span.From:span.To], use.Key)
}

func isInCommand(use compose.Use) bool {
	return (use.Field == "command" || use.Field == "entrypoint") && !use.Whole
}

// isPasted reports whether Compose or another key builds a key's value into a URL or a command.
func (d *Draft) isPasted(key string) bool {
	if d.pasted == nil {
		d.pasted = map[string]bool{}
		for _, expression := range d.now.Expressions {
			if strings.Contains(expression, "://") {
				for _, name := range envfile.NamesIn(expression) {
					d.pasted[name] = true
				}
			}
		}
	}
	return d.pasted[key] || slices.ContainsFunc(d.setup.Compose.UsesOf(key), isURLPassword)
}
