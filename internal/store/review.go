package store

import (
	"time"

	"configui/internal/edit"
)

// Review works out what Save would do, and writes nothing.
func (p *Project) Review(e edit.Edit) (*edit.Review, error) {
	review, err := p.Try(e)
	if err == nil && len(review.NewSecrets) > 0 && !p.DownloadOnly {
		review.ConsiderGit(p.Tracking())
	}
	return review, err
}

// Try is Review without asking git, quick enough for each keystroke.
func (p *Project) Try(e edit.Edit) (*edit.Review, error) {
	before, err := p.Load()
	if err != nil {
		return nil, err
	}
	return edit.Plan(before, e, p.factsFor(before, e))
}

func (p *Project) factsFor(before *edit.Snapshot, e edit.Edit) edit.Facts {
	facts := edit.Facts{Now: time.Now()}
	if !before.Exists {
		facts.LastCopy = p.LastCopy()
	}
	if id := e.StoredID(); id != "" {
		facts.Stored = p.state().Stored(id)
		facts.SavedWith = p.savedWith(e)
	}
	if e.Revision != "" && !p.DownloadOnly {
		changed, known := p.changedSince(e.Revision)
		facts.Changed, facts.RevisionUnknown, facts.FileGone = changed, !known, changed[wholeFile]
	}
	return facts
}
