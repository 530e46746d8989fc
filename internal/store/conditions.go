package store

import (
	"configui/internal/atomicfile"
	"configui/internal/edit"
)

// Conditions looks at the file's surroundings. It may run git.
func (p *Project) Conditions() edit.Conditions {
	if p.DownloadOnly {
		return edit.Conditions{}
	}
	c := edit.Conditions{Interrupted: p.Interrupted(), LastCopy: p.LastCopy()}
	path, err := atomicfile.Resolve(p.EnvPath)
	if err == nil {
		err = atomicfile.Writable(path)
	}
	if err != nil {
		c.ReadOnly = p.cannotWrite(err)
	}
	status := p.Tracking()
	c.Tracked, c.Unignored = status == edit.Tracked, status == edit.Untracked && p.IsUnignored()
	return c
}

// Ignore adds the file to the .gitignore beside it, unless git ignores it already.
func (p *Project) Ignore() error {
	if p.DownloadOnly {
		return errDownloadOnly()
	}
	path, unlock, err := p.lock()
	if err != nil {
		return err
	}
	defer unlock()
	return p.AddToGitignore(path)
}
