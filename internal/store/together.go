package store

import (
	"bytes"
	"errors"
	"os"
	"slices"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/project"
)

// Batch is an edit across several of a workspace's files.
type Batch struct {
	Projects []*Project
	Files    []edit.FileEdit // in the same order
}

// Add gives a file its share of the edit. An empty one only lets it follow the others.
func (b *Batch) Add(m *Member, e edit.Edit) {
	b.Projects, b.Files = append(b.Projects, m.Project), append(b.Files, edit.FileEdit{Name: m.Name, Edit: e})
}

// Review works out what Save would do to each file, and writes nothing.
func (b *Batch) Review() error {
	var paths []string
	for _, p := range b.Projects {
		paths = append(paths, p.EnvPath)
	}
	for i := range b.Files {
		b.Files[i].Edit.Together = paths
	}
	return edit.PlanTogether(b.Files, func(i int, e edit.Edit) (*edit.Review, error) { return b.Projects[i].Review(e) })
}

// IsObjectedTo reports whether any file's review stops the whole edit.
func (b *Batch) IsObjectedTo() bool {
	return slices.ContainsFunc(b.Files, func(f edit.FileEdit) bool { return len(f.Review.Objections) > 0 })
}

// Save writes all the files or none. Objections are not an error: they stand in the reviews.
func (b *Batch) Save() error {
	if err := b.Review(); err != nil || b.IsObjectedTo() {
		return err
	}
	joint := b.joint()
	for i := range b.Files {
		f := &b.Files[i]
		f.Edit.Joint = joint
		review, err := b.Projects[i].Save(f.Edit)
		if err == nil {
			f.Review = review
		}
		if err != nil || review.Saved == nil {
			return errors.Join(err, b.putBack(i))
		}
	}
	return nil
}

func (b *Batch) putBack(count int) error {
	var failures []error
	for i, f := range b.Files[:count] {
		if err := b.Projects[i].putBack(f.Review); err != nil {
			failures = append(failures, message.New("{0} was saved already, and could not be put back. {1} `configui undo` in its folder does that.", f.Name, atomicfile.Cause(err)))
		}
		f.Review.Saved = nil
	}
	return errors.Join(failures...)
}

// putBack reverses a save as if it had never been, unless the file has changed again.
func (p *Project) putBack(saved *edit.Review) error {
	if !saved.Saved.Written {
		return nil
	}
	path, unlock, err := p.lock()
	if err != nil {
		return err
	}
	defer unlock()
	current, _, err := project.ReadOptional(path)
	switch {
	case err != nil:
	case !bytes.Equal(current, saved.After.Raw):
		err = message.New("It has changed since.")
	case saved.Saved.Created:
		err = os.Remove(path)
	default:
		if err = atomicfile.Replace(path, saved.Before.Raw); errors.Is(err, atomicfile.ErrInPlaceOnly) {
			err = atomicfile.Overwrite(path, current, saved.Before.Raw)
		}
	}
	if err == nil && saved.Saved.HistoryID != "" {
		p.state().Forget(saved.Saved.HistoryID)
	}
	return err
}
