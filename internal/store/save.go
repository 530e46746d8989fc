package store

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/message"
)

const (
	lockWait = 30 * time.Second
	// mostAttempts bounds how often a save starts again because a program that takes no lock wrote the file.
	mostAttempts = 5
)

// Save carries out an edit, all of it or none. Objections are not an error: they leave Saved nil.
// An empty Edit creates a missing file.
func (p *Project) Save(e edit.Edit) (*edit.Review, error) { return p.save(e, p.Review, true) }

// SaveLast is Save for a program that ends afterwards. It does not read the files again, so the review has
// no new revision, and its After has the evidence and the baseline from before the save.
func (p *Project) SaveLast(e edit.Edit) (*edit.Review, error) { return p.save(e, p.Review, false) }

func (p *Project) save(e edit.Edit, plan func(edit.Edit) (*edit.Review, error), readAgain bool) (*edit.Review, error) {
	if p.DownloadOnly {
		return nil, errDownloadOnly()
	}
	path, unlock, err := p.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := p.RefuseOwnSources(); err != nil {
		return nil, err
	}
	st := p.state()
	settle(st, path)
	for range mostAttempts {
		review, err := plan(e)
		if err != nil || len(review.Objections) > 0 {
			return review, err
		}
		w := &writing{Review: review, project: p, edit: e, path: path, state: st}
		if err := w.run(); errors.Is(err, errOvertaken) {
			continue
		} else if err != nil {
			return nil, p.cannotWrite(err)
		}
		review.Saved = &w.receipt
		if w.receipt.Created && len(review.NewSecrets) > 0 && p.IsUnignored() {
			w.note(message.New("Git does not ignore {0}, so `git add .` would take its secrets. Add it to .gitignore.", p.EnvName()))
		}
		if !w.receipt.Written {
			review.After = review.Before
		} else if readAgain {
			if saved, err := p.load(review.After); err == nil {
				review.After, review.Revision = saved, saved.Revision
			}
		}
		return review, nil
	}
	return nil, message.New("Another program keeps writing {0}, so nothing was saved. Try again when it has finished.", p.EnvName())
}

// lock gives the path with its links resolved, and holds off other writers of that file.
func (p *Project) lock() (path string, unlock func(), err error) {
	if path, err = atomicfile.Resolve(p.EnvPath); err == nil {
		unlock, err = atomicfile.Lock(path, lockWait)
	}
	if err != nil {
		return "", nil, p.cannotWrite(err)
	}
	return path, unlock, nil
}

func errDownloadOnly() message.Text {
	return message.New("This page saves nothing on the server. Download the file instead.")
}

func (p *Project) cannotWrite(err error) message.Text {
	name := p.EnvName()
	switch {
	case errors.Is(err, atomicfile.ErrReadOnlyFile):
		return message.New("{0} is read-only, or belongs to another user. Make it writable with `chmod u+w {0}`, run configui as its owner, or download the result instead.", name)
	case errors.Is(err, atomicfile.ErrReadOnlyFolder):
		return message.New("{0} cannot be created, because its folder is read-only or belongs to another user. Make the folder writable, or download the result instead.", name)
	case errors.Is(err, atomicfile.ErrReadOnlyMount):
		return message.New("{0} is on a read-only file system or mount. Mount it writable, or download the result instead.", name)
	case errors.Is(err, atomicfile.ErrTorn):
		return message.New("Writing {0} failed halfway. {1} The file as it was is in the history, and can be restored.", name, atomicfile.Cause(err))
	case errors.Is(err, context.DeadlineExceeded):
		return message.New("Another program has kept the folder of {0} locked for {1} seconds, so nothing was saved. Try again when it has finished.", name, lockWait.Seconds())
	case errors.Is(err, fs.ErrNotExist):
		return message.New("The folder for {0} does not exist. Create it, or name another file with --env FILE.", name)
	}
	return message.New("Cannot write {0}, so nothing was changed. {1}", name, atomicfile.Cause(err))
}
