package actions

import (
	"net/http"

	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) importForm() (Reply, error) {
	return r.showImport(http.StatusOK, message.Text{})
}

func (r *request) showImport(status int, failed message.Text) (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	return Reply{Status: status, View: templates.Import(r.frame(stored), r.Draft.Typed(), r.Form.Get("pasted"), failed)}, nil
}

// upload leads to the review of an import, or back to the form with what is wrong.
func (r *request) upload() (Reply, error) {
	draft := r.Draft.Typed()
	var err error
	if draft.Import, err = r.uploaded(); err == nil {
		_, err = r.Project.Try(draft.Edit())
	}
	if err != nil {
		return r.showImport(http.StatusUnprocessableEntity, message.Of(err))
	}
	return r.showReview(draft, views.Review{})
}

func (r *request) uploaded() ([]byte, error) {
	switch pasted := form.Shown(r.Form.Get("pasted")); {
	case r.Upload == nil && pasted == "":
		return nil, message.New("Choose a file, or paste its lines.")
	case r.Upload == nil:
		return []byte(pasted), nil
	case pasted != "":
		return nil, message.New("Choose a file or paste its lines, not both.")
	case len(r.Upload.Content) == 0:
		return nil, message.New("That file is empty.")
	}
	return r.Upload.Content, nil
}
