package actions

import (
	"configui/web/templates"
)

func (r *request) history() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	versions, err := r.Disk.History()
	if err != nil {
		return Reply{}, err
	}
	return Reply{View: templates.History(r.frame(stored), r.Draft.Typed(), versions)}, nil
}
