package store

import (
	"cmp"
	"slices"

	"configui/internal/envfile"
	"configui/internal/message"
)

// source is where a change comes from, which decides what becomes of an objection to it.
type source uint8

const (
	typed    source = iota // every objection stops the save
	imported               // a refused key is left out, and the rest goes ahead
	trusted                // likewise, and guesses do not apply: the value was there before, or we made it
)

type request struct {
	Change
	source source
}

func (r request) written() written {
	if r.Unset {
		return written{}
	}
	return written{set: true, expands: r.Expand, text: r.Value}
}

// plan works out an edit in memory.
type plan struct {
	before *Snapshot
	edit   Edit
	askGit bool

	requests []request       // at most one for each key
	position map[string]int  // in requests, by folded key
	forced   map[string]bool // by folded key

	incoming   *Snapshot // the import
	after      *Snapshot
	adopted    []string     // keys that sync adds
	unadopted  []string     // keys of the sync that is being undone
	repairs    []Difference // made to lines, not to values
	objections []Objection
	skipped    []Skipped
	notes      []message.Text
}

func (pl *plan) make() error {
	pl.forced = make(map[string]bool, len(pl.edit.Force))
	for _, key := range pl.edit.Force {
		pl.forced[pl.before.fold(key)] = true
	}
	reversal, err := pl.requestReversal()
	if err != nil {
		return err
	}
	file := pl.before.File
	if reversal != nil && reversal.whole {
		// By key would not do: the file has lost comments, and keys that the template lacks.
		file = reversal.before
	}
	if err := pl.requestImport(); err != nil {
		return err
	}
	for _, change := range pl.edit.Changes {
		pl.request(change, typed)
	}
	pl.apply(pl.sync(pl.repair(file)), pl.vet())
	if reversal != nil && pl.isExactReversal(reversal) {
		pl.after, pl.skipped = pl.before.with(reversal.before), nil
	}
	return nil
}

// request adds a change, in place of any earlier one to the same key.
func (pl *plan) request(change Change, from source) {
	if pl.position == nil {
		pl.position = map[string]int{}
	}
	key := pl.before.fold(change.Key)
	if i, found := pl.position[key]; found {
		pl.requests[i] = request{change, from}
		return
	}
	pl.position[key] = len(pl.requests)
	pl.requests = append(pl.requests, request{change, from})
}

// sourceOf takes a key that no request names, and that so changes through another, as typed.
func (pl *plan) sourceOf(key string) (from source, requested bool) {
	i, found := pl.position[pl.before.fold(key)]
	if !found {
		return typed, false
	}
	return pl.requests[i].source, true
}

// object records an objection, unless it is overruled or only takes its key out of the edit.
func (pl *plan) object(key string, kind ObjectionKind, why message.Text) {
	from, _ := pl.sourceOf(key)
	switch {
	case kind == Refused && from != typed:
		pl.skipped = append(pl.skipped, Skipped{Key: key, Refused: true, Message: why})
	case kind == Guessed && from == trusted:
	case (kind == Guessed || kind == Unconfirmed) && pl.isForced(key):
	default:
		pl.objections = append(pl.objections, Objection{Key: key, Kind: kind, Message: why})
	}
}

func (pl *plan) isForced(key string) bool { return pl.edit.ForceAll || pl.forced[pl.before.fold(key)] }

func (pl *plan) skip(key string, why message.Text) {
	pl.skipped = append(pl.skipped, Skipped{Key: key, Message: why})
}

func (pl *plan) repair(file *envfile.File) *envfile.File {
	if len(pl.edit.Repairs) == 0 {
		return file
	}
	wanted := setOf(pl.edit.Repairs)
	var ids []string
	for _, finding := range pl.before.findings() {
		if wanted[pl.before.repairID(finding)] && !finding.Repair.IsZero() {
			ids = append(ids, finding.ID)
			pl.repairs = append(pl.repairs, Difference{Key: cmp.Or(finding.Key, pl.before.place(finding.Line)), Kind: Repaired, Note: finding.Repair})
		}
	}
	if len(ids) < len(wanted) {
		pl.skip("", message.New("A repair is left out, because its line has changed or is right by now."))
	}
	return pl.before.Loaders.Repair(file, ids)
}

// apply edits the file and validates the result. Leaving a refused key out can break a rule that
// held with it, so it goes round until no more is left out.
func (pl *plan) apply(file *envfile.File, accepted []request) {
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
	pl.confirm(accepted)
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
	pl.validate(accepted)
}

// placement is the template by which new lines are placed. A file laid over its template has no use for one.
func (s *Snapshot) placement() *envfile.File {
	if s.project.layered {
		return nil
	}
	return s.Template
}

// fileChanges puts requests in the file's terms. Where case is ignored, a key is set under the
// spelling that wins, and unset under all of them.
func (s *Snapshot) fileChanges(requests []request) []envfile.Change {
	changes := make([]envfile.Change, 0, len(requests))
	unset := map[string]bool{}
	for _, r := range requests {
		change := envfile.Change{Key: s.spelling(r.Key), Value: r.Value, Unset: r.Unset, Expand: r.Expand, Earlier: r.earlier}
		if !s.project.layered {
			change.TemplateLine = s.Schema.Field(r.Key).Line
		}
		changes = append(changes, change)
		if r.Unset && s.Schema.CaseInsensitive {
			unset[s.fold(r.Key)] = true
		}
	}
	if len(unset) > 0 {
		for _, key := range s.keysWhere(func(key string) bool { return unset[s.fold(key)] && s.spelling(key) != key }) {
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

func (pl *plan) review() *Review {
	return &Review{Differences: pl.differences(), Objections: pl.objections, Skipped: pl.skipped, After: pl.after, Revision: pl.before.Revision}
}

// name gives a key as the template spells it.
func (s *Snapshot) name(key string) string {
	if f := s.Schema.Field(key); f != nil {
		return f.Key
	}
	return key
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
