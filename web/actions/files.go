package actions

import (
	"configui/web/templates"
	"configui/web/views"
)

func (r *request) files() (Reply, error) {
	if r.Files == nil {
		return Reply{}, notFound()
	}
	// The other files are worth reaching even if this one cannot be read.
	frame := r.bareFrame()
	if stored, err := r.Project.Load(); err == nil {
		frame = r.frame(stored)
	}
	return Reply{View: templates.Files(frame, r.Draft.Typed(), r.Files(r.Root))}, nil
}

// Switcher is the first page of a folder that has no file of its own.
func Switcher(r Request, project string, files []views.File) Reply {
	return Reply{View: templates.Switcher(views.Frame{Prefix: r.Prefix, Home: r.Home, Project: project}, files)}
}
