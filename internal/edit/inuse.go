package edit

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/setup"
)

// A secret that configui made can be replaced without asking for this long, since the app has hardly run on it.
const freshFor = 15 * time.Minute

// MadeSecret records a secret that configui made.
type MadeSecret struct {
	At     time.Time `json:"at"`
	Digest string    `json:"digest"` // tells whether the key still has it
}

func digest(value string) string {
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:4])
}

// askAboutSecretsInUse goes by what the app reads before and after, so it does not matter whether a
// secret is typed over, cleared, repaired, restored or reached by a reference.
func (pl *plan) askAboutSecretsInUse() {
	before, after := pl.before, pl.after
	if pl.edit.Setup && before.IsFirstRun() {
		return // a deliberate setup gives its own advice
	}
	var reread lazy[map[string]bool]
	for _, f := range before.Schema.Fields {
		if f.Role != fields.OwnSecret && f.Role != fields.BundledSecret {
			continue
		}
		old := before.Setup.Effective(before.setupValues(), f.Key)
		isReplaced := old != after.Setup.Effective(after.setupValues(), f.Key)
		if !isReplaced && pl.rewrites(f.Key) {
			isReplaced = reread.get(pl.keysReadOtherwise)[before.fileKey(f.Key)]
		}
		if old == "" || !isReplaced {
			continue
		}
		loss, destroys := before.loss(f.Key)
		switch {
		case !destroys || before.isPublished(f.Key) && !loss.EvenOfSample:
		case before.standsInAFile(f.Key) && !pl.isFresh(f.Key) && !pl.isForced(f.Key):
			pl.object(f.Key, Unconfirmed, loss.Message)
		case loss.EvenOfSample && (before.standsInAFile(f.Key) || before.written(f.Key).text == ""):
			pl.notes = append(pl.notes, message.New("{0}: {1}", f.Key, loss.Message))
		}
	}
}

// standsInAFile reports whether the app can have been started with a key's present value.
func (s *Snapshot) standsInAFile(key string) bool {
	return s.Exists || slices.ContainsFunc(s.layersBelow(), func(l Layer) bool {
		return slices.ContainsFunc(l.File.Entries, func(e envfile.Entry) bool { return e.Kind == envfile.Assignment && e.Key == key })
	})
}

func (pl *plan) rewrites(key string) bool {
	before, after := pl.before.entry(key), pl.after.entry(key)
	return before != nil && after != nil && before.Raw != after.Raw
}

// keysReadOtherwise asks each loader alone. Where they disagree on a line, a new spelling of the
// same value changes what one of them reads.
func (pl *plan) keysReadOtherwise() map[string]bool {
	keys := map[string]bool{}
	for _, loader := range pl.before.Loaders {
		alone := envfile.Loaders{loader}
		after := alone.Read(pl.after.File)
		for key, value := range alone.Read(pl.before.File) {
			keys[key] = keys[key] || value.Text != after[key].Text
		}
	}
	return keys
}

func (pl *plan) isFresh(key string) bool {
	made, known := pl.before.baseline().Made[pl.before.fold(key)]
	age := pl.facts.Now.Sub(made.At)
	return known && age >= 0 && age < freshFor && made.Digest == digest(pl.before.written(key).text)
}

// nextMade gives the secrets that are fresh once the plan is saved.
func (pl *plan) nextMade(known Baseline) map[string]MadeSecret {
	var fresh map[string]MadeSecret
	keep := func(key string, made MadeSecret) {
		if fresh == nil {
			fresh = map[string]MadeSecret{}
		}
		fresh[pl.after.fold(key)] = made
	}
	for key, made := range known.Made {
		if pl.isFresh(key) {
			keep(key, made)
		}
	}
	for _, r := range pl.accepted {
		isMadeElsewhere := pl.edit.others != nil && pl.edit.others.made[r.Value]
		if _, isMade := pl.draft.Made[r.Key]; isMade || isMadeElsewhere || r.cause == setup.Made {
			keep(r.Key, MadeSecret{pl.facts.Now.UTC(), digest(r.Value)})
		}
	}
	return fresh
}
