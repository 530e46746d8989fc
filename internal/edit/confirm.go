package edit

import (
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
		isSecret := pl.after.holdsRealSecret(r.Key)
		switch {
		case r.Generated && pl.before.mayBeInUse(r.Key):
			pl.object(r.Key, Unconfirmed, message.New("A secret is stored here already. With a new one, the app cannot decrypt what it encrypted before, and rejects the logins and links that it signed."))
		case r.source == imported && !isSecret && pl.before.holdsRealSecret(r.Key):
			pl.object(r.Key, Unconfirmed, message.New("The import would replace a stored secret with an empty value or a sample."))
		}
		if isSecret {
			pl.newSecrets = append(pl.newSecrets, r.Key)
		}
	}
}

// mayBeInUse reports whether the app may have run with a key's value, which is no placeholder.
func (s *Snapshot) mayBeInUse(key string) bool {
	text, f := s.written(key).text, s.Schema.Field(key)
	return (s.Exists || len(s.layersBelow()) > 0) && text != "" && (text != f.Default || !f.Placeholder)
}

func (pl *plan) hasConsequence(f *fields.Field) bool {
	if f.Consequence == "" || !pl.before.InEffect() || !pl.changesEffect(f.Key) {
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
