package store

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"configui/internal/atomicfile"
	"configui/internal/message"
)

const (
	lockWait = 30 * time.Second
	// mostAttempts bounds how often a save starts again because a program that takes no lock wrote the file.
	mostAttempts = 5
)

// Save carries out an edit, all of it or none. Objections are not an error: they leave Saved nil.
// An empty Edit creates a missing file.
func (p *Project) Save(e Edit) (*Review, error) {
	return p.save(func(pl *plan) error {
		pl.edit = e
		return pl.make()
	})
}

func (p *Project) save(makePlan func(*plan) error) (*Review, error) {
	if p.DownloadOnly {
		return nil, errDownloadOnly()
	}
	path, unlock, err := p.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := p.refuseOwnSources(); err != nil {
		return nil, err
	}
	st := p.state()
	st.settle(path)
	for range mostAttempts {
		before, err := p.Load()
		if err != nil {
			return nil, err
		}
		pl := &plan{before: before, askGit: true}
		if err := makePlan(pl); err != nil {
			return nil, err
		}
		review := pl.review()
		if len(review.Objections) > 0 {
			return review, nil
		}
		w := &writing{plan: pl, path: path, state: st, listed: review.Differences}
		if err := w.run(); errors.Is(err, errOvertaken) {
			continue
		} else if err != nil {
			return nil, p.cannotWrite(err)
		}
		review.Saved = &w.receipt
		if !w.receipt.Written {
			review.After = before
		} else if saved, err := p.load(pl.after); err == nil {
			review.After, review.Revision = saved, saved.Revision
		}
		return review, nil
	}
	return nil, message.New("Another program keeps writing {0}, so nothing was saved. Try again when it has finished.", p.envName())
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
	name := p.envName()
	switch {
	case errors.Is(err, atomicfile.ErrReadOnlyFile):
		return message.New("{0} is read-only, or belongs to another user. Make it writable with `chmod u+w {0}`, run configui as its owner, or download the result instead.", name)
	case errors.Is(err, atomicfile.ErrReadOnlyFolder):
		return message.New("{0} cannot be created, because its folder is read-only or belongs to another user. Make the folder writable, or download the result instead.", name)
	case errors.Is(err, atomicfile.ErrReadOnlyMount):
		return message.New("{0} is on a read-only file system or mount. Mount it writable, or download the result instead.", name)
	case errors.Is(err, atomicfile.ErrTorn):
		return message.New("Writing {0} failed halfway. {1} The file as it was is in the history, and can be restored.", name, cause(err))
	case errors.Is(err, context.DeadlineExceeded):
		return message.New("Another program has kept the folder of {0} locked for {1} seconds, so nothing was saved. Try again when it has finished.", name, lockWait.Seconds())
	case errors.Is(err, fs.ErrNotExist):
		return message.New("The folder for {0} does not exist. Create it, or name another file with --env FILE.", name)
	}
	return message.New("Cannot write {0}, so nothing was changed. {1}", name, cause(err))
}
