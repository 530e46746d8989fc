package edit

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/message"
)

// reversal is the save that an undo or a restore goes back on.
type reversal struct {
	before   *envfile.File
	rawAfter []byte
	whole    bool // the file is torn or gone, so all of the copy comes back
}

// requestReversal asks for the keys of an undo or a restore. It gives nil if the edit is neither.
func (pl *plan) requestReversal() (*reversal, error) {
	id := cmp.Or(pl.edit.Undo, pl.edit.Restore)
	if id == "" {
		return nil, nil
	}
	if pl.edit.Undo != "" && pl.edit.Restore != "" {
		return nil, message.New("One edit cannot both undo and restore.")
	}
	now := pl.before
	toAfter := strings.HasPrefix(id, AfterPrefix)
	if pl.facts.Stored == nil || toAfter && pl.edit.Undo != "" {
		return nil, ErrNoSuchVersion
	}
	saved := *pl.facts.Stored
	if toAfter {
		saved.Before, saved.Interrupted = saved.After, false
	} else {
		pl.unadopted = saved.Adopted
	}
	beforeFile, errBefore := envfile.Decode(saved.Before)
	afterFile, errAfter := envfile.Decode(saved.After)
	if errBefore != nil || errAfter != nil {
		return nil, ErrNoSuchVersion
	}
	r := &reversal{before: beforeFile, rawAfter: saved.After, whole: saved.Interrupted || !now.Exists && pl.edit.Restore != ""}
	if r.whole {
		return r, nil
	}
	old, reference := now.with(beforeFile), now
	if pl.edit.Undo != "" {
		reference = now.with(afterFile)
	}
	if pl.edit.Undo == LastSave && len(now.keysDifferingFrom(reference)) > 0 {
		pl.object("", Unconfirmed, message.New("{0} has changed since save {1}, by hand or by a save that left no history, so that may not be the change that you mean. `configui undo {1}` reverses it all the same.", now.Names.Env, saved.ID))
	}
	for _, key := range old.keysDifferingFrom(reference) {
		wanted := old.written(key)
		switch current := now.written(key); {
		case current == wanted || old.isStrayData(key) || now.isStrayData(key):
		case current != reference.written(key):
			pl.skip(now.name(key), message.New("This was changed again after that save, so it stays. {0}", now.describe(key)))
		default:
			earlier := old.entry(key)
			if earlier == nil {
				wanted = written{} // the template's value comes back when the file stops overriding it
			}
			change := wanted.change(key)
			change.earlier = earlier
			pl.request(change, trusted)
		}
	}
	pl.askAboutOtherFiles()
	return r, nil
}

// askAboutOtherFiles stops a reversal of one file's share of an edit across files.
func (pl *plan) askAboutOtherFiles() {
	for _, r := range pl.requests {
		if file := pl.facts.SavedWith[pl.before.name(r.Key)]; file != "" {
			pl.object("", Unconfirmed, message.New(
				"{0} was saved together with {1}, which would stay as it is, so values that must agree may part. `configui undo` reverses such a save in every file.", r.Key, file))
			return
		}
	}
}

// startingFile is the file that the requests are applied to.
func (r *reversal) startingFile(s *Snapshot) *envfile.File {
	if r != nil && r.whole {
		// By key would not do: the file has lost comments, and keys that the template lacks.
		return r.before
	}
	return s.File
}

// isExactReversal reports whether nothing has happened since that save and nothing else is to happen
// now. The old file can then come back byte for byte, with its comments and its spellings.
func (pl *plan) isExactReversal(r *reversal) bool {
	if r == nil || !bytes.Equal(pl.before.Raw, r.rawAfter) {
		return false
	}
	e := pl.edit
	doesMore := len(e.Changes)+len(e.Repairs) > 0 || e.Sync || e.Import != nil
	return !doesMore && !slices.ContainsFunc(pl.skipped, func(s Skipped) bool { return s.Refused })
}
