package history

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"configui/internal/atomicfile"
	"configui/internal/message"
)

// Kept is the history of one file.
type Kept struct {
	Folder
	File  string // its path at the last save; "" if no record can be read
	Saves int
}

// IsLeftBehind reports whether the file has moved or gone.
func (k Kept) IsLeftBehind() bool {
	_, err := os.Stat(k.File)
	return errors.Is(err, fs.ErrNotExist)
}

// All lists every history in the user's state folder, by path. stateDir stands in for that folder, unless it is "".
func All(stateDir string) ([]Kept, error) {
	root, _, err := stateRoot(stateDir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, message.New("Cannot read {0}. {1}", root, atomicfile.Cause(err))
	}
	var all []Kept
	for _, entry := range entries {
		f := Folder{path: filepath.Join(root, entry.Name())}
		if finished, pending := f.saves(); len(finished)+len(pending) > 0 {
			last, _ := f.readRecord(f.Newest())
			all = append(all, Kept{f, last.File, len(finished) + len(pending)})
		}
	}
	slices.SortFunc(all, func(a, b Kept) int { return cmp.Compare(a.File, b.File) })
	return all, nil
}
