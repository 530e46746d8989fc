package views

import "slices"

// Filter chooses the rows on show. view.js applies the same ones without a page load.
type Filter string

// The filters.
const (
	Attention Filter = "attention"
	Changed   Filter = "changed"
	All       Filter = "all"
)

// Filters lists them in the order of their buttons.
var Filters = []Filter{Attention, Changed, All}

func (f Filter) passes(row *Row) bool {
	switch f {
	case Attention:
		return len(row.Problems) > 0
	case Changed:
		return row.Changed
	}
	return !row.Hidden || row.Changed || len(row.Problems) > 0
}

// Show applies the filter that was asked for. With none, the page opens on what needs attention, or on all when nothing does.
// Rows that are being worked on stay, as they do where a script filters.
func (e *Editor) Show(wanted Filter) {
	switch {
	case slices.Contains(Filters, wanted):
		e.Filter = wanted
	case e.Count(Attention) > 0:
		e.Filter = Attention
	default:
		e.Filter = All
	}
	for _, row := range e.Rows {
		row.Filtered = !e.Filter.passes(row) && !row.Changed && !row.Focused
	}
}

// Count is how many rows pass the filter.
func (e *Editor) Count(filter Filter) (count int) {
	for _, section := range e.Sections {
		count += section.Count(filter)
	}
	return count
}

// Count is how many of the section's rows pass the filter.
func (s *Section) Count(filter Filter) (count int) {
	for _, group := range s.Groups {
		count += group.Count(filter)
	}
	return count
}

// Count is how many of the group's rows pass the filter.
func (g *Group) Count(filter Filter) (count int) {
	for _, row := range g.Rows {
		if filter.passes(row) {
			count++
		}
	}
	return count
}

// Filtered reports whether no row is on show.
func (e *Editor) Filtered() bool {
	return !slices.ContainsFunc(e.Sections, func(section *Section) bool { return !section.Filtered() })
}

// Filtered reports whether none of the section's rows is on show.
func (s *Section) Filtered() bool {
	return !slices.ContainsFunc(s.Groups, func(group *Group) bool { return !AllFiltered(group.Rows) })
}

// AllFiltered reports whether none of the rows is on show.
func AllFiltered(rows []*Row) bool {
	return !slices.ContainsFunc(rows, func(row *Row) bool { return !row.Filtered })
}
