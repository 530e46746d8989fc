package actions

import (
	"maps"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

// trial is a draft tried out, with the settings that its rows are laid over.
type trial struct {
	draft  form.Draft
	stored *edit.Snapshot
	start  *edit.Review // before any row is changed: on a first run, the setup that needs no answer
	tried  *edit.Review
}

// tryDraft works out what the rows should show. On a first run the draft keeps the secrets that are made up on the way,
// so those on show are the ones that get saved.
func (r *request) tryDraft(stored *edit.Snapshot, draft form.Draft) (trial, error) {
	t := trial{draft: draft, stored: stored, start: &edit.Review{Before: stored, After: stored}}
	var err error
	if draft.FirstRun.Deliberate {
		unanswered := draft
		unanswered.Entries = nil
		if t.start, err = r.try(unanswered); err != nil {
			return t, err
		}
		// What was derived from a typed value is not replaced by what the made-up one would give.
		t.draft.Made = merged(t.start.Made, draft.Made)
	}
	if t.tried = t.start; len(draft.Entries) > 0 {
		if t.tried, err = r.try(t.draft); err != nil {
			return t, err
		}
	}
	if draft.FirstRun.Deliberate {
		t.draft.Made = merged(t.draft.Made, t.tried.Made)
	}
	return t, nil
}

// tryTyped tries the posted draft on the files as they are now.
func (r *request) tryTyped() (trial, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return trial{}, err
	}
	return r.tryDraft(stored, r.typed(stored))
}

// shownFor gives the settings whose value a key's row stands for.
func (t trial) shownFor(key string) *edit.Snapshot {
	if t.draft.FirstRun.Deliberate && !t.draft.Has(key) {
		return t.tried.After
	}
	return t.start.After
}

func merged(under, over map[string]string) map[string]string {
	both := map[string]string{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// typed is the posted draft as the rows take it. It sets the app up for as long as nobody else has.
func (r *request) typed(stored *edit.Snapshot) form.Draft {
	draft := r.Draft.Typed()
	if stored.IsFirstRun() {
		draft.FirstRun.Deliberate, draft.FirstRun.Local = true, views.LocalAnswer(stored)
	} else {
		draft.FirstRun = form.FirstRun{}
	}
	return draft
}

// firstRun sorts the rows into the first-run screen. Where its button was pressed, it notes what must be seen to first.
func (r *request) firstRun(editor *views.Editor, t trial) *views.FirstRun {
	screen := views.NewFirstRun(editor, t.start, t.tried)
	_, screen.Switched, _ = strings.Cut(r.Form.Get("switch"), " ")
	if r.Action == "create" || r.Form.Has("create") {
		screen.FindStop(strings.Fields(r.Form.Get("asked")))
	}
	return screen
}

// switchFeatures follows the switches that were pressed, each posted as "on NAME" or "off NAME".
func (r *request) switchFeatures(draft *form.Draft, stored *edit.Snapshot) {
	for _, pressed := range r.Form["switch"] {
		state, name, _ := strings.Cut(pressed, " ")
		chosen := slices.DeleteFunc(slices.Clone(draft.FirstRun.Features), func(other string) bool { return other == name })
		for _, feature := range stored.Schema.Features() {
			switch {
			case feature.Name != name:
			case state == "off":
				for _, key := range slices.Concat(feature.Keys, []string{feature.Switch}) {
					draft.Drop(key)
				}
			case feature.Switch != "":
				draft.Put(form.Entry{Key: feature.Switch, Text: feature.Choice})
			default:
				chosen = append(chosen, name)
			}
		}
		draft.FirstRun.Features = chosen
	}
}

// create is the first run's one button. It goes by way of the review only where something stands in the way.
func (r *request) create() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	if !stored.IsFirstRun() {
		return r.showReview(r.Draft, views.Review{}) // somebody was quicker
	}
	t, err := r.tryDraft(stored, r.typed(stored))
	if err != nil {
		return Reply{}, err
	}
	r.Draft = t.draft
	// The script has seen to this already, and could not show a whole page.
	if !r.Scripted && r.firstRun(r.rowsOf(t), t).Stop != "" {
		return r.editor()
	}
	if !stored.DownloadOnly {
		return r.save()
	}
	review, err := r.Project.Try(r.Draft.Edit())
	if err != nil || len(review.Objections) > 0 {
		return r.showReview(r.Draft, views.Review{})
	}
	return r.lastScreen(review), nil
}

// lastScreen ends a first run. It starts the command if that was asked for and nothing is left open.
func (r *request) lastScreen(review *edit.Review) Reply {
	last, reply := views.NewLast(review, r.Draft), Reply{}
	if r.Command == "" && last.Command != "" { // Compose is what starts the app
		last.Unmade = review.After.UnmadeFiles()
	}
	if r.Form.Has("finish") && last.IsReady() && r.mayFinish(review.After) {
		r.Log.Info("finished")
		last.Stopped, reply.Then = true, r.Finish
	}
	reply.View = templates.Last(r.frame(review.After), last)
	return reply
}
