package history

import (
	"os"
	"strconv"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/message"
)

// Versions lists the last saves, newest first.
func (f Folder) Versions() []edit.Version {
	finished, _ := f.saves()
	versions := make([]edit.Version, 0, len(finished))
	for _, id := range finished {
		if r, ok := f.readRecord(id); ok {
			versions = append(versions, edit.Version{ID: id, Time: r.Time.Local(), Created: r.Created, Differences: r.Differences, Joint: r.Joint})
		}
	}
	return versions
}

// Newest gives the ID of the last finished save, or "".
func (f Folder) Newest() string {
	if finished, _ := f.saves(); len(finished) > 0 {
		return finished[0]
	}
	return ""
}

// HasPending reports whether a save is under way, or was when its process died.
func (f Folder) HasPending() bool {
	_, pending := f.saves()
	return len(pending) > 0
}

// Clear deletes every stored version. Remembered choices stay.
func (f Folder) Clear() error {
	// A full disk must not stand in the way of deleting secrets, so the number is kept only if it can be.
	_ = f.Write(clearedFile, []byte(strconv.Itoa(f.lastID())))
	if err := os.RemoveAll(f.historyPath()); err != nil {
		return message.New("Cannot delete {0}. {1}", f.historyPath(), atomicfile.Cause(err))
	}
	return nil
}

// Interrupted gives the ID of the copy from before a write that was cut short, or "".
func (f Folder) Interrupted() string {
	finished, _ := f.saves()
	for _, id := range finished {
		if f.isInterrupted(id) {
			return id
		}
	}
	return ""
}

// InterruptedCopy gives the path of that copy, or of one not yet settled, without taking the lock.
func (f Folder) InterruptedCopy() string {
	_, pending := f.saves()
	for _, id := range pending {
		if r, ok := f.readRecord(id + pendingSuffix); ok && r.InPlace {
			return f.historyPath(id+pendingSuffix, beforeFile)
		}
	}
	if id := f.Interrupted(); id != "" {
		return f.historyPath(id, beforeFile)
	}
	return ""
}

// DismissInterrupted makes that copy a version like any other.
func (f Folder) DismissInterrupted() error {
	for id := f.Interrupted(); id != ""; id = f.Interrupted() {
		if err := os.Remove(f.historyPath(id, interruptedFile)); err != nil {
			return message.New("Cannot delete {0}. {1}", f.historyPath(id, interruptedFile), atomicfile.Cause(err))
		}
	}
	return nil
}
