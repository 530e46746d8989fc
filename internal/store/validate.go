package store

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

// validate objects to the faults that the requests bring about, and to no others.
func (pl *plan) validate(requests []request) {
	pl.checkLimits()
	affected := setOf(pl.affected(requests))
	if len(affected) == 0 {
		return
	}
	var wasInvalid lazy[map[string]bool]
	for _, problem := range pl.after.judgement() {
		if problem.Kind != fields.Invalid {
			continue
		}
		kind := Guessed
		if problem.Declared {
			kind = Refused
		}
		_, requested := pl.sourceOf(problem.Key)
		switch {
		case requested && affected[problem.Key]:
			pl.object(problem.Key, kind, problem.Message)
		case slices.ContainsFunc(problem.Involved, func(key string) bool { _, requested := pl.sourceOf(key); return requested && affected[key] }):
			// The objection goes to the key that was edited.
		case !affected[problem.Key] && (problem.Involved == nil || !pl.changesEffect(problem.Key)):
		case !wasInvalid.get(func() map[string]bool { return keysWithProblem(pl.before.judgement(), fields.Invalid) })[problem.Key]:
			pl.objectIndirectly(problem.Key, kind, problem.Message)
		}
	}
	for _, r := range requests {
		pl.checkURLPassword(r, affected)
	}
}

// objectIndirectly objects to a key that takes its value from an edited one. Forcing that one is enough.
func (pl *plan) objectIndirectly(key string, kind ObjectionKind, why message.Text) {
	value, _ := pl.after.Value(key)
	overruled := func(name string) bool {
		from, _ := pl.sourceOf(name)
		return from == trusted || pl.forced[pl.before.fold(name)]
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
func (pl *plan) checkURLPassword(r request, affected map[string]bool) {
	at := strings.IndexAny(r.Value, "@/?#[] ")
	if at < 0 || r.Expand || r.Unset || !affected[r.Key] {
		return
	}
	if url := pl.after.flow().urlPasswords[pl.after.fold(r.Key)]; url != "" {
		pl.object(r.Key, Guessed, message.New("{0} puts this into a URL as its password, where any of @ / ? # [ ] or a space would break it. Choose one without them.", url))
	}
}

func (pl *plan) checkLimits() {
	size := 0
	for i := range pl.after.File.Entries {
		size += len(pl.after.File.Entries[i].Raw)
	}
	if size > envfile.MaxFileSize || len(pl.after.Values) > envfile.MaxKeys {
		pl.object("", Refused, message.New("The file would grow past the limit of {0} MiB or {1} keys.", envfile.MaxFileSize>>20, envfile.MaxKeys))
	}
}

// confirm asks about changes that are valid but hard to take back.
func (pl *plan) confirm(requests []request) {
	for _, f := range pl.before.Schema.Fields {
		if pl.hasConsequence(f) && len(requests) > 0 && !slices.Contains(pl.adopted, f.Key) {
			pl.object(f.Key, Unconfirmed, message.New("Changing this has a consequence: {0}", f.Consequence))
		}
	}
	for _, r := range requests {
		if r.written() == pl.before.written(r.Key) || !pl.before.holdsRealSecret(r.Key) {
			continue
		}
		switch {
		case r.Generated:
			pl.object(r.Key, Unconfirmed, message.New("A secret is stored here already. Whatever was encrypted or signed with it will be unreadable with a new one."))
		case r.source == imported && !pl.after.holdsRealSecret(r.Key):
			pl.object(r.Key, Unconfirmed, message.New("The import would replace a stored secret with an empty value or a sample."))
		}
	}
	if pl.askGit && !pl.before.project.DownloadOnly {
		pl.confirmSecretsInGit(requests)
	}
}

func (pl *plan) hasConsequence(f *fields.Field) bool {
	if f.Consequence == "" || !pl.before.Exists && !pl.before.project.layered || !pl.changesEffect(f.Key) {
		return false
	}
	// Switching a commented-out default on, or off again, is no change to the app.
	before, after := pl.before.written(f.Key), pl.after.written(f.Key)
	return !f.Disabled || before.set == after.set || before.text+after.text != f.Default
}

// holdsRealSecret reports whether a key's own line holds a secret that the template does not publish.
func (s *Snapshot) holdsRealSecret(key string) bool {
	own, f := s.written(key), s.Schema.Field(key)
	if value, _ := s.Value(key); own.text == "" || own.text == f.Default || value.Line == 0 {
		return false
	}
	if own.expands {
		return envfile.Resolve(own.text, nothingSet) != "" && !s.mayShowExpression(key, own.text)
	}
	return s.exposure(key, own.text) != showAll
}

func (pl *plan) confirmSecretsInGit(requests []request) {
	p := pl.before.project
	var tracking lazy[tracking]
	for _, r := range requests {
		if r.written() == pl.before.written(r.Key) || !pl.after.holdsRealSecret(r.Key) || pl.edit.ForceAll || pl.forced[pl.before.fold(r.Key)] {
			continue
		}
		switch tracking.get(p.tracking) {
		case tracked:
			pl.object(r.Key, Unconfirmed, message.New("Git tracks {0}, so this secret could be committed. `git rm --cached {0}` stops that.", p.envName()))
		case gitFailed:
			pl.object(r.Key, Unconfirmed, message.New("Git would not say whether it tracks {0}, so this secret could be committed. `git status` shows why.", p.envName()))
		case gitMissing:
			pl.notes = []message.Text{message.New("Git is not installed here, so check yourself that {0} is not committed.", p.envName())}
			return
		case untracked:
			return
		}
	}
}
