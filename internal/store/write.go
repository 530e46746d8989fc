package store

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"configui/internal/atomicfile"
	"configui/internal/message"
)

// errOvertaken means that the file changed after it was read, and that nothing was written.
var errOvertaken = errors.New("the file changed meanwhile")

// writing puts a plan on disk, under the lock.
type writing struct {
	*plan
	path     string // resolved
	state    state
	stateErr error // why no history could be kept
	listed   []Difference
	receipt  Receipt
}

func (w *writing) run() error {
	if w.changesFile() {
		if err := w.write(); err != nil {
			return err
		}
		w.receipt.Written, w.receipt.Created = true, !w.before.Exists
		w.describe()
	}
	if w.stateErr == nil && (w.receipt.Written || w.edit.Sync) {
		w.stateErr = w.state.updateBaseline(w.nextBaseline)
	}
	if w.stateErr != nil {
		w.note(message.New("No history is kept of this save. {0} Set XDG_STATE_HOME to a writable folder outside the project.", cause(w.stateErr)))
	}
	if id := w.state.interrupted(); id != "" && (id != w.edit.Restore && id != w.edit.Undo || w.state.dismissInterrupted() != nil) {
		w.note(message.New("An earlier write was cut short, so the file may be incomplete. Version {0} in the history is the file as it was before.", id))
	}
	return nil
}

func (w *writing) write() error {
	if err := atomicfile.Writable(w.path); err != nil {
		return err
	}
	w.after.raw = []byte(w.after.File.String())
	save := w.storedSave()
	err := w.replace(save)
	if errors.Is(err, atomicfile.ErrInPlaceOnly) && w.before.Exists {
		return w.overwrite(save)
	}
	return err
}

// replace goes ahead without a history if need be, since a rename cannot lose the old content.
func (w *writing) replace(save storedSave) error {
	staged, err := atomicfile.Stage(w.path, save.after)
	if err != nil {
		return err
	}
	var id string
	id, w.stateErr = w.state.begin(save)
	if err = w.stillCurrent(); err == nil {
		err = staged.Commit()
	} else {
		staged.Discard()
	}
	if w.stateErr == nil {
		w.conclude(id, err)
	}
	return err
}

func (w *writing) overwrite(save storedSave) error {
	save.InPlace = true
	id, err := w.state.begin(save)
	if w.stateErr = err; err != nil {
		return message.New("It can only be overwritten in place, which is not safe without a copy, and no copy could be stored. {0} Set XDG_STATE_HOME to a writable folder outside the project, or download the result instead.", cause(err))
	}
	if err = w.stillCurrent(); err == nil {
		err = atomicfile.Overwrite(w.path, save.before, save.after)
	}
	w.conclude(id, err)
	w.note(message.New("{0} was overwritten in place, after a copy was stored: it is a mount, has hard links, or cannot be replaced by this user.", w.before.project.envName()))
	return err
}

// stillCurrent looks once more, as late as possible, for a write by an editor or an app, which take no lock.
func (w *writing) stillCurrent() error {
	current, exists, err := readOptional(w.path)
	if err == nil && (exists != w.before.Exists || !bytes.Equal(current, w.before.raw)) {
		return errOvertaken
	}
	return err
}

// conclude enters a pending save in the history, or drops it if the write failed.
func (w *writing) conclude(id string, writeErr error) {
	switch {
	case errors.Is(writeErr, atomicfile.ErrTorn):
		w.state.settle(w.path)
	case writeErr != nil:
		w.state.abandon(id)
	default:
		if w.stateErr = w.state.finish(id); w.stateErr == nil {
			w.receipt.HistoryID = id
		}
	}
}

func (w *writing) storedSave() storedSave {
	save := storedSave{before: w.before.raw, after: w.after.raw}
	if !w.before.Exists {
		save.before = []byte(w.before.File.String())
	}
	save.record = record{File: w.path, Time: time.Now().UTC(), Created: !w.before.Exists, Adopted: w.adopted, Differences: slices.Clone(w.listed)}
	for i := range save.Differences {
		d := &save.Differences[i]
		d.Before, d.After = clip(d.Before), clip(d.After)
	}
	return save
}

func (w *writing) describe() {
	name := w.before.project.envName()
	if w.receipt.Created {
		if mode, owner := atomicfile.Access(w.path); mode != "" {
			w.note(message.New("{0} has mode {1} and belongs to {2}. An app that runs as another user needs to be given access.", name, mode, owner))
		}
	}
	if w.before.Exists && w.before.File.Encoding != w.after.File.Encoding {
		w.note(message.New("{0} is now UTF-8 without a byte order mark, which is what loaders read.", name))
	}
	w.receipt.Notes = append(w.receipt.Notes, w.notes...)
}

func (w *writing) note(text message.Text) { w.receipt.Notes = append(w.receipt.Notes, text) }
