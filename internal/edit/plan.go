package edit

import (
	"time"

	"configui/internal/message"
	"configui/internal/setup"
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
	source  source
	cause   setup.Cause
	follows string
}

func (r request) written() written {
	if r.Unset {
		return written{}
	}
	return written{set: true, expands: r.Expand, text: r.Value}
}

// Facts is what one edit needs to know beyond the snapshot.
type Facts struct {
	Now             time.Time
	Stored          *StoredSave       // the save that Edit.Undo or Edit.Restore names
	SavedWith       map[string]string // by key: a file that a reversed save changed along with it, and that this edit leaves alone
	Changed         map[string]bool   // the keys that changed after Edit.Revision
	RevisionUnknown bool              // Edit.Revision is from an earlier run, so any key may have changed
	FileGone        bool              // the file was deleted after Edit.Revision
	LastCopy        string            // the ID that restores a file which has gone since its last save
}

// Plan works out what an edit would do.
func Plan(before *Snapshot, e Edit, facts Facts) (*Review, error) {
	pl := &plan{before: before, edit: e, facts: facts, forced: make(map[string]bool, len(e.Force))}
	for _, key := range e.Force {
		pl.forced[before.fold(key)] = true
	}
	if err := pl.run(); err != nil {
		return nil, err
	}
	return pl.withSetup(pl.review()), nil
}

// plan is an edit that is being worked out.
type plan struct {
	before *Snapshot
	edit   Edit
	facts  Facts

	requests []request       // at most one for each key
	position map[string]int  // in requests, by folded key
	forced   map[string]bool // by folded key

	accepted   []request // those that were applied
	doubts     []Doubt
	incoming   *Snapshot // the import
	after      *Snapshot
	adopted    []string     // keys that sync adds
	unadopted  []string     // keys of the sync that is being undone
	repairs    []Difference // made to lines, not to values
	objections []Objection
	skipped    []Skipped
	newSecrets []string
	unreached  []message.Text // about changed keys that the app will not get
	notes      []message.Text
	setupState
}

// run takes the steps in order. Of several requests for one key, the last counts.
func (pl *plan) run() error {
	reversal, err := pl.requestReversal()
	if err != nil {
		return err
	}
	if err := pl.requestImport(); err != nil {
		return err
	}
	pl.requestDefaults()
	for _, change := range pl.edit.Changes {
		pl.request(change, typed)
	}
	pl.makeValues()

	file := reversal.startingFile(pl.before)
	file = pl.repair(file)
	file = pl.sync(file)
	accepted := pl.checkRequests()
	accepted = pl.setUp(file, accepted)
	pl.accepted = pl.apply(file, accepted)
	pl.checkSetup()
	pl.checkReach()
	pl.checkConversions()
	pl.askToConfirm(pl.accepted)
	pl.askAboutSwallowedLines()
	pl.askAboutDeletedFile()
	pl.objectToExistingFile()

	if pl.isExactReversal(reversal) {
		pl.after, pl.skipped = pl.before.with(reversal.before), nil
	}
	if reversal == nil || !reversal.whole {
		pl.askAboutSecretsInUse()
	}
	pl.noteAssumedLoaders()
	pl.noteLoaders()
	return nil
}

// request adds a change, in place of any earlier one to the same key.
func (pl *plan) request(change Change, from source) {
	if pl.position == nil {
		pl.position = map[string]int{}
	}
	key := pl.before.fold(change.Key)
	r := request{Change: change, source: from}
	if change.Generated {
		r.cause = setup.Made
	}
	if i, found := pl.position[key]; found {
		pl.requests[i] = r
		return
	}
	pl.position[key] = len(pl.requests)
	pl.requests = append(pl.requests, r)
}

// sourceOf tells where the request for a key came from. A key without a request counts as typed.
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

func (pl *plan) review() *Review {
	return &Review{
		Differences: pl.differences(), Objections: pl.objections, Skipped: pl.skipped,
		Before: pl.before, After: pl.after, Revision: pl.before.Revision,
		Imported: pl.importedChanges(), Doubts: pl.doubts,
		ChangesFile: pl.changesFile(), Adopted: pl.adopted, NewSecrets: pl.newSecrets, Notes: pl.notes, Advice: pl.unreached, plan: pl,
	}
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
