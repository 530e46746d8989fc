package edit

import (
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

// askToConfirm asks about changes that are valid but hard to take back.
func (pl *plan) askToConfirm(requests []request) {
	if len(requests) == 0 {
		return
	}
	for _, f := range pl.before.Schema.Fields {
		if pl.hasConsequence(f) {
			pl.object(f.Key, Unconfirmed, message.New("Changing this has a consequence: {0}", f.Consequence))
		}
	}
	for _, r := range requests {
		if r.written() == pl.before.written(r.Key) || pl.isForced(r.Key) {
			continue
		}
		if isBlank := r.Value != "" && strings.TrimSpace(r.Value) == ""; isBlank && pl.before.holdsRealSecret(r.Key) {
			pl.object(r.Key, Guessed, message.New("This is only white space, and would replace a stored secret. To clear the secret, give it an empty value."))
		}
		isSecret := pl.after.holdsRealSecret(r.Key)
		if r.source == imported && !isSecret && pl.before.holdsRealSecret(r.Key) {
			pl.object(r.Key, Unconfirmed, message.New("The import would replace a stored secret with an empty value or a sample."))
		}
		if isSecret {
			pl.newSecrets = append(pl.newSecrets, r.Key)
		}
	}
}

func (pl *plan) hasConsequence(f *fields.Field) bool {
	if f.Consequence == "" || !pl.before.InEffect() || !pl.changesEffect(f.Key) {
		return false
	}
	if !pl.before.written(f.Key).set && slices.Contains(pl.adopted, f.Key) {
		return false // the app has had no such setting before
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

// askAboutDeletedFile keeps an edit from starting again from the template unnoticed.
func (pl *plan) askAboutDeletedFile() {
	name, lastCopy := pl.before.Names.Env, pl.facts.LastCopy
	switch {
	case pl.before.Exists || pl.edit.Restore != "":
	case lastCopy != "" && pl.edit.Init:
		pl.notes = append(pl.notes, message.New("The earlier {0}, with its secrets, is still in the history. `configui restore {1}` brings it back.", name, lastCopy))
	case lastCopy != "":
		pl.object("", Unconfirmed, message.New("{0} has gone since its last save, so this would start again from the template, without your values and secrets. `configui restore {1}` brings the file back.", name, lastCopy))
	case pl.facts.FileGone, pl.edit.Seen.sawFile():
		pl.object("", Unconfirmed, message.New("{0} was deleted after you loaded it, so this would start again from the template, without your values and secrets.", name))
	}
}

// askAboutSwallowedLines keeps a change from deleting the settings inside a quote that was opened by accident.
func (pl *plan) askAboutSwallowedLines() {
	s := pl.before
	swallowed := s.File.SwallowedKeys()
	for _, r := range pl.accepted {
		inside := slices.DeleteFunc(swallowed[s.fileKey(r.Key)], func(key string) bool { return s.Schema.Field(key) == nil })
		if len(inside) > 0 && r.written() != s.written(r.Key) {
			pl.object(r.Key, Unconfirmed, message.New("Its quote runs on over the lines that set {0}, and this would delete them. Close the quote at {1} first.", strings.Join(inside, ", "), s.PlaceOf(r.Key)))
		}
	}
}
