package edit

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"configui/internal/envfile"
	"configui/internal/message"
)

// KeptSaves is how many saves the history holds.
const KeptSaves = 50

// AfterPrefix before an ID names the file as that save left it, and not as it found it.
const AfterPrefix = "after-"

// LastSave is the ID of whichever save was the last.
const LastSave = "last"

// ErrNoSuchVersion is the error for an ID that is not in the history.
var ErrNoSuchVersion error = &noSuchVersion{}

// noSuchVersion exists because a message.Text cannot be compared, as errors.Is needs.
type noSuchVersion struct{ _ byte }

func (e *noSuchVersion) Error() string { return e.Unwrap().Error() }

func (*noSuchVersion) Unwrap() error {
	return message.New("That version is not in the history, which keeps the last {0} saves.", KeptSaves)
}

// Version is one save. Edit.Undo reverses its keys, and Edit.Restore returns to the file before it.
type Version struct {
	ID          string
	Time        time.Time
	Created     bool // it made the file; Differences are from the template's values
	Differences []Difference
	Joint       *Joint // nil unless it was part of an edit across files
}

// IndexOfVersion finds an ID, which may be LastSave, in a list that has the newest first. It gives -1 if there is none.
func IndexOfVersion(versions []Version, id string) int {
	return slices.IndexFunc(versions, func(v Version) bool { return v.ID == id || id == LastSave })
}

// Joint ties together the saves of one edit across a project's files.
type Joint struct {
	ID    string      `json:"id"`
	Files []JointFile `json:"files"`
}

// JointFile is one of them, by absolute paths.
type JointFile struct {
	Template string `json:"template"`
	Env      string `json:"env"`
}

// StoredSave is what an undo or a restore needs of a save.
type StoredSave struct {
	ID            string
	Before, After []byte
	Adopted       []string // by a sync
	Interrupted   bool     // the write was cut short
}

// StoredID is the save that an edit goes back on, or "".
func (e Edit) StoredID() string { return strings.TrimPrefix(cmp.Or(e.Undo, e.Restore), AfterPrefix) }

// MaskAgain masks a stored version by today's rules, since a key may have become a secret after it was stored.
func (s *Snapshot) MaskAgain(v Version) {
	for i := range v.Differences {
		d := &v.Differences[i]
		if d.Kind == Repaired {
			shown := s.showRewrite(d.Key, envfile.Rewrite{Before: d.Before, After: d.After})
			d.Before, d.After = shown.Before, shown.After
		} else {
			d.Before, d.After = s.conceal(d.Key, d.Before), s.conceal(d.Key, d.After)
		}
	}
}

// ShortDifferences is Differences with long values cut, as the history stores them.
func (r *Review) ShortDifferences() []Difference {
	short := make([]Difference, len(r.Differences))
	for i, d := range r.Differences {
		d.Before, d.After = clip(d.Before), clip(d.After)
		short[i] = d
	}
	return short
}

// Conditions are what the page tells about the file before anybody edits it.
type Conditions struct {
	ReadOnly    message.Text // why a save would fail; zero if it would not
	Tracked     bool         // by git
	Unignored   bool         // not tracked, but `git add .` would take it
	Interrupted string       // the ID of the copy available after a write that was cut short
	LastCopy    string       // the ID of the copy available once the file has gone
}
