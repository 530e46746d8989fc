package edit

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

// noteLoaders puts a lasting choice of loaders into the file that is saved, so that it travels with it.
func (pl *plan) noteLoaders() {
	s := pl.after
	if !s.LoadersChosen || !pl.changesFile() || slices.Equal(s.File.ChosenLoaders().Names(), s.Loaders.Names()) {
		return
	}
	s.File = s.File.WithChosenLoaders(s.Loaders)
	pl.notes = append(pl.notes, message.New("A comment in {0} now names the loader that you chose, so that the choice goes wherever the file goes.", s.Names.Env))
}

// noteAssumedLoaders says that quotes were written on a guess, since some loaders would keep them.
func (pl *plan) noteAssumedLoaders() {
	if !pl.before.LoadersAssumed {
		return
	}
	const mostNamed = 3
	var keys []string
	for _, r := range pl.accepted {
		value, _ := pl.after.Value(r.Key)
		if line := pl.after.File.At(value.Line); line != nil && line.IsQuoted() && value.Text != "" && r.written() != pl.before.written(r.Key) {
			keys = append(keys, r.Key)
		}
	}
	if len(keys) > mostNamed {
		keys = append(keys[:mostNamed], "…")
	}
	if len(keys) > 0 {
		pl.notes = append(pl.notes, message.New("No sign of a loader was found, so quotes were put round {0} as the common ones ({1}) assume. If the app uses another, such as `docker run --env-file`, name it (“Read by” or `configui loader NAME`) and set the value again.",
			strings.Join(keys, ", "), strings.Join(pl.before.Loaders.Names(), ", ")))
	}
}

// checkConversions warns of a typed value that the app's framework turns into another. Where that
// can hardly be meant, as for a password, it objects.
func (pl *plan) checkConversions() {
	for _, r := range pl.accepted {
		converted, why := pl.before.Loaders.AppValue(r.Key, r.Value)
		f := pl.before.Schema.Field(r.Key)
		if why.IsZero() || r.source != typed || r.written() == pl.before.written(r.Key) || r.Value == f.Default {
			continue
		}
		isSwitch := converted == "true" || converted == "false"
		switch {
		case f.Secret, converted != "" && !isSwitch:
			pl.object(r.Key, Guessed, why)
		case !isSwitch || f.Type != fields.Boolean:
			pl.notes = append(pl.notes, message.New("{0}: {1}", r.Key, why))
		}
	}
}

// AsVariables gives a snapshot whose values are what an environment must hold for the app to get
// this one's. They differ only where the app unescapes a variable, as Symfony's resolve: does.
func (s *Snapshot) AsVariables() *Snapshot {
	if len(s.Loaders.Symfony().Resolved) == 0 {
		return s
	}
	variables := s.with(s.File)
	variables.Exists, variables.Values = s.Exists, s.Loaders.Variables(s.Values)
	return variables
}
