package envfile

import (
	"maps"
	"slices"
	"strings"

	"configui/internal/patterns"
)

// SymfonyApp is what a Symfony project's own files say about how it reads its variables.
type SymfonyApp struct {
	// LateReferences is for the releases that resolve references after all the files are loaded,
	// so that each sees the last value of a key, wherever that stands.
	LateReferences bool `json:"lateReferences,omitempty"`
	// LosesEscapes is for the first of those releases. Outside single quotes they expand an escaped dollar sign
	// in their second pass, and leave a doubled backslash doubled in a value that has no dollar sign.
	LosesEscapes bool `json:"losesEscapes,omitempty"`
	// Resolved are the keys, sorted, that its configuration reads as %env(resolve:KEY)%. There
	// %name% is a parameter, and %% a percent sign.
	Resolved []string `json:"resolved,omitempty"`
}

// ForSymfony gives the loaders with Symfony's, if it is among them, set up as in this app.
func (ls Loaders) ForSymfony(app SymfonyApp) Loaders {
	at := slices.Index(ls, &symfony)
	if at < 0 || ls.Assumed() {
		return ls
	}
	own := symfony
	own.app = app
	if app.LosesEscapes {
		own.quotings = slices.Clone(own.quotings)
		quoted := &own.quotings[slices.IndexFunc(own.quotings, func(q quoting) bool { return q.quote == `"` })]
		quoted.never = `\\|\$[A-Za-z_({]`
	}
	return slices.Replace(slices.Clone(ls), at, at+1, &own)
}

// Symfony gives what ForSymfony was told.
func (ls Loaders) Symfony() SymfonyApp {
	if l := ls.first(func(l *Loader) bool { return l.Name == symfony.Name }); l != nil {
		return l.app
	}
	return SymfonyApp{}
}

// Equal reports whether the two read every file alike.
func (ls Loaders) Equal(other Loaders) bool {
	return slices.EqualFunc(ls, other, func(a, b *Loader) bool {
		sameRelease := a.app.LateReferences == b.app.LateReferences && a.app.LosesEscapes == b.app.LosesEscapes
		return a.Name == b.Name && sameRelease && slices.Equal(a.app.Resolved, b.app.Resolved)
	})
}

func (app SymfonyApp) resolves(key string) bool { return slices.Contains(app.Resolved, key) }

// Variables gives what the environment must hold for the app to get the values that Read gave.
// Only Symfony's resolve: makes the two differ. Apply sees to this by itself.
func (ls Loaders) Variables(values map[string]Value) map[string]Value {
	variables := maps.Clone(values)
	for _, key := range ls.Symfony().Resolved {
		if value := values[key]; losesPercent(value.Text) {
			value.Text, value.Expression = doublePercents(value.Text), doublePercents(value.Expression)
			variables[key] = value
		}
	}
	return variables
}

const (
	// symfonyPlaceholder is what resolve: replaces.
	symfonyPlaceholder = `%%|%[^%\s]+%`
	// symfonyParameter tells %kernel.project_dir% from the stretch between two escapes of a URL.
	symfonyParameter = `%(?:[a-z]\w*[._][\w.]+|[g-z][a-z]+|[a-f][g-z][a-z]*|env\([\w:]+\))%`
)

// losesPercent reports text in which resolve: would take a URL's escapes for a parameter, as in p%40ss%23.
func losesPercent(text string) bool {
	return strings.Count(text, "%") > 1 && slices.ContainsFunc(patterns.Compiled(symfonyPlaceholder).FindAllString(text, -1), func(found string) bool {
		return found != "%%" && !matches(symfonyParameter, found)
	})
}

// doublePercents leaves parameters alone, and the signs that are doubled already.
func doublePercents(text string) string {
	return patterns.Compiled(`%%|`+symfonyParameter+`|%`).ReplaceAllStringFunc(text, func(found string) string {
		if found == "%" {
			return "%%"
		}
		return found
	})
}

// halvePercents is what resolve: makes of doubled signs.
func halvePercents(text string) string { return strings.ReplaceAll(text, "%%", "%") }

// forKey gives the expression that must be written for the app to get x.
func (app SymfonyApp) forKey(key string, x expression) expression {
	if !app.resolves(key) || !losesPercent(x.unresolved()) {
		return x
	}
	doubled := slices.Clone(x)
	for i := range doubled {
		doubled[i].text = doublePercents(doubled[i].text)
	}
	return doubled
}
