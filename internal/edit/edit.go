// Package edit works out what an edit does to a project's settings: a snapshot, an edit and facts go
// in, and changes and objections come out. It does no I/O, so every interface shares it.
package edit

import (
	"fmt"
	"slices"

	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/setup"
)

// Change sets or unsets one key.
type Change struct {
	Key, Value   string
	Unset        bool
	Expand       bool    // Value holds ${REFERENCES}
	KeepPassword bool    // Value is a URL: put the stored password back in, if its login is still there
	Password     *string // Value is a URL: put this password in ("" for none)
	Generated    bool    // Value is a secret that configui made earlier, for a page to show
	Generate     bool    // make up a value in place of Value
	Hash         bool    // Value is a password, and its hash is stored

	earlier  *envfile.Entry // the line that an undo or a restore brings back
	resolved *string        // what an imported expression gave in its own file
}

// Edit is all that one save does. Where its parts name the same key, Changes win.
type Edit struct {
	Changes  []Change
	Force    []string // keys whose failed guesses are overruled and whose confirmations are given
	ForceAll bool
	Revision string // the Snapshot that the edit was made from; "" skips the test for conflicts
	Seen     Seen   // what a page has in place of a Revision

	Repairs                    []string           // of Problem.RepairID
	Sync                       bool               // add the template's new keys, and acknowledge the rest of its news
	TakeDefaults, KeepDefaults []string           // keys whose changed default is taken, or declined
	Undo, Restore              string             // a Version's ID, or LastSave
	Import                     []byte             // a .env file; nil for none
	Readings                   map[string]Reading // the answers to its Doubts, by key

	// Any first file gets its secrets made up, and so do the keys that a sync adds.
	Init        bool              // create the file, and object if it exists
	Setup       bool              // a deliberate first run, which also replaces published values that may be in force
	KeepInForce bool              // it keeps those after all
	KeepSamples bool              // nothing is made up unless a Change asks
	URL         string            // the app's address
	Only        bool              // linked and derived values do not follow
	Made        map[string]string // an earlier Review's, to be used again

	Joint    *Joint      // for the history
	Together []string    // the absolute paths of the files that are edited with this one
	others   *otherFiles // set by PlanTogether
}

// DifferenceKind says what happens to a key.
type DifferenceKind uint8

// The kinds of difference.
const (
	Added DifferenceKind = iota
	Changed
	Removed
	Repaired // a line is written otherwise; the Note says how
)

var differenceNames = []string{Added: "added", Changed: "changed", Removed: "removed", Repaired: "repaired"}

func (k DifferenceKind) String() string { return differenceNames[k] }

// MarshalText names the kind in JSON.
func (k DifferenceKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is the reverse of MarshalText.
func (k *DifferenceKind) UnmarshalText(name []byte) error {
	i := slices.Index(differenceNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown kind of difference %q", name)
	}
	*k = DifferenceKind(i)
	return nil
}

// Difference is one row of a diff. Before and After are masked.
type Difference struct {
	Key    string         `json:"key"` // "" where a repair is not about a key
	Kind   DifferenceKind `json:"kind"`
	Before string         `json:"before"`
	After  string         `json:"after"`
	Note   message.Text   `json:"note,omitzero"`
	// Through is the key whose change reaches this one by a reference. Its own line stays.
	Through string `json:"through,omitempty"`

	Cause   setup.Cause `json:"cause,omitempty"`
	Follows string      `json:"follows,omitempty"` // the key that this one has to agree with
}

// ObjectionKind says what it takes to get past an objection.
type ObjectionKind uint8

// The kinds of objection.
const (
	Refused     ObjectionKind = iota // another value
	Guessed                          // Force
	Unconfirmed                      // Force
	Conflict                         // a fresh Revision
	Undecided                        // one of Edit.Readings
)

// Objection is a reason not to save.
type Objection struct {
	Key     string // "" where the whole edit is meant
	Kind    ObjectionKind
	Message message.Text
	// PastLimit marks the refusal of an edit that would make the file too large to read.
	PastLimit bool
}

// Skipped is a key that an import, undo or restore leaves out. It does not stop the save.
type Skipped struct {
	Key     string
	Refused bool // its value is not allowed, as opposed to not needed
	Message message.Text
}

// Review is what an edit would do, or did.
type Review struct {
	Differences []Difference // all that was asked for, also if it is objected to
	Objections  []Objection  // any of them stops the save
	Skipped     []Skipped
	Before      *Snapshot
	After       *Snapshot // the project as it would be, as far as the edit can be applied
	Revision    string    // the current one before a save, the new one after it
	Saved       *Receipt  // set by a save that went through

	Imported []Change // what Edit.Import asks for and may have, secrets included
	Doubts   []Doubt

	ChangesFile   bool
	ChangesOthers bool           // other env files change in the same save
	Adopted       []string       // the keys that a sync adds
	NewSecrets    []string       // the keys that get a secret, for ConsiderGit
	Notes         []message.Text // for the Receipt

	Made    map[string]string // the secrets that were made up or derived, by key
	InForce []string          // the keys whose published value is replaced, though the app may be running on it
	Advice  []message.Text    // what to do if it is, which samples had to stay, and which changes the app will not get

	plan *plan
}

// Receipt tells how a save went.
type Receipt struct {
	HistoryID string // "" if nothing changed, or if Notes says that no history could be kept
	Written   bool   // false if the file already was as asked
	Created   bool
	Notes     []message.Text
}
