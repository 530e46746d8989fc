package store

import (
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/secret"
)

// Linked is one of a workspace's files, whose secrets the others follow. Its reviews list their
// changes and objections too, with the file's name before each key.
type Linked struct {
	*Project
	Members []*Member
}

// Review works out what Save would do to all the files, and writes nothing.
func (l Linked) Review(e edit.Edit) (*edit.Review, error) {
	batch, err := l.batchFor(e)
	if err != nil {
		return nil, err
	}
	if len(batch.Files) == 1 {
		return l.Project.Review(e)
	}
	return merged(batch, e.Force), nil
}

// Save writes this file and those that follow it, or none.
func (l Linked) Save(e edit.Edit) (*edit.Review, error) {
	batch, err := l.batchFor(e)
	if err != nil {
		return nil, err
	}
	if len(batch.Files) == 1 {
		return l.Project.Save(e)
	}
	if review := merged(batch, e.Force); len(review.Objections) > 0 {
		return review, nil
	}
	if err := batch.Save(); err != nil {
		return nil, err
	}
	return merged(batch, e.Force), nil
}

// batchFor has this file first, and then the others that would change.
func (l Linked) batchFor(e edit.Edit) (*Batch, error) {
	var all Batch
	all.Add(memberOf(l.Project), e)
	if len(l.Members) < 2 || e.Only {
		return &all, nil
	}
	var joint *edit.Joint
	if reversed := l.reversedBy(e); e.Undo != "" && len(reversed) > 0 {
		joint = reversed[0].Joint
	}
	isSecret := func(d edit.Difference) bool { return strings.Contains(d.Before+d.After, secret.Mask) }
	if own, err := l.Try(e); err != nil || joint == nil && !slices.ContainsFunc(own.Differences, isSecret) {
		return &all, err
	}
	for _, m := range l.Members {
		if m.Project == l.Project {
			continue
		}
		if s, err := m.Load(); err == nil && s.Exists {
			all.Add(m, edit.Edit{Force: forcedIn(m.Name, e.Force), Undo: m.Project.idOfShare(joint)})
		}
	}
	if err := all.Review(); err != nil {
		return nil, err
	}
	var batch Batch
	follows := func(d edit.Difference) bool { return d.Kind != edit.Repaired }
	for i, f := range all.Files {
		if i == 0 || slices.ContainsFunc(f.Review.Differences, follows) {
			batch.Projects, batch.Files = append(batch.Projects, all.Projects[i]), append(batch.Files, f)
		}
	}
	if e.StoredID() != "" { // only now is it known which files stay as they are
		return &batch, batch.Review()
	}
	return &batch, nil
}

// idOfShare gives the ID of this file's save within an edit across files, or "".
func (p *Project) idOfShare(joint *edit.Joint) string {
	if joint == nil {
		return ""
	}
	versions := p.state().Versions()
	if at := shareOf(joint, versions); at >= 0 {
		return versions[at].ID
	}
	return ""
}

func keyIn(file, key string) string { return file + ": " + key }

func forcedIn(file string, force []string) []string {
	var keys []string
	for _, name := range force {
		if key, isOurs := strings.CutPrefix(name, keyIn(file, "")); isOurs {
			keys = append(keys, key)
		}
	}
	return keys
}

// merged asks before it changes a file that the person did not open.
func merged(batch *Batch, force []string) *edit.Review {
	review := *batch.Files[0].Review
	review.ChangesOthers = true
	review.Differences, review.Objections = slices.Clone(review.Differences), slices.Clone(review.Objections)
	for _, f := range batch.Files[1:] {
		why := message.New("This file holds the same secret, so it is changed too.")
		if f.Edit.Undo != "" {
			why = message.New("That save changed this file too, so it is reversed here as well.")
		}
		if !slices.Contains(force, f.Name) {
			review.Objections = append(review.Objections, edit.Objection{Key: f.Name, Kind: edit.Unconfirmed, Message: why})
		}
		for _, d := range f.Review.Differences {
			d.Key = keyIn(f.Name, d.Key)
			review.Differences = append(review.Differences, d)
		}
		for _, objection := range f.Review.Objections {
			objection.Key = keyIn(f.Name, objection.Key)
			review.Objections = append(review.Objections, objection)
		}
		for _, skipped := range f.Review.Skipped {
			skipped.Key = keyIn(f.Name, skipped.Key)
			review.Skipped = append(slices.Clip(review.Skipped), skipped)
		}
		if review.Saved != nil {
			review.Saved.Notes = append(review.Saved.Notes, message.New("{0} was changed too.", f.Name))
		}
	}
	return &review
}
