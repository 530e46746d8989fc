package edit

import (
	"slices"

	"configui/internal/message"
	"configui/internal/secret"
)

// differences lists what changes in the file, then what was asked for and could not be applied.
func (pl *plan) differences() []Difference {
	differences := append([]Difference{}, pl.repairs...)
	listed := map[string]bool{}
	add := func(key string, after written) {
		key = pl.before.name(key)
		if !listed[key] && !pl.before.isStrayData(key) && !pl.after.isStrayData(key) {
			listed[key] = true
			differences = append(differences, pl.difference(key, after))
		}
	}
	for _, key := range pl.after.keysDifferingFrom(pl.before) {
		add(key, pl.after.written(key))
	}
	for _, objection := range pl.objections {
		if i, requested := pl.position[pl.before.fold(objection.Key)]; requested && objection.Kind == Refused {
			add(objection.Key, pl.requests[i].written())
		}
	}
	differences = append(differences, pl.differencesThroughReferences(listed)...)
	for _, key := range pl.adopted {
		if !listed[key] {
			differences = append(differences, Difference{Key: key, Kind: Added, Note: message.New("It is commented out, as in the template.")})
		}
	}
	if len(differences) == 0 && pl.before.Exists && pl.changesFile() {
		differences = append(differences, Difference{Kind: Repaired, Note: message.New("The values stay the same, but lines are written differently.")})
	}
	return differences
}

// difference masks by the later snapshot, which keeps hidden all that the earlier one hides.
func (pl *plan) difference(key string, after written) Difference {
	before := pl.before.written(key)
	d := Difference{Key: key, Kind: Changed, Before: pl.after.showWritten(key, before), After: pl.after.showWritten(key, after)}
	switch {
	case !after.set:
		d.Kind = Removed
	case !before.set:
		d.Kind = Added
	}
	if f := pl.before.Schema.Field(key); f != nil && pl.hasConsequence(f) {
		d.Note = message.Verbatim(f.Consequence)
	} else if replacesPassword(before.text, after.text) {
		d.Note = message.New("The password is replaced.") // which the two masks do not show
	}
	return d
}

func replacesPassword(before, after string) bool {
	_, old, had := secret.SplitPassword(before)
	_, fresh, has := secret.SplitPassword(after)
	return had && has && old != fresh
}

// differencesThroughReferences lists the keys whose line stays while the app gets another value.
func (pl *plan) differencesThroughReferences(listed map[string]bool) []Difference {
	before, after := pl.before, pl.after
	if !before.InEffect() {
		return nil
	}
	differs := func(key string) bool { return before.Values[key].Text != after.Values[key].Text }
	var differences []Difference
	for _, key := range after.keysWhere(func(key string) bool { return differs(key) && !listed[before.name(key)] }) {
		references := after.Values[key].References
		if i := slices.IndexFunc(references, differs); i >= 0 {
			differences = append(differences, Difference{
				Key: before.name(key), Kind: Changed, Through: references[i],
				Before: after.conceal(key, before.showResolved(key)), After: after.showResolved(key),
				Note: message.New("It refers to {0}.", references[i]),
			})
		}
	}
	return differences
}
