package actions

import (
	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/templates"
	"configui/web/views"
)

// finish stops the server, by way of the review if anything is left to save or download.
func (r *request) finish() (Reply, error) {
	if r.Finish == nil {
		return Reply{}, notFound()
	}
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	draft := r.Draft.Typed()
	isDealtWith := stored.DownloadOnly && (r.Form.Has("downloaded") || r.Form.Has("discard"))
	switch {
	case draft.HasChanges() && !isDealtWith, r.Command != "" && !stored.Exists:
		return r.showReview(draft, views.Review{Finishing: true})
	case !r.mayFinish(stored):
		return r.showReview(draft, views.Review{Failure: message.New("{0} cannot start until the errors below are fixed.", r.Command)})
	}
	return r.finishWith(stored, stored.NextStep())
}

func (r *request) mayFinish(snapshot *edit.Snapshot) bool {
	return r.Finish != nil && (r.Command == "" || snapshot.Report().OK)
}

func (r *request) finishWith(snapshot *edit.Snapshot, next message.Text) (Reply, error) {
	r.Log.Info("finished")
	return Reply{View: templates.Finished(r.frame(snapshot), next), Then: r.Finish}, nil
}
