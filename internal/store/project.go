// Package store is the one way to read and save a project's .env, shared by the page, the API and
// the command line: lock, load, plan, write.
package store

import (
	"sync"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/history"
	"configui/internal/message"
	"configui/internal/project"
)

// Project is a template and the file made from it. It is safe for concurrent use.
type Project struct {
	*project.Files
	stateDir string

	mu         sync.Mutex // held while reading the files, so that revisions follow the order of the reads
	latest     *edit.Snapshot
	revisions  revisions
	markSecret []byte
	baseline   history.BaselineCache
	pinned     loaderChoice // from a flag, or a choice that could not be stored
}

// Open finds the template and the file to edit, and reads the template.
func Open(o project.Options) (*Project, error) {
	files, err := project.Find(o)
	if err != nil {
		return nil, err
	}
	return openFiles(files, o)
}

func openFiles(files *project.Files, o project.Options) (*Project, error) {
	p := &Project{Files: files, stateDir: o.StateDir}
	if len(o.Loaders) > 0 {
		var err error
		if p.pinned.loaders, err = envfile.Named(o.Loaders...); err != nil {
			return nil, err
		}
		p.pinned.basis = message.New("Chosen when configui was started.")
	}
	return p, nil
}

// Load reads the files again. While their bytes stay the same, all callers share one Snapshot.
func (p *Project) Load() (*edit.Snapshot, error) { return p.load(nil) }

// load need not parse a file that holds what was just saved.
func (p *Project) load(saved *edit.Snapshot) (*edit.Snapshot, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	st := p.state()
	sources, err := p.Read()
	if err != nil {
		return nil, err
	}
	p.addLoaders(&sources, st)
	sources.Baseline = p.baseline.Read(st)
	if p.latest != nil && p.latest.Equal(&sources) {
		return p.latest, nil
	}
	s, err := edit.Reopen(sources, saved)
	if err != nil {
		return nil, p.undecodable(err)
	}
	s.Revision = p.revisions.advance(p.latest, s)
	p.latest = s
	return s, nil
}

// undecodable points to the copy where a write in place was cut short, since a power cut can leave NUL bytes.
func (p *Project) undecodable(err error) error {
	if path := p.state().InterruptedCopy(); path != "" {
		return message.New("Cannot read {0}, because a write was cut short. To go back to the file as it was, copy {1} over it.", p.EnvName(), path)
	}
	return p.CannotRead(p.EnvPath, err)
}
