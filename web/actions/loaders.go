package actions

import (
	"configui/web/templates"
)

func (r *request) loaders() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	next, draft := r.Form.Get("next"), r.Draft
	draft.Ahead = draft.Ahead || next != "" // the editor's menu and rows go by the loader too
	return Reply{View: templates.Loaders(r.frame(stored), draft, stored.LoaderBasis, next)}, nil
}

func (r *request) chooseLoaders() (Reply, error) {
	posted := r.Form
	names := posted["loader"]
	if posted.Has("alone") || posted.Has("detect") {
		names = posted["alone"]
	}
	if err := r.Project.ChooseLoaders(names); err != nil {
		return Reply{}, err
	}
	return r.CarryOn(), nil
}
