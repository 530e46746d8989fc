package store

import (
	"bytes"
	"cmp"
	"errors"
	"sync"
	"time"

	"configui/internal/ahead"
	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/history"
	"configui/internal/message"
	"configui/internal/project"
)

// errOvertaken means that the file changed after it was read, and that nothing was written.
var errOvertaken = errors.New("the file changed meanwhile")

// writing puts a plan on disk, under the lock.
type writing struct {
	*edit.Review
	project  *Project
	edit     edit.Edit
	path     string // resolved
	state    history.Folder
	stateErr error // why no history could be kept
	receipt  edit.Receipt

	// The write changes neither, so they can be worked out during it.
	interrupted func() string
	baseline    func() edit.Baseline
}

func (w *writing) run() error {
	w.interrupted, w.baseline = sync.OnceValue(w.state.Interrupted), sync.OnceValue(w.NextBaseline)
	if w.ChangesFile {
		if err := w.write(); err != nil {
			return err
		}
		w.receipt.Written, w.receipt.Created = true, !w.Before.Exists
		w.describe()
	}
	acknowledges := w.edit.Sync || len(w.edit.KeepDefaults) > 0
	if w.stateErr == nil && (w.receipt.Written || acknowledges) {
		w.stateErr = w.remember()
	}
	if w.stateErr != nil {
		w.note(message.New("No history is kept of this save. {0} Set XDG_STATE_HOME to a writable folder outside the project.", atomicfile.Cause(w.stateErr)))
	}
	if id := w.interrupted(); id != "" && (id != w.edit.Restore && id != w.edit.Undo || w.state.DismissInterrupted() != nil) {
		w.note(message.New("An earlier write was cut short, so the file may be incomplete. Version {0} in the history is the file as it was before.", id))
	}
	return nil
}

func (w *writing) write() error {
	if err := atomicfile.Writable(w.path); err != nil {
		return err
	}
	w.After.Raw = []byte(w.After.File.String())
	save := w.storedSave()
	err := w.replace(save)
	if errors.Is(err, atomicfile.ErrInPlaceOnly) && w.Before.Exists {
		return w.overwrite(save)
	}
	return err
}

// replace goes ahead without a history if need be, since a rename cannot lose the old content.
func (w *writing) replace(save history.Save) error {
	staged, err := atomicfile.Stage(w.path, save.After)
	if err != nil {
		return err
	}
	var id string
	// These three run while the staged file goes to the disk.
	defer ahead.Start(w.baseline)()
	defer ahead.Start(w.interrupted)()
	id, w.stateErr = w.state.Begin(save)
	if err = cmp.Or(staged.Synced(), w.stillCurrent()); err == nil {
		err = staged.Commit()
	} else {
		staged.Discard()
	}
	if w.stateErr == nil {
		w.conclude(id, err)
	}
	return err
}

func (w *writing) overwrite(save history.Save) error {
	save.InPlace = true
	id, err := w.state.Begin(save)
	if w.stateErr = err; err != nil {
		return message.New("It can only be overwritten in place, which is not safe without a copy, and no copy could be stored. {0} Set XDG_STATE_HOME to a writable folder outside the project, or download the result instead.", atomicfile.Cause(err))
	}
	if err = w.stillCurrent(); err == nil {
		err = atomicfile.Overwrite(w.path, save.Before, save.After)
	}
	w.conclude(id, err)
	w.note(message.New("{0} was overwritten in place, after a copy was stored: it is a mount, has hard links or an ACL of its own, or cannot be replaced by this user.", w.project.EnvName()))
	return err
}

// stillCurrent looks once more, as late as possible, for a write by an editor or an app, which take no lock.
func (w *writing) stillCurrent() error {
	current, exists, err := project.ReadOptional(w.path)
	if err == nil && (exists != w.Before.Exists || !bytes.Equal(current, w.Before.Raw)) {
		return errOvertaken
	}
	return err
}

// conclude enters a pending save in the history, or drops it if the write failed.
func (w *writing) conclude(id string, writeErr error) {
	switch {
	case errors.Is(writeErr, atomicfile.ErrTorn):
		settle(w.state, w.path)
	case writeErr != nil:
		w.state.Abandon(id)
	default:
		if w.stateErr = w.state.Finish(id); w.stateErr == nil {
			w.receipt.HistoryID = id
		}
	}
}

func (w *writing) storedSave() history.Save {
	save := history.Save{Before: w.Before.Raw, After: w.After.Raw}
	if !w.Before.Exists {
		save.Before = []byte(w.Before.File.String())
	}
	save.Record = history.Record{File: w.path, Time: time.Now().UTC(), Created: !w.Before.Exists, Adopted: w.Adopted, Differences: w.ShortDifferences(), Joint: w.edit.Joint}
	return save
}

func (w *writing) remember() error {
	w.project.mu.Lock()
	defer w.project.mu.Unlock()
	return errors.Join(w.project.RememberTarget(), w.project.baseline.Write(w.state, w.baseline()))
}

func (w *writing) describe() {
	name := w.project.EnvName()
	if w.receipt.Created {
		if mode, owner := atomicfile.Access(w.path); mode != "" {
			w.note(message.New("{0} has mode {1} and belongs to {2}. An app that runs as another user needs to be given access.", name, mode, owner))
		} else {
			w.note(message.New("Only you and administrators can open {0}. An app that runs as another user needs to be given access.", name))
		}
	}
	if w.Before.Exists && w.Before.File.Encoding != w.After.File.Encoding {
		w.note(message.New("{0} is now UTF-8 without a byte order mark, which is what loaders read.", name))
	}
	w.receipt.Notes = append(w.receipt.Notes, w.Notes...)
}

func (w *writing) note(text message.Text) { w.receipt.Notes = append(w.receipt.Notes, text) }
