package actions

import (
	"net/http"
	"slices"

	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
)

func (r *request) openForm() (Reply, error) { return r.showOpen(http.StatusOK, message.Text{}) }

func (r *request) showOpen(status int, failed message.Text) (Reply, error) {
	if r.Open == nil {
		return Reply{}, notFound()
	}
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	return Reply{Status: status, View: templates.Open(r.frame(stored), r.Draft.Typed(), failed)}, nil
}

// openFile edits the person's own file from here on. Only the rows that they ask to keep are laid over it.
func (r *request) openFile() (Reply, error) {
	if r.Open == nil || r.Upload == nil {
		return r.showOpen(http.StatusUnprocessableEntity, message.New("Choose a file."))
	}
	if err := r.Open(r.Upload.Content); err != nil {
		return r.showOpen(http.StatusUnprocessableEntity, message.New("Cannot read {0}. {1}", r.Upload.Name, message.Of(err)))
	}
	r.Path = r.Upload.Name
	var kept form.Draft
	for _, entry := range r.Draft.Entries {
		if slices.Contains(r.Form["keep"], entry.Key) {
			kept.Put(entry)
		}
	}
	r.Draft = kept
	return r.editor()
}
