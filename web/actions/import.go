package actions

import (
	"net/http"
	"slices"

	"configui/internal/edit"
	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) importForm() (Reply, error) { return r.showImport(http.StatusOK, message.Text{}) }

// showImport keeps what was pasted.
func (r *request) showImport(status int, failed message.Text) (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	return Reply{Status: status, View: templates.Import(r.frame(stored), r.Draft.Typed(), r.Form.Get("pasted"), failed)}, nil
}

// upload makes unsaved changes of an import's values, and shows their review. First it asks what
// only the person can know, and a fault leads back to the form.
func (r *request) upload() (Reply, error) {
	view, err := r.tryImport()
	if err != nil {
		return r.showImport(http.StatusUnprocessableEntity, message.Of(err))
	}
	if len(view.Questions) > 0 {
		return Reply{View: templates.ImportQuestions(r.frame(view.Before), r.Draft.Typed(), view)}, nil
	}
	draft := r.Draft.Typed()
	draft.Ahead, draft.Imported = true, true
	draft.PutAll(view.Entries)
	for _, skipped := range view.Skipped {
		skipped.Message = message.Verbatim(locale.Of(r.ctx).Say(skipped.Message))
		draft.LeftOut = append(draft.LeftOut, skipped)
	}
	return r.showReview(draft, views.Review{})
}

func (r *request) tryImport() (views.Import, error) {
	content, err := r.uploaded()
	if err != nil {
		return views.Import{}, err
	}
	answers := form.ImportAnswers(r.Form)
	tried, err := r.Project.Try(edit.Edit{Import: content, Readings: answers.Readings(), KeepSamples: true, Only: true})
	if err != nil {
		return views.Import{}, err
	}
	isUnreadable := func(o edit.Objection) bool { return o.Key == "" && o.Kind == edit.Refused }
	if i := slices.IndexFunc(tried.Objections, isUnreadable); i >= 0 {
		return views.Import{}, tried.Objections[i].Message
	}
	asTyped, err := r.Project.Try(edit.Edit{Changes: tried.Imported, KeepSamples: true, Only: true})
	if err != nil {
		return views.Import{}, err
	}
	if tried.Before.IsFirstRun() {
		if tried.Imported, err = r.withoutDefaults(tried); err != nil {
			return views.Import{}, err
		}
	}
	return views.NewImport(content, tried, asTyped, answers), nil
}

// withoutDefaults drops the imported values that a first file gets anyway. A sample stays, since the
// app may be running on it and the setup would replace it.
func (r *request) withoutDefaults(tried *edit.Review) ([]edit.Change, error) {
	unanswered := r.Draft.Typed()
	unanswered.Entries = nil
	setUp, err := r.Project.Try(unanswered.Edit())
	if err != nil {
		return nil, err
	}
	matters := map[string]bool{}
	for _, difference := range slices.Concat(tried.Differences, setUp.Differences) {
		matters[difference.Key] = true
	}
	return slices.DeleteFunc(tried.Imported, func(change edit.Change) bool { return !matters[change.Key] }), nil
}

func (r *request) uploaded() ([]byte, error) {
	switch pasted := form.Shown(r.Form.Get("pasted")); {
	case r.Form.Has(form.ImportName):
		return form.Imported(r.Form)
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
