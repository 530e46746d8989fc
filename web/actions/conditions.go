package actions

import "configui/internal/edit"

func (r *request) conditions() edit.Conditions {
	if r.Disk == nil {
		return edit.Conditions{}
	}
	return r.Disk.Conditions()
}

func (r *request) ignore() (Reply, error) { return r.CarryOn(), r.Disk.Ignore() }

func (r *request) dismissInterrupted() (Reply, error) {
	return r.CarryOn(), r.Disk.DismissInterrupted()
}
