package guess

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/fields/outline"
)

// toggles holds a group for each boolean such as LDAP_ENABLED or USE_LDAP, by the rest of its name.
type toggles map[string]*group

func (g *guesser) toggles() toggles {
	all := toggles{}
	for i, stem := range g.stems {
		f := &g.fields[i]
		switch {
		case f.Type != fields.Boolean || len(stem) < 2:
			continue
		case stem.EndsIn("ENABLED", "ENABLE"):
			stem = stem[:len(stem)-1]
		case stem[:1].Has("ENABLE", "USE"):
			stem = stem[1:]
		default:
			continue
		}
		// Beside active keys, a commented-out switch does not tell what the app does without it.
		besideActive := f.Disabled && !g.isAmongDisabled(i)
		vendor, _ := append(slices.Clip(stem), "ENABLED").Vendor()
		word := strings.Join(stem, "_")
		if len(stem) == 1 && vendor.Kind != 0 {
			word = strings.ToUpper(vendor.Name)
		}
		if !besideActive && all[word] == nil && !isAboutSignIn(word) {
			all[word] = &group{word: word, vendor: vendor, toggle: f}
		}
	}
	return all
}

// isAboutSignIn tells switches that share their first word with keys that the app reads in any case.
func isAboutSignIn(word string) bool { return clue.Name{word}.Has("APP", "API", "AUTH", "ADMIN") }

func (g *guesser) isAmongDisabled(i int) bool {
	word := firstWord(strings.TrimPrefix(g.keys[i].Name, g.appPrefix+"_"))
	near := g.keys[max(0, i-widestGap):min(len(g.keys), i+widestGap+1)]
	return !slices.ContainsFunc(near, func(k outline.Key) bool { return !k.Disabled && strings.Contains(k.Name, word+"_") })
}

// find gives the group of the longest start of a name that has a switch, or nil.
func (t toggles) find(stem clue.Name, m *member) *group {
	const mostWords = 4
	for n := min(len(stem)-1, mostWords); n > 0 && len(t) > 0; n-- {
		if gr := t[strings.Join(stem[:n], "_")]; gr != nil {
			m.rest = stem[n:]
			return gr
		}
	}
	return nil
}

// selection is a value of a key that picks one of several ways to do something.
type selection struct {
	*fields.Field
	index  int
	name   clue.Name
	value  string
	toggle *fields.Field // that is off at first, and without which the choice has no effect; or nil
}

// No real feature is picked by more keys than this.
const mostSelections = 6

// selectors lists, by a group's word, the values that would pick that group.
func (g *guesser) selectors(toggled toggles) map[string][]selection {
	all := map[string][]selection{}
	for i, stem := range g.stems {
		f := &g.fields[i]
		if f.Type == fields.Boolean || f.Type == fields.List || f.Secret || !picks(f, stem) {
			continue
		}
		var toggle *fields.Field
		if gr := toggled.find(stem, &member{}); gr != nil && !isOnAtFirst(gr.toggle) {
			toggle = gr.toggle
		}
		for _, value := range choicesOf(f, stem) {
			word := clue.ParseName(value)[0]
			word = cmp.Or(strings.ToUpper(clue.VendorNamed(word).Name), word)
			isPicked := !isCoreWord(word) || isDatabaseWord(word) && stem[:1].Has("DB", "DATABASE")
			if isPicked && len(all[word]) < mostSelections {
				all[word] = append(all[word], selection{f, i, stem, value, toggle})
			}
		}
	}
	return all
}

func picks(f *fields.Field, stem clue.Name) bool {
	if vendor, _ := stem.Vendor(); stem.Has("LOG", "LOGGING") || vendor.Kind != 0 && vendor.Kind != clue.Mail {
		return false
	}
	return f.Type == fields.Choice || stem.IsSelector() || stem.EndsIn("STORAGE", "MAILER", "DISK")
}

// choicesOf adds what goes without saying: mail can go by SMTP, and files to S3.
func choicesOf(f *fields.Field, stem clue.Name) []string {
	choices := slices.Clip(f.Options)
	current := clue.Literal(f.Default)
	if current != "" && !slices.Contains(choices, current) {
		choices = append(choices, current)
	}
	switch {
	case len(f.Options) > 0:
	case stem.Has("MAIL", "EMAIL", "MAILER") && slices.Contains([]string{"log", "array", "console", "none", "sendmail"}, current):
		choices = append(choices, "smtp")
	case stem.Has("STORAGE", "FILESYSTEM") && slices.Contains([]string{"local", "disk", "fs", "file", "filesystem"}, current):
		choices = append(choices, "s3")
	}
	return choices
}

// findSwitch sets a feature's When, if a key chooses it, and reports whether the template has it chosen.
func (g *guesser) findSwitch(feature *fields.Feature, gr *group, selectors map[string][]selection) (onAtFirst bool) {
	if f := gr.toggle; f != nil {
		feature.When, feature.Switch, feature.Choice = fields.KeyIsOn(f.Key), f.Key, f.Options[0]
		return isOnAtFirst(f)
	}
	var ways []*fields.Rule
	candidates := selectors[gr.word]
	if gr.vendor.Kind == 0 && gr.has(member.isBucket) {
		// As UPLOAD_BUCKET is, below UPLOAD_DRIVER.
		candidates = slices.DeleteFunc(slices.Clone(selectors["S3"]), func(s selection) bool { return s.name[0] != gr.word })
	}
	for _, s := range candidates {
		if s.Disabled && gr.has(member.isActiveSecret) || !s.speaksFor(gr) {
			continue
		}
		if feature.Switch == "" && s.toggle == nil {
			feature.Switch, feature.Choice = s.Key, s.value
		}
		way := keyIs(s.Key, s.value)
		if s.toggle != nil {
			way = &fields.Rule{Op: fields.OpAnd, Args: []*fields.Rule{fields.KeyIsOn(s.toggle.Key), way}}
		} else if !s.Disabled && strings.EqualFold(clue.Literal(s.Default), s.value) {
			onAtFirst = true
		}
		ways = append(ways, way)
	}
	if onAtFirst && gr.vendor.Kind == clue.Mail {
		// SMTP is the usual default, whether or not any mail is sent.
		feature.Switch, feature.Choice = "", ""
		return false
	}
	if len(ways) > 0 {
		feature.When = fields.AnyHolds(ways...)
	}
	return onAtFirst
}

func isOnAtFirst(toggle *fields.Field) bool {
	return !toggle.Disabled && clue.Literal(toggle.Default) == toggle.Options[0]
}

// speaksFor keeps a choice of models or storage from a vendor's sign-in keys, which are chosen by filling them in.
func (s selection) speaksFor(gr *group) bool {
	// A switch stands above what it switches. One far below is no ground to set a placeholder aside.
	isFarBelow := s.index > gr.members[len(gr.members)-1].index+widestGap
	if isFarBelow && gr.has(func(m member) bool { return m.Placeholder && !m.Disabled }) {
		return false
	}
	return gr.pair[0] == "" || s.name.Has("AUTH", "OAUTH", "SSO", "LOGIN", "AUTHENTICATION")
}

func keyIs(key, value string) *fields.Rule {
	rule := fields.KeyIsOneOf(key, value)
	rule.Checks[0].IgnoreCase = true
	return rule
}
