package handlers

import (
	"crypto/rand"
	"strings"

	"configui/internal/edit"
	"configui/web/views"

	"github.com/labstack/echo/v4"
)

// savedNotice takes a save's receipt across the redirect to the editor.
type savedNotice struct {
	id string
	views.Saved
}

func (s *server) saved(id string) *views.Saved {
	if last := s.lastSave.Load(); last != nil && last.id == id {
		return &last.Saved
	}
	return nil
}

func (s *server) save(c echo.Context) error {
	draft, finishing := draftOf(c), c.Request().PostForm.Has("finish")
	review, err := s.saveEdit(c, draft.Edit())
	if err != nil {
		return s.showReview(c, draft, failedReview(err))
	}
	if review.Saved == nil {
		return s.showReview(c, draft, views.Review{Finishing: finishing})
	}
	notice := &savedNotice{id: rand.Text(), Saved: views.Saved{Receipt: *review.Saved, Changes: len(review.Differences)}}
	notice.Blocked = finishing && !s.mayFinish(review.After)
	s.lastSave.Store(notice)
	if finishing && !notice.Blocked {
		return s.finishWith(c, review.After)
	}
	return goTo(c, homeOf(c)+"?saved="+notice.id)
}

// saveEdit is every save of the page and of the API.
func (s *server) saveEdit(c echo.Context, e edit.Edit) (*edit.Review, error) {
	review, err := s.Project.Save(e)
	switch {
	case err != nil:
		s.log(c, "could not save", "error", err.Error())
	case review.Saved != nil:
		s.log(c, "saved", "keys", strings.Join(changedKeys(review.Differences), ","))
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
