package views

import (
	"slices"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/export"
	"configui/internal/message"
	"configui/web/form"
)

// Frame is what every page has around its content. Before sign-in it holds the Prefix alone.
type Frame struct {
	Prefix       string
	Home         string // the signed-in pages' path, ending in a slash
	Project      string
	File, Path   string
	Exists       bool
	Loaders      envfile.Loaders
	NextStep     message.Text
	DownloadOnly bool
	Offline      bool // the generator, whose own file holds the styles and scripts
	CanFinish    bool
	Command      string // the program that Finish starts
}

// Review is the page between a draft and its save.
type Review struct {
	*edit.Review
	Draft     form.Draft
	Formats   []export.Format
	ReadOnly  message.Text
	Failure   message.Text // why the last try to save or download failed
	Finishing bool
}

// Objects reports whether there is an objection of this kind.
func (r Review) Objects(kind edit.ObjectionKind) bool {
	return slices.ContainsFunc(r.Objections, func(objection edit.Objection) bool { return objection.Kind == kind })
}

// IsOutdated reports whether the editor beneath the review shows an old value, or a key that has left the template.
func (r Review) IsOutdated() bool {
	return slices.ContainsFunc(r.Objections, func(objection edit.Objection) bool {
		return objection.Kind == edit.Conflict || r.Draft.Has(objection.Key) && r.After.Schema.Field(objection.Key) == nil
	})
}

// Open lists what would still need attention after the save, errors first, leaving out the keys with an objection.
func (r Review) Open() []edit.Problem {
	objected := map[string]bool{}
	for _, objection := range r.Objections {
		objected[objection.Key] = true
	}
	var errors, warnings []edit.Problem
	for _, problem := range r.After.Problems() {
		switch {
		case objected[problem.Key]:
		case problem.Error:
			errors = append(errors, problem)
		default:
			warnings = append(warnings, problem)
		}
	}
	return edit.EachRuleOnce(append(errors, warnings...))
}

// SignIn is the form for the token. It carries what was typed before the session ran out.
type SignIn struct {
	Why, Advice message.Text
	Draft       form.Draft
	Next        string // the page to go on to, under Home
}
