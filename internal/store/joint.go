package store

import (
	"crypto/rand"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/project"
)

// joint names the files that a reviewed batch changes.
func (b *Batch) joint() *edit.Joint {
	joint := &edit.Joint{ID: rand.Text()}
	for i, p := range b.Projects {
		if b.Files[i].Review.ChangesFile {
			joint.Files = append(joint.Files, edit.JointFile{Template: p.TemplatePath, Env: p.EnvPath})
		}
	}
	return joint
}

// LastJoint gives the edit across files that the workspace saw last. It is nil if there has been another save since.
func (w *Workspace) LastJoint() *edit.Joint {
	var last edit.Version
	for _, m := range w.Members {
		if m.Project == nil {
			continue
		}
		if versions := m.Project.settledState().Versions(); len(versions) > 0 && versions[0].Time.After(last.Time) {
			last = versions[0]
		}
	}
	return last.Joint
}

// UndoJoint is the batch that reverses each file's share of an edit. With asLast, it objects where a file has changed since.
func UndoJoint(joint *edit.Joint, asLast bool, o project.Options) (*Batch, error) {
	var batch Batch
	for _, file := range joint.Files {
		o.Example, o.Env = file.Template, file.Env
		p, err := Open(o)
		if err != nil {
			return nil, err
		}
		versions := p.settledState().Versions()
		at := shareOf(joint, versions)
		if at < 0 {
			return nil, message.New("That save also changed {0}, whose history no longer has it. To go back in one file alone, use `configui restore`.", p.EnvName())
		}
		id := versions[at].ID
		if asLast && at == 0 {
			id = edit.LastSave
		}
		batch.Add(memberOf(p), edit.Edit{Undo: id})
	}
	return &batch, nil
}

// shareOf finds a file's own save within an edit across files, or gives -1.
func shareOf(joint *edit.Joint, versions []edit.Version) int {
	return slices.IndexFunc(versions, func(v edit.Version) bool { return joint != nil && v.Joint != nil && v.Joint.ID == joint.ID })
}

// reversedBy lists the saves that an undo or a restore goes back on, newest first.
func (p *Project) reversedBy(e edit.Edit) []edit.Version {
	id := e.StoredID()
	if id == "" {
		return nil
	}
	versions := p.state().Versions()
	at := edit.IndexOfVersion(versions, id)
	switch {
	case at < 0:
		return nil
	case e.Undo != "":
		return versions[at : at+1]
	case strings.HasPrefix(e.Restore, edit.AfterPrefix):
		return versions[:at]
	}
	return versions[:at+1]
}

// savedWith gives edit.Facts.SavedWith.
func (p *Project) savedWith(e edit.Edit) map[string]string {
	isLeftAlone := func(file edit.JointFile) bool { return file.Env != p.EnvPath && !slices.Contains(e.Together, file.Env) }
	files := map[string]string{}
	for _, version := range p.reversedBy(e) {
		if version.Joint == nil {
			continue
		}
		if at := slices.IndexFunc(version.Joint.Files, isLeftAlone); at >= 0 {
			for _, d := range version.Differences {
				files[d.Key] = p.Display(version.Joint.Files[at].Env)
			}
		}
	}
	return files
}
