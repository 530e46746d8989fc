package actions

import (
	"crypto/rand"
	"strings"

	"configui/internal/edit"
	"configui/web/views"
)

// savedNotice takes a save's receipt across the redirect to the editor.
type savedNotice struct {
	id string
	views.Saved
}

func (r *request) saved(id string) *views.Saved {
	if last := r.lastSave.Load(); last != nil && last.id == id {
		return &last.Saved
	}
	return nil
}

func (r *request) save() (Reply, error) {
	draft, finishing := r.Draft, r.Form.Has("finish")
	e, err := r.editOf(draft)
	if err != nil {
		return Reply{}, err
	}
	review, err := Save(r.Disk, e, r.Log)
	if err != nil {
		return r.showReview(draft, failedReview(err))
	}
	if review.Saved == nil {
		return r.showReview(draft, views.Review{Finishing: finishing})
	}
	if draft.SetsUp() {
		return r.lastScreen(review), nil
	}
	notice := &savedNotice{id: rand.Text(), Saved: views.Saved{Receipt: *review.Saved, Changes: len(review.Differences), Skipped: review.Skipped}}
	notice.NextStep = review.NextStep()
	notice.Blocked = finishing && !r.mayFinish(review.After)
	r.lastSave.Store(notice)
	if finishing && !notice.Blocked {
		return r.finishWith(review.After, notice.NextStep)
	}
	return Reply{Location: r.Home + "?saved=" + notice.id}, nil
}

// Save is every save of the page and of the API.
func Save(disk Disk, e edit.Edit, log Log) (*edit.Review, error) {
	review, err := disk.Save(e)
	switch {
	case err != nil:
		log.Info("could not save", "error", err.Error())
	case review.Saved != nil:
		log.Info("saved", "keys", strings.Join(changedKeys(review.Differences), ","))
	}
	return review, err
}

func changedKeys(differences []edit.Difference) []string {
	var keys []string
	for _, difference := range differences {
		keys = append(keys, difference.Key)
	}
	return keys
}
