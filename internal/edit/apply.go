package edit

import (
	"slices"

	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/setup"
)

// apply edits the file, checks the result and gives the requests that it kept. Leaving a refused key out can break a rule that
// held with it, so it goes round until no more is left out.
func (pl *plan) apply(file *envfile.File, accepted []request) []request {
	const mostRounds = 10
	standing := len(pl.objections)
	for round := 1; ; round++ {
		pl.objections = pl.objections[:standing]
		alreadySkipped := len(pl.skipped)
		pl.applyOnce(file, accepted)
		refused := map[string]bool{}
		for _, skipped := range pl.skipped[alreadySkipped:] {
			refused[pl.before.fold(skipped.Key)] = true
		}
		remaining := slices.DeleteFunc(slices.Clone(accepted), func(r request) bool { return refused[pl.before.fold(r.Key)] })
		if len(remaining) == len(accepted) {
			break
		}
		if round == mostRounds {
			pl.object("", Refused, message.New("Too many of these values break rules that depend on each other. Correct the refused ones and try again."))
			break
		}
		accepted = remaining
	}
	return accepted
}

func (pl *plan) applyOnce(file *envfile.File, accepted []request) {
	s := pl.before
	var refusals []envfile.Refusal
	if len(accepted) > 0 {
		file, refusals = s.Loaders.Apply(file, s.placement(), s.fileChanges(accepted))
	}
	pastLimit := len(accepted) == 0 && file.CheckLimits() != nil
	for _, refusal := range refusals {
		if refusal.PastLimit {
			pastLimit = true
		} else {
			pl.object(s.Schema.Field(refusal.Key).Key, Refused, refusal.Message)
		}
	}
	if pastLimit {
		pl.objectToSize()
	}
	pl.after = s.with(file)
	pl.after.incoming = pl.incoming
	for _, r := range accepted {
		pl.checkResolved(r)
	}
	pl.checkReferences()
	pl.checkResult(accepted)
}

// placement is the template by which new lines are placed. A file laid over its template has no use for one.
func (s *Snapshot) placement() *envfile.File {
	if s.OverTemplate() {
		return nil
	}
	return s.Template
}

// fileChanges puts requests in the file's terms. Where case is ignored, a key is set under the
// name that wins, and unset under all of them.
func (s *Snapshot) fileChanges(requests []request) []envfile.Change {
	changes := make([]envfile.Change, 0, len(requests))
	unset := map[string]bool{}
	for _, r := range requests {
		change := envfile.Change{Key: s.fileKey(r.Key), Value: r.Value, Unset: r.Unset, Expand: r.Expand, Earlier: r.earlier, KeepPlace: r.cause == setup.Unused}
		if !s.OverTemplate() {
			change.TemplateLine = s.Schema.Field(r.Key).Line
		}
		changes = append(changes, change)
		if r.Unset && s.Schema.CaseInsensitive {
			unset[s.fold(r.Key)] = true
		}
	}
	if len(unset) > 0 {
		for _, key := range s.keysWhere(func(key string) bool { return unset[s.fold(key)] && s.fileKey(key) != key }) {
			changes = append(changes, envfile.Change{Key: key, Unset: true})
		}
	}
	return changes
}

// changesFile reports whether there is anything to write. A byte order mark alone is no reason, unless that is the repair.
func (pl *plan) changesFile() bool {
	sameLine := func(a, b envfile.Entry) bool { return a.Raw == b.Raw }
	return !pl.before.Exists || len(pl.repairs) > 0 || !slices.EqualFunc(pl.before.File.Entries, pl.after.File.Entries, sameLine)
}
