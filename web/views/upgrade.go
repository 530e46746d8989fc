package views

import "configui/internal/edit"

// SplitDefaults parts the changed defaults that wait for an answer from those that are mere news.
func SplitDefaults(changes []edit.DefaultChange) (untouched, others []edit.DefaultChange) {
	for _, change := range changes {
		if change.Untouched {
			untouched = append(untouched, change)
		} else {
			others = append(others, change)
		}
	}
	return untouched, others
}
