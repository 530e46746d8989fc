package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"configui/internal/atomicfile"
	"configui/internal/edit"
)

// Each save is a numbered folder under history/. It is written as "N.pending" before the file is
// touched and renamed afterwards, so that neither a failure nor a crash leaves a false entry.
const (
	historyFolder   = "history"
	pendingSuffix   = ".pending"
	recordFile      = "save.json"
	beforeFile      = "before.env"
	afterFile       = "after.env"
	interruptedFile = "interrupted"
	clearedFile     = "last-cleared"
)

// Record describes a save without holding a secret.
type Record struct {
	Format      int               `json:"format"`
	File        string            `json:"file"`
	Time        time.Time         `json:"time"`
	Created     bool              `json:"created,omitempty"`
	InPlace     bool              `json:"inPlace,omitempty"`
	Adopted     []string          `json:"adopted,omitempty"` // by sync
	BeforeSize  int               `json:"beforeSize"`
	AfterSize   int               `json:"afterSize"`
	Differences []edit.Difference `json:"differences"`
	Joint       *edit.Joint       `json:"joint,omitempty"`
}

// Save is a record with the file before and after.
type Save struct {
	Record
	Before, After []byte
	interrupted   bool
}

func (f Folder) historyPath(names ...string) string {
	return filepath.Join(f.path, historyFolder, filepath.Join(names...))
}

// saves lists the IDs of the finished saves, newest first, and of the pending ones.
func (f Folder) saves() (finished, pending []string) {
	if f.err != nil {
		return nil, nil
	}
	entries, _ := os.ReadDir(f.historyPath())
	for _, entry := range entries {
		switch id, isPending := strings.CutSuffix(entry.Name(), pendingSuffix); {
		case number(id) == 0:
		case isPending:
			pending = append(pending, id)
		default:
			finished = append(finished, id)
		}
	}
	slices.SortFunc(finished, func(a, b string) int { return number(b) - number(a) })
	return finished, pending
}

// number is 0 for anything but an ID.
func number(id string) int {
	n, err := strconv.ParseUint(id, 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}

// lastID never goes back, so that an ID on an old page cannot come to mean another save.
func (f Folder) lastID() int {
	last := number(string(f.Read(clearedFile)))
	finished, pending := f.saves()
	for _, id := range append(finished, pending...) {
		last = max(last, number(id))
	}
	return last
}

// Begin stores a save as pending. Only the copy for a write in place is worth waiting for the disk.
func (f Folder) Begin(s Save) (id string, err error) {
	id = strconv.Itoa(f.lastID() + 1)
	s.Format, s.BeforeSize, s.AfterSize = stateFormat, len(s.Before), len(s.After)
	description, err := json.Marshal(s.Record)
	if err != nil {
		return "", err
	}
	if err := f.makeFolder(filepath.Join(historyFolder, id+pendingSuffix)); err != nil {
		return "", err
	}
	write := func(path string, content []byte) error { return os.WriteFile(path, content, 0o600) }
	if s.InPlace {
		write = atomicfile.Replace
	}
	folder := f.historyPath(id + pendingSuffix)
	for _, file := range []struct {
		name    string
		content []byte
	}{{beforeFile, s.Before}, {afterFile, s.After}, {recordFile, description}} {
		if err := write(filepath.Join(folder, file.name), file.content); err != nil {
			f.Abandon(id)
			return "", err
		}
	}
	for s.InPlace && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder) // any of them may be new
		atomicfile.SyncFolder(folder)
	}
	return id, nil
}

// Abandon drops a pending save.
func (f Folder) Abandon(id string) { _ = os.RemoveAll(f.historyPath(id + pendingSuffix)) }

// Finish enters a pending save in the history and drops the oldest, unless that is still available.
func (f Folder) Finish(id string) error {
	if err := os.Rename(f.historyPath(id+pendingSuffix), f.historyPath(id)); err != nil {
		return err
	}
	finished, _ := f.saves()
	for _, old := range finished[min(edit.KeptSaves, len(finished)):] {
		if !f.isInterrupted(old) {
			_ = os.RemoveAll(f.historyPath(old))
		}
	}
	return nil
}

// Settle decides what became of the saves that a crash left pending. The caller holds the lock.
func (f Folder) Settle(readCurrent func() (content []byte, exists bool, err error)) {
	_, pending := f.saves()
	for _, id := range pending {
		current, exists, err := readCurrent()
		if err != nil {
			return
		}
		s, err := f.readFolder(id + pendingSuffix)
		if err != nil || !exists || bytes.Equal(current, s.Before) && !s.Created {
			f.Abandon(id)
			continue
		}
		if s.InPlace && !bytes.Equal(current, s.After) && os.WriteFile(f.historyPath(id+pendingSuffix, interruptedFile), nil, 0o600) != nil {
			continue
		}
		_ = f.Finish(id)
	}
}

func (f Folder) isInterrupted(id string) bool {
	_, err := os.Lstat(f.historyPath(id, interruptedFile))
	return err == nil
}

func (f Folder) readRecord(name string) (r Record, ok bool) {
	err := json.Unmarshal(f.Read(filepath.Join(historyFolder, name, recordFile)), &r)
	return r, err == nil && r.Format == stateFormat
}

// Stored reads a finished save. It gives nil if there is no whole one with this ID.
func (f Folder) Stored(id string) *edit.StoredSave {
	if id == edit.LastSave {
		id = f.Newest()
	}
	if number(id) == 0 {
		return nil
	}
	s, err := f.readFolder(id)
	if err != nil {
		return nil
	}
	return &edit.StoredSave{ID: id, Before: s.Before, After: s.After, Adopted: s.Adopted, Interrupted: s.interrupted}
}

// readFolder checks the sizes, because a power cut can leave a copy short, and restoring that would unset keys.
func (f Folder) readFolder(name string) (Save, error) {
	r, ok := f.readRecord(name)
	if !ok {
		return Save{}, edit.ErrNoSuchVersion
	}
	before, errBefore := os.ReadFile(f.historyPath(name, beforeFile))
	after, errAfter := os.ReadFile(f.historyPath(name, afterFile))
	if errors.Join(errBefore, errAfter) != nil || len(before) != r.BeforeSize || len(after) != r.AfterSize {
		return Save{}, edit.ErrNoSuchVersion
	}
	return Save{r, before, after, f.isInterrupted(name)}, nil
}
