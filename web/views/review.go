package views

import (
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/export"
	"configui/internal/message"
	"configui/internal/secret"
	"configui/internal/setup"
	"configui/web/form"
)

// Review is the page between a draft and its save.
type Review struct {
	*edit.Review
	Draft     form.Draft
	Confirmed []string          // the keys whose boxes are ticked
	Marks     map[string]string // by key: the answer to its conflict that keeps the change
	Formats   []export.Format
	ReadOnly  message.Text
	LastCopy  string         // the ID that restores a file which has gone
	Failure   message.Text   // why the last try to save or download failed
	Caveats   []message.Text // what the export would get wrong, unless that is confirmed
	Finishing bool
}

// Objects reports whether there is an objection of this kind.
func (r Review) Objects(kind edit.ObjectionKind) bool {
	return slices.ContainsFunc(r.Objections, func(objection edit.Objection) bool { return objection.Kind == kind })
}

// IsBlocked reports whether the person has to do something before the draft can be saved or downloaded.
func (r Review) IsBlocked() bool {
	isOpen := func(o edit.Objection) bool { return !r.IsConfirmed(o) }
	return slices.ContainsFunc(r.Objections, isOpen) || !r.Failure.IsZero() || len(r.Caveats) > 0
}

// IsConfirmed reports whether an objection's box is ticked.
func (r Review) IsConfirmed(o edit.Objection) bool {
	return (o.Kind == edit.Guessed || o.Kind == edit.Unconfirmed) && slices.Contains(r.Confirmed, o.Key)
}

// IsNewsToEditor reports whether the editor beneath shows an old value, or a key that has left the template.
func (r Review) IsNewsToEditor(draft form.Draft) bool {
	isGone := func(key string) bool { return r.After.Schema.Field(key) == nil }
	return r.Objects(edit.Conflict) || slices.ContainsFunc(draft.Keys(), isGone)
}

// Remaining is what would still be wrong after a save.
type Remaining struct {
	Problems []edit.Problem // errors first
	Settings int            // how many have one, as the filter counts them
	Urgent   bool           // there is an error that no objection tells of
}

// Remaining lists what would still need attention.
func (r Review) Remaining() Remaining {
	objected, counted := map[string]bool{}, map[string]bool{}
	for _, objection := range r.Objections {
		objected[objection.Key] = true
		if objection.Kind == edit.Refused && r.After.Schema.Field(objection.Key) != nil {
			counted[objection.Key] = true
		}
	}
	var remaining Remaining
	var warnings []edit.Problem
	for _, problem := range r.After.Problems() {
		if r.settles(problem) {
			continue
		}
		if r.After.Schema.Field(problem.Key) != nil {
			counted[problem.Key] = true
		}
		if problem.Error {
			remaining.Problems = append(remaining.Problems, problem)
			remaining.Urgent = remaining.Urgent || !objected[problem.Key]
		} else {
			warnings = append(warnings, problem)
		}
	}
	remaining.Problems, remaining.Settings = append(remaining.Problems, warnings...), len(counted)
	return remaining
}

// settles reports whether the save ends a problem that the file alone would still have.
func (r Review) settles(problem edit.Problem) bool {
	return problem.NewDefault && slices.Contains(r.Draft.KeepDefaults, problem.Key) || problem.Elsewhere && r.ChangesOthers
}

// HasFollowers reports whether a change follows another, so that it could be left as it is.
func (r Review) HasFollowers() bool {
	return slices.ContainsFunc(r.Differences, func(d edit.Difference) bool { return d.Cause == setup.FollowsKey })
}

// Format is the one that Download gives. The zero Format is the file itself.
func (r Review) Format() export.Format {
	if i := slices.IndexFunc(r.Formats, func(f export.Format) bool { return f.Name == r.Draft.Format }); i >= 0 {
		return r.Formats[i]
	}
	return export.Format{}
}

// Change is a Difference as the page lists it.
type Change struct {
	edit.Difference
	Generated   bool
	CanLeaveOut bool
}

// Changes lists a review's differences.
func (r Review) Changes() []Change {
	changes, named, generated := ChangesOf(r.Differences), r.Draft.CanLeaveOut(), map[string]bool{}
	for _, entry := range r.Draft.Entries {
		generated[entry.Key] = entry.Mode == form.Generated
	}
	for i, change := range changes {
		changes[i].Generated = change.Generated || generated[change.Key]
		changes[i].CanLeaveOut = named[change.Key] && change.Kind != edit.Repaired
	}
	return changes
}

// HasRow reports whether the editor has a place to change what a key names.
func (r Review) HasRow(key string) bool {
	return key == edit.AddressKey || r.After.Schema.Field(key) != nil
}

// ChangesOf lists differences that can only be read.
func ChangesOf(differences []edit.Difference) []Change {
	changes := make([]Change, len(differences))
	for i, d := range differences {
		changes[i] = Change{Difference: d, Generated: d.Cause == setup.Made}
	}
	return changes
}

// IsReplaced reports whether one secret takes the place of another, so that before and after look alike.
func (c Change) IsReplaced() bool {
	return c.Kind == edit.Changed && c.Before == c.After && strings.Contains(c.After, secret.Mask)
}

// ShowsBefore reports whether the earlier value says anything.
func (c Change) ShowsBefore() bool {
	switch c.Kind {
	case edit.Changed:
		return !c.IsReplaced() && !c.isMadeSecret()
	case edit.Repaired:
		return c.Before != ""
	}
	return c.Kind == edit.Removed
}

// ShowsAfter reports whether the new value says anything.
func (c Change) ShowsAfter() bool {
	switch c.Kind {
	case edit.Removed:
		return false
	case edit.Repaired:
		return c.After != ""
	}
	return !c.isMadeSecret() && (!c.IsReplaced() || c.After != secret.Mask)
}

func (c Change) isMadeSecret() bool { return c.Generated && c.After == secret.Mask }
