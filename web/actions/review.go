package actions

import (
	"maps"
	"net/http"

	"configui/internal/edit"
	"configui/internal/export"
	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) review() (Reply, error) { return r.showReview(r.Draft, views.Review{}) }

// showReview completes the view, which may bring a Failure, Finishing and the like with it.
func (r *request) showReview(draft form.Draft, view views.Review) (Reply, error) {
	e, err := r.editOf(draft)
	if err != nil {
		return Reply{}, err
	}
	// What was confirmed is shown again, ticked, so that no confirmation is carried out of sight.
	view.Confirmed, e.Force, draft.Force = draft.Force, nil, nil
	if view.Review, err = r.Project.Review(e); err != nil {
		return Reply{}, err
	}
	view.Marks = map[string]string{}
	for _, objection := range view.Objections {
		if objection.Kind == edit.Conflict {
			view.Marks[objection.Key] = e.Seen.Mark(view.Before, objection.Key)
		}
	}
	// What is saved or downloaded must be what was reviewed.
	draft.Revision = r.revision(view.Before, draft)
	draft.Ahead = draft.Ahead || view.IsNewsToEditor(draft) || !maps.Equal(draft.Made, view.Made) && view.Before.DownloadOnly
	draft.Made = view.Made

	conditions := r.conditions()
	view.Draft, view.Formats, view.ReadOnly, view.LastCopy = draft, export.Formats(), conditions.ReadOnly, conditions.LastCopy
	view.Finishing = r.Finish != nil && (view.Finishing || r.Command != "" || r.Form.Has("finishing"))
	if draft.SetsUp() && r.Command != "" && len(views.Needed(view.After)) > 0 {
		view.Finishing = false // the app would not start
	}
	reply := Reply{View: templates.Review(r.frame(view.Before), view)}
	if view.IsBlocked() {
		reply.Status = http.StatusUnprocessableEntity
	}
	return reply, nil
}

func failedReview(err error) views.Review { return views.Review{Failure: message.Of(err)} }

// editOf is a draft's edit, with what only the server can add to it.
func (r *request) editOf(draft form.Draft) (edit.Edit, error) {
	e := draft.Edit()
	copies, err := r.copies(draft)
	e.Changes, e.Seen = append(e.Changes, copies...), r.seen(draft)
	return e, err
}

// seen is empty where nothing is saved, since nothing can conflict there.
func (r *request) seen(draft form.Draft) edit.Seen {
	if r.Disk == nil {
		return edit.Seen{}
	}
	return edit.ParseSeen(r.Disk.MarkSecret(), draft.Revision)
}

// revision is the Draft.Revision of a page that shows the stored settings under a draft.
func (r *request) revision(stored *edit.Snapshot, draft form.Draft) string {
	if stored.DownloadOnly {
		return ""
	}
	return r.seen(draft).Renew(stored, draft.Keys())
}
