package actions

import "configui/web/templates"

// explain says where a key's saved value comes from, and who gets it.
func (r *request) explain() (Reply, error) {
	stored, err := r.Project.Load()
	if err != nil {
		return Reply{}, err
	}
	explanation, found := stored.Explain(r.Form.Get("key"))
	if !found {
		return Reply{}, notFound()
	}
	return Reply{View: templates.Explain(r.frame(stored), r.Draft.Typed(), explanation)}, nil
}
