package store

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
	keptSaves       = 50
)

// record describes a save without holding a secret.
type record struct {
	Format      int          `json:"format"`
	File        string       `json:"file"`
	Time        time.Time    `json:"time"`
	Created     bool         `json:"created,omitempty"`
	InPlace     bool         `json:"inPlace,omitempty"`
	Adopted     []string     `json:"adopted,omitempty"` // by sync
	BeforeSize  int          `json:"beforeSize"`
	AfterSize   int          `json:"afterSize"`
	Differences []Difference `json:"differences"`
}

type storedSave struct {
	record
	before, after []byte
	interrupted   bool
}

func (st state) historyPath(names ...string) string {
	return filepath.Join(st.folder, historyFolder, filepath.Join(names...))
}

// saves lists the IDs of the finished saves, newest first, and of the pending ones.
func (st state) saves() (finished, pending []string) {
	if st.err != nil {
		return nil, nil
	}
	entries, _ := os.ReadDir(st.historyPath())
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
func (st state) lastID() int {
	last := number(string(st.read(clearedFile)))
	finished, pending := st.saves()
	for _, id := range append(finished, pending...) {
		last = max(last, number(id))
	}
	return last
}

// begin stores a save as pending. Only the copy for a write in place is worth waiting for the disk.
func (st state) begin(s storedSave) (id string, err error) {
	id = strconv.Itoa(st.lastID() + 1)
	s.Format, s.BeforeSize, s.AfterSize = stateFormat, len(s.before), len(s.after)
	description, err := json.Marshal(s.record)
	if err != nil {
		return "", err
	}
	if err := st.makeFolder(filepath.Join(historyFolder, id+pendingSuffix)); err != nil {
		return "", err
	}
	write := func(path string, content []byte) error { return os.WriteFile(path, content, 0o600) }
	if s.InPlace {
		write = atomicfile.Replace
	}
	folder := st.historyPath(id + pendingSuffix)
	for _, file := range []struct {
		name    string
		content []byte
	}{{beforeFile, s.before}, {afterFile, s.after}, {recordFile, description}} {
		if err := write(filepath.Join(folder, file.name), file.content); err != nil {
			st.abandon(id)
			return "", err
		}
	}
	for s.InPlace && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder) // any of them may be new
		atomicfile.SyncFolder(folder)
	}
	return id, nil
}

func (st state) abandon(id string) { _ = os.RemoveAll(st.historyPath(id + pendingSuffix)) }

// finish enters a pending save in the history and drops the oldest, unless that is still on offer.
func (st state) finish(id string) error {
	if err := os.Rename(st.historyPath(id+pendingSuffix), st.historyPath(id)); err != nil {
		return err
	}
	finished, _ := st.saves()
	for _, old := range finished[min(keptSaves, len(finished)):] {
		if !st.isInterrupted(old) {
			_ = os.RemoveAll(st.historyPath(old))
		}
	}
	return nil
}

// settle decides what became of the saves that a crash left pending. The caller holds the lock.
func (st state) settle(path string) {
	_, pending := st.saves()
	for _, id := range pending {
		current, exists, err := readOptional(path)
		if err != nil {
			return
		}
		s, err := st.readFolder(id + pendingSuffix)
		if err != nil || !exists || bytes.Equal(current, s.before) && !s.Created {
			st.abandon(id)
			continue
		}
		if s.InPlace && !bytes.Equal(current, s.after) && os.WriteFile(st.historyPath(id+pendingSuffix, interruptedFile), nil, 0o600) != nil {
			continue
		}
		_ = st.finish(id)
	}
}

func (st state) isInterrupted(id string) bool {
	return firstPresent(st.historyPath(id), interruptedFile) != ""
}

func (st state) readRecord(name string) (r record, ok bool) {
	err := json.Unmarshal(st.read(filepath.Join(historyFolder, name, recordFile)), &r)
	return r, err == nil && r.Format == stateFormat
}

func (st state) readSave(id string) (storedSave, error) {
	if number(id) == 0 {
		return storedSave{}, ErrNoSuchVersion
	}
	return st.readFolder(id)
}

// readFolder checks the sizes, because a power cut can leave a copy short, and restoring that would unset keys.
func (st state) readFolder(name string) (storedSave, error) {
	r, ok := st.readRecord(name)
	if !ok {
		return storedSave{}, ErrNoSuchVersion
	}
	before, errBefore := os.ReadFile(st.historyPath(name, beforeFile))
	after, errAfter := os.ReadFile(st.historyPath(name, afterFile))
	if errors.Join(errBefore, errAfter) != nil || len(before) != r.BeforeSize || len(after) != r.AfterSize {
		return storedSave{}, ErrNoSuchVersion
	}
	return storedSave{r, before, after, st.isInterrupted(name)}, nil
}
