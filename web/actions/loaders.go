package actions

import (
	"configui/web/templates"
)

func (r *request) loaders() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	next := r.Form.Get("next")
	return Reply{View: templates.Loaders(r.frame(stored), r.Draft, stored.LoaderBasis, next)}, nil
}

func (r *request) chooseLoaders() (Reply, error) {
	posted := r.Form
	names := posted["loader"]
	if posted.Has("only") || posted.Has("detect") {
		names = posted["only"]
	}
	if err := r.Project.ChooseLoaders(names); err != nil {
		return Reply{}, err
	}
	return r.CarryOn(), nil
}
