// Package actions is all that the page can do: a posted form goes in, and a view, data or a file comes out.
// It does no I/O of its own, so the server and the offline generator run the same actions.
package actions

import (
	"context"
	"net/url"
	"sync/atomic"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

// Project is a template and the file made from it, on disk or in memory.
type Project interface {
	Load() (*edit.Snapshot, error)
	Review(edit.Edit) (*edit.Review, error)
	Try(edit.Edit) (*edit.Review, error)
	ChooseLoaders(names []string) error
	Translated(s *edit.Snapshot, language string) *fields.Schema
}

// Disk is what only a project on disk can do.
type Disk interface {
	Save(edit.Edit) (*edit.Review, error)
	History() ([]edit.Version, error)
	Conditions() edit.Conditions
	MarkSecret() []byte
	Ignore() error
	DismissInterrupted() error
}

// Surroundings are the other files round the edited one. They take no name that they do not list.
type Surroundings interface {
	Siblings() []string
	LoadSibling(name string) (*edit.Snapshot, error)
	ComposeChoices() (available, chosen []string)
	ChooseCompose(files []string) error
}

// Log records what a person did. It is given key names, never values.
type Log interface {
	Info(event string, details ...any)
}

// Page is the settings page of one file.
type Page struct {
	Project Project
	Disk    Disk                                                     // nil in the generator
	Dial    func(context.Context, connection.Test) connection.Result // nil in the generator
	Open    func(content []byte) error                               // takes a file as the one to edit; only the generator can
	Around  Surroundings                                             // nil where the page may not look round
	Files   func(root string) []views.File                           // the project's env files; nil where one is served
	Path    string                                                   // of the file, for the header
	Finish  func()                                                   // stops the server; nil leaves out the Finish button
	Command string                                                   // the program that Finish starts, if any

	lastSave atomic.Pointer[savedNotice]
}

// Request is one press of a button, or one visit.
type Request struct {
	Action      string // the last part of the path; "" is the editor
	Posted      bool
	Form, Query url.Values
	Draft       form.Draft // what Form holds of it
	Upload      *File
	Scripted    bool // sent by the page's script, which still holds the draft
	Prefix      string
	Root        string // the session's path, which is Home for the folder's own file
	Home        string // the editor's path, ending in a slash
	Log         Log
}

// request is what an action works with.
type request struct {
	*Page
	Request
	ctx context.Context
}

// action is a row of the table of actions.
type action struct {
	name string
	run  func(*request) (Reply, error)
	// A link may lead to it, since it changes and reveals nothing. Any other must be posted.
	linkable  bool
	needsDisk bool
}

var table = []action{
	{name: "", run: (*request).editor, linkable: true},
	{name: "verdict", run: (*request).verdict},
	{name: "reveal", run: offering((*request).revealed)},
	{name: "generate", run: offering((*request).generated)},
	{name: "correct", run: offering((*request).corrected)},
	{name: "explain", run: (*request).explain},
	{name: "test", run: (*request).testConnection, needsDisk: true},

	{name: "create", run: (*request).create},
	{name: "review", run: (*request).review, linkable: true},
	{name: "save", run: (*request).save, needsDisk: true},
	{name: "download", run: (*request).download},
	{name: "finish", run: (*request).finish},

	{name: "import", run: (*request).importForm, linkable: true},
	{name: "upload", run: (*request).upload},
	{name: "open", run: (*request).openForm},
	{name: "open-file", run: (*request).openFile},
	{name: "loaders", run: (*request).loaders, linkable: true},
	{name: "choose-loaders", run: (*request).chooseLoaders},
	{name: "files", run: (*request).files, linkable: true},
	{name: "compare", run: (*request).compare, linkable: true},
	{name: "compose", run: (*request).composeForm, linkable: true},
	{name: "choose-compose", run: (*request).chooseCompose},
	{name: "history", run: (*request).history, linkable: true, needsDisk: true},
	{name: "ignore", run: (*request).ignore, needsDisk: true},
	{name: "dismiss", run: (*request).dismissInterrupted, needsDisk: true},
}

// Do runs an action in the context's language. What goes wrong is shown on a page that keeps the draft.
func (p *Page) Do(ctx context.Context, asked Request) Reply {
	r := &request{Page: p, Request: asked, ctx: ctx}
	reply, err := r.run()
	if err == nil {
		return reply
	}
	failure := Explain(err, r.Log)
	return Reply{Status: failure.Status, View: templates.Failure(r.bareFrame(), failure.Text, message.Text{}, r.Draft.Typed())}
}

func (r *request) run() (Reply, error) {
	for _, action := range table {
		available := (r.Posted || action.linkable) && (r.Disk != nil || !action.needsDisk)
		if action.name == r.Action && available {
			return action.run(r)
		}
	}
	return Reply{}, notFound()
}

// bareFrame says nothing about the project.
func (r *request) bareFrame() views.Frame {
	return views.Frame{Prefix: r.Prefix, Home: r.Home, Offline: r.Disk == nil}
}
