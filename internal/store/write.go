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
	path        string // resolved
	state       state
	differences []Difference
	receipt     Receipt
}

func (w *writing) run() error {
	var stateErr error
	if w.changesFile() {
		if err := atomicfile.Writable(w.path); err != nil {
			return err
		}
		var err error
		if stateErr, err = w.write(); err != nil {
			return err
		}
		w.receipt.Written, w.receipt.Created = true, !w.before.Exists
		w.describe()
	}
	if stateErr == nil && (w.receipt.Written || w.edit.Sync) {
		stateErr = w.state.updateBaseline(w.nextBaseline)
	}
	if stateErr != nil {
		w.note(message.New("No history is kept of this save. {0} Set XDG_STATE_HOME to a writable folder outside the project.", cause(stateErr)))
	}
	if id := w.state.interrupted(); id != "" && (id != w.edit.Restore && id != w.edit.Undo || w.state.dismissInterrupted() != nil) {
		w.note(message.New("An earlier write was cut short, so the file may be incomplete. Version {0} in the history is the file as it was before.", id))
	}
	return nil
}

// write replaces the file, or overwrites it where it must. Only that needs the history to work.
func (w *writing) write() (stateErr, err error) {
	save := w.storedSave()
	staged, err := atomicfile.Stage(w.path, save.after)
	if err == nil {
		var id string
		id, stateErr = w.state.begin(save)
		if err = w.stillCurrent(); err == nil {
			err = staged.Commit()
		} else {
			staged.Discard()
		}
		if stateErr == nil {
			stateErr = w.conclude(id, err)
		}
	}
	if !errors.Is(err, atomicfile.ErrInPlaceOnly) || !w.before.Exists {
		return stateErr, err
	}

	save.InPlace = true
	id, err := w.state.begin(save)
	if err != nil {
		return nil, message.New("It can only be overwritten in place, which is not safe without a copy, and no copy could be stored. {0} Set XDG_STATE_HOME to a writable folder outside the project, or download the result instead.", cause(err))
	}
	if err = w.stillCurrent(); err == nil {
		err = atomicfile.Overwrite(w.path, save.before, save.after)
	}
	w.note(message.New("{0} was overwritten in place, after a copy was stored: it is a mount, has hard links, or cannot be replaced by this user.", w.before.project.envName()))
	return w.conclude(id, err), err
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
func (w *writing) conclude(id string, writeErr error) error {
	switch {
	case errors.Is(writeErr, atomicfile.ErrTorn):
		w.state.settle(w.path)
	case writeErr != nil:
		w.state.abandon(id)
	default:
		if err := w.state.finish(id); err != nil {
			return err
		}
		w.receipt.HistoryID = id
	}
	return nil
}

func (w *writing) storedSave() storedSave {
	save := storedSave{before: w.before.raw, after: []byte(w.after.File.String())}
	if !w.before.Exists {
		save.before = []byte(w.before.File.String())
	}
	save.record = record{File: w.path, Time: time.Now().UTC(), Created: !w.before.Exists, Differences: slices.Clone(w.differences)}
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
