package store

import (
	"errors"
	"io/fs"
	"os"

	"configui/internal/edit"
	"configui/internal/history"
	"configui/internal/project"
)

// History lists the last saves, newest first.
func (p *Project) History() ([]edit.Version, error) {
	s, err := p.Load()
	if err != nil {
		return nil, err
	}
	versions := p.settledState().Versions()
	for _, version := range versions {
		s.MaskAgain(version)
	}
	return versions, nil
}

// ClearHistory deletes every stored version. Remembered choices stay.
func (p *Project) ClearHistory() error {
	st := p.state()
	if st.Newest() == "" && !st.HasPending() {
		return nil
	}
	_, unlock, err := p.lock()
	if err != nil {
		return err
	}
	defer unlock()
	return st.Clear()
}

func (p *Project) state() history.Folder {
	if p.DownloadOnly {
		return history.None(errDownloadOnly())
	}
	return history.For(p.EnvPath, p.stateDir)
}

// settledState is the state once any save that a crash left pending is dealt with. It needs the
// lock only if there is one, to tell it from a save that is under way.
func (p *Project) settledState() history.Folder {
	st := p.state()
	if st.HasPending() {
		if path, unlock, err := p.lock(); err == nil {
			settle(st, path)
			unlock()
		}
	}
	return st
}

func settle(st history.Folder, path string) {
	st.Settle(func() ([]byte, bool, error) { return project.ReadOptional(path) })
}

// Interrupted gives the ID of the copy that is available after a write in place was cut short, or "".
// Restoring that version brings the whole file back.
func (p *Project) Interrupted() string { return p.settledState().Interrupted() }

// DismissInterrupted withdraws the offer. The copy stays in the history like any other version.
func (p *Project) DismissInterrupted() error { return p.settledState().DismissInterrupted() }

// LastCopy gives the ID that restores a file which has gone since its last save, or "".
func (p *Project) LastCopy() string {
	if _, err := os.Stat(p.EnvPath); !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	if id := p.state().Newest(); id != "" {
		return edit.AfterPrefix + id
	}
	return ""
}
