// Package atomicfile replaces one file durably: after a crash it has its old content or its new.
//
// A writer calls Resolve, Lock, Stage and Commit. Where the last two report ErrInPlaceOnly, it puts
// a copy in a safe place and calls Overwrite.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"configui/internal/ahead"
)

// ErrInPlaceOnly means that a rename cannot work, as for a single-file mount or in a read-only
// folder, or that it would part hard links, change the owner or lose the access list. Nothing was changed.
var ErrInPlaceOnly = errors.New("the file cannot be replaced by a rename")

const (
	stagedInfix  = ".configui-"
	stagedSuffix = ".tmp"
)

// Staged is new content, beside the file that it is to replace.
type Staged struct {
	path, sibling string
	synced        func() error
}

// Stage writes data to a sibling of the resolved path, with the mode, owner and access list of the
// file there. A new file is private (0600) and, made by root, gets the folder's owner.
// It does not wait for the disk, so that the caller can do other work meanwhile.
func Stage(path string, data []byte) (*Staged, error) {
	old, err := os.Stat(path)
	exists := err == nil
	if !exists && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if exists && hasOtherLinks(path, old) {
		return nil, ErrInPlaceOnly
	}
	file, err := createPrivate(path + stagedInfix + rand.Text()[:10] + stagedSuffix)
	if err != nil {
		if exists && isReadOnly(err) {
			return nil, ErrInPlaceOnly
		}
		return nil, err
	}
	staged := &Staged{path: path, sibling: file.Name()}
	// Who may read it is settled before it holds a secret.
	if exists {
		err = copyAccess(file, path, old)
	} else {
		giveToFolderOwner(file)
	}
	if err == nil {
		_, err = file.Write(data)
	}
	staged.synced = ahead.StartFirst(func() error { return finish(file, err) })
	if err != nil {
		staged.Discard()
		return nil, err
	}
	return staged, nil
}

// Synced waits until the staged content is on the disk.
func (s *Staged) Synced() error { return s.synced() }

// Commit puts the staged content in the file's place. After an error the file is as it was.
func (s *Staged) Commit() error {
	if err := s.Synced(); err != nil {
		s.Discard()
		return err
	}
	if err := os.Rename(s.sibling, s.path); err != nil {
		s.Discard()
		if isPinned(err) {
			return fmt.Errorf("%w: %w", ErrInPlaceOnly, err)
		}
		return err
	}
	SyncFolder(filepath.Dir(s.path))
	return nil
}

// Discard removes the staged content.
func (s *Staged) Discard() {
	_ = s.Synced() // Windows does not remove an open file
	_ = os.Remove(s.sibling)
}

// Replace stages and commits in one step.
func Replace(path string, data []byte) error {
	staged, err := Stage(path, data)
	if err != nil {
		return err
	}
	return staged.Commit()
}

// SyncFolder makes the names in a folder durable. It reports nothing, because the change has
// already happened by then, and Windows and some network file systems cannot sync a folder at all.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = finish(folder, nil)
	}
}

// finish syncs a file unless writing it failed, closes it, and returns the first error.
func finish(file *os.File, err error) error {
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// sweep removes what killed writers staged for the path. Only the lock's holder may call it.
func sweep(path string) {
	folder, prefix := filepath.Dir(path), filepath.Base(path)+stagedInfix
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && strings.HasSuffix(name, stagedSuffix) {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}
