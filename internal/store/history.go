package store

import (
	"errors"
	"io/fs"
	"os"
	"strconv"
	"time"

	"configui/internal/message"
)

// ErrNoSuchVersion is the error for an ID that is not in the history.
var ErrNoSuchVersion error = &noSuchVersion{}

// noSuchVersion exists because a message.Text cannot be compared, as errors.Is needs.
type noSuchVersion struct{ _ byte }

func (e *noSuchVersion) Error() string { return e.Unwrap().Error() }

func (*noSuchVersion) Unwrap() error {
	return message.New("That version is not in the history, which keeps the last {0} saves.", keptSaves)
}

// Version is one save. Edit.Undo reverses its keys, and Edit.Restore returns to the file before it.
type Version struct {
	ID          string
	Time        time.Time
	Created     bool // it made the file; Differences are from the template's values
	Differences []Difference
}

// History lists the last saves, newest first.
func (p *Project) History() ([]Version, error) {
	s, err := p.Load()
	if err != nil {
		return nil, err
	}
	st := p.settledState()
	finished, _ := st.saves()
	versions := make([]Version, 0, len(finished))
	for _, id := range finished {
		r, ok := st.readRecord(id)
		if !ok {
			continue
		}
		// They were masked when they were stored, but a key may have become a secret since.
		for i := range r.Differences {
			d := &r.Differences[i]
			d.Before, d.After = s.conceal(d.Key, d.Before), s.conceal(d.Key, d.After)
		}
		versions = append(versions, Version{id, r.Time.Local(), r.Created, r.Differences})
	}
	return versions, nil
}

// ClearHistory deletes every stored version. Remembered choices stay.
func (p *Project) ClearHistory() error {
	st := p.state()
	if finished, pending := st.saves(); len(finished)+len(pending) == 0 {
		return nil
	}
	_, unlock, err := p.lock()
	if err != nil {
		return err
	}
	defer unlock()
	// A full disk must not stand in the way of deleting secrets, so the number is kept only if it can be.
	_ = st.write(clearedFile, []byte(strconv.Itoa(st.lastID())))
	if err := os.RemoveAll(st.historyPath()); err != nil {
		return message.New("Cannot delete {0}. {1}", st.historyPath(), cause(err))
	}
	return nil
}

// settledState is the state once any save that a crash left pending is dealt with. It needs the
// lock only if there is one, to tell it from a save that is under way.
func (p *Project) settledState() state {
	st := p.state()
	if _, pending := st.saves(); len(pending) > 0 {
		if path, unlock, err := p.lock(); err == nil {
			st.settle(path)
			unlock()
		}
	}
	return st
}

// Interrupted gives the ID of the copy that is on offer after a write in place was cut short, or "".
// Restoring that version brings the whole file back.
func (p *Project) Interrupted() string { return p.settledState().interrupted() }

// LastCopy gives the ID that restores a file which has gone since its last save, or "".
func (p *Project) LastCopy() string {
	if _, err := os.Stat(p.EnvPath); !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	finished, _ := p.state().saves()
	if len(finished) == 0 {
		return ""
	}
	return afterPrefix + finished[0]
}

func (st state) interrupted() string {
	finished, _ := st.saves()
	for _, id := range finished {
		if st.isInterrupted(id) {
			return id
		}
	}
	return ""
}

// interruptedCopy gives the path of that copy, or of one not yet settled, without taking the lock.
func (st state) interruptedCopy() string {
	_, pending := st.saves()
	for _, id := range pending {
		if r, ok := st.readRecord(id + pendingSuffix); ok && r.InPlace {
			return st.historyPath(id+pendingSuffix, beforeFile)
		}
	}
	if id := st.interrupted(); id != "" {
		return st.historyPath(id, beforeFile)
	}
	return ""
}

// DismissInterrupted withdraws the offer. The copy stays in the history like any other version.
func (p *Project) DismissInterrupted() error { return p.settledState().dismissInterrupted() }

func (st state) dismissInterrupted() error {
	for id := st.interrupted(); id != ""; id = st.interrupted() {
		if err := os.Remove(st.historyPath(id, interruptedFile)); err != nil {
			return message.New("Cannot delete {0}. {1}", st.historyPath(id, interruptedFile), cause(err))
		}
	}
	return nil
}
