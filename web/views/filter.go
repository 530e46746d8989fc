package views

import (
	"slices"

	"configui/internal/edit"
)

// Filter chooses the rows on show. view.js applies the same ones without a page load.
type Filter string

// The filters. Guide is the first-run wizard.
const (
	Guide     Filter = "guide"
	Attention Filter = "attention"
	Changed   Filter = "changed"
	Set       Filter = "set"
	All       Filter = "all"
)

// Filters lists them in the order of their buttons.
var Filters = []Filter{Guide, Attention, Changed, Set, All}

func (f Filter) passes(row *Row) bool {
	switch {
	case row.Focused:
		return true
	case f == Attention:
		return len(row.Problems) > 0
	case f == Changed:
		return row.Changed
	case row.Hidden && !row.Changed && len(row.Problems) == 0:
		return false
	case f == Guide:
		return row.Guided
	case f == Set:
		return row.Current() == edit.Filled
	}
	return true
}

// Show applies the filter that was asked for. With none, a first run opens on the guide,
// and any other on what needs attention, or on all when nothing does.
func (e *Editor) Show(wanted Filter, firstRun bool) {
	switch {
	case slices.Contains(Filters, wanted):
		e.Filter = wanted
	case firstRun && e.Count(Guide) > 0:
		e.Filter = Guide
	case e.Count(Attention) > 0:
		e.Filter = Attention
	default:
		e.Filter = All
	}
	for _, row := range e.Rows {
		row.Filtered = !e.Filter.passes(row)
	}
}
