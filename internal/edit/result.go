package edit

import (
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

// affected gives the keys whose value for the app the requests change, directly or through references.
func (pl *plan) affected(requests []request) []string {
	var keys []string
	differs := func(key string) bool {
		before, wasSet := pl.before.Value(key)
		after, isSet := pl.after.Value(key)
		return wasSet != isSet || before.Text != after.Text
	}
	requested := make(map[string]bool, len(requests))
	for _, r := range requests {
		if requested[r.Key] = true; differs(r.Key) {
			keys = append(keys, r.Key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	for _, key := range pl.after.keysWhere(func(key string) bool {
		return pl.after.Values[key].Expression != "" && pl.before.written(key).set && differs(key)
	}) {
		if f := pl.after.Schema.Field(key); f != nil && !requested[f.Key] {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// checkResult objects to the faults that the requests bring about, and to no others.
func (pl *plan) checkResult(requests []request) {
	affected := setOf(pl.affected(requests))
	if len(affected) == 0 {
		return
	}
	edited := func(key string) bool {
		_, requested := pl.sourceOf(key)
		return requested && affected[key]
	}
	for _, r := range requests {
		if affected[r.Key] {
			pl.checkURLPassword(r)
		}
	}
	var wasInvalid lazy[map[string]bool]
	for _, problem := range pl.after.valueProblems() {
		key, kind := problem.Key, Guessed
		if problem.Error {
			kind = Refused
		}
		switch {
		case problem.Kind != fields.Invalid:
		case edited(key):
			pl.object(key, kind, problem.Message)
		case slices.ContainsFunc(problem.Involved, edited):
			// The same rule objects at the key that was edited.
		case affected[key] || problem.Involved != nil && pl.changesEffect(key):
			// A value built from several keys is wrong until the last of them is filled in.
			if !wasInvalid.get(pl.before.invalidKeys)[key] {
				pl.objectIndirectly(key, kind, problem.Message)
			}
		}
	}
}

func (s *Snapshot) invalidKeys() map[string]bool {
	keys := map[string]bool{}
	for _, problem := range s.valueProblems() {
		if problem.Kind == fields.Invalid {
			keys[problem.Key] = true
		}
	}
	return keys
}

// objectIndirectly objects to a key that takes its value from an edited one. Forcing that one is enough, and so is objecting to it.
func (pl *plan) objectIndirectly(key string, kind ObjectionKind, why message.Text) {
	value, _ := pl.after.Value(key)
	overruled := func(name string) bool {
		from, _ := pl.sourceOf(name)
		objected := slices.ContainsFunc(pl.objections, func(o Objection) bool { return o.Key == name })
		return from == trusted || pl.isForced(name) || objected
	}
	if kind == Refused || !slices.ContainsFunc(value.References, overruled) {
		pl.object(key, kind, message.New("{0} takes its value from a setting that you changed. {1}", key, why))
	}
}

// changesEffect reports whether the app would work with another value for a key, fallbacks included.
func (pl *plan) changesEffect(key string) bool {
	before, _ := pl.before.Schema.Effective(key, pl.before.sharedPlain())
	after, _ := pl.after.Schema.Effective(key, pl.after.sharedPlain())
	return before != after
}

// checkURLPassword catches a password that would end a URL's password early, since no loader encodes a reference.
func (pl *plan) checkURLPassword(r request) {
	if r.Expand || r.Unset || !strings.ContainsAny(r.Value, "@/?#[]% ") {
		return
	}
	if url := pl.after.flow().urlPasswords[pl.after.fold(r.Key)]; url != "" {
		pl.object(r.Key, Guessed, message.New("{0} puts this into a URL as its password, where any of @ / ? # [ ] % or a space would break it. Choose one without them.", url))
	}
}

// objectToSize stops the whole edit, an import too: no one key is to blame.
func (pl *plan) objectToSize() {
	pl.objections = append(pl.objections, Objection{Kind: Refused, PastLimit: true,
		Message: message.New("The file would grow past the limit of {0} MiB or {1} keys.", envfile.MaxFileSize>>20, envfile.MaxKeys)})
}

// checkReferences objects where a loader would get a reference wrong that it got right before.
func (pl *plan) checkReferences() {
	for _, broken := range pl.before.Loaders.BrokenReferences(pl.before.stack().file, pl.after.stack().file) {
		key := broken.Key
		if _, edited := pl.sourceOf(key); !edited {
			key = broken.Target
		}
		if _, edited := pl.sourceOf(key); edited {
			pl.object(pl.before.name(key), Guessed, broken.Message)
		} else {
			pl.notes = append(pl.notes, broken.Message)
		}
	}
}
