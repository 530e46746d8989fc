package actions

import (
	"slices"

	"configui/internal/edit"
	"configui/internal/locale"
	"configui/web/form"
	"configui/web/templates"
	"configui/web/views"
)

// verdict is what the rows should show for a draft. Rows that it leaves out have nothing to show.
type verdict struct {
	Problems map[string][]shownProblem `json:"problems"`
	Notes    map[string]string         `json:"notes"`
	Off      []string                  `json:"off"`
	Probes   map[string]probeButton    `json:"probes"`
}

type shownProblem struct {
	Message  string `json:"message"`
	Error    bool   `json:"error,omitempty"`
	Repair   string `json:"repair,omitempty"`
	RepairID string `json:"repairID,omitempty"`
}

type probeButton struct {
	Title   string `json:"title"`
	Request string `json:"request"`
}

// try applies what was typed to a copy of the project. Conflicts and confirmations wait for the review.
func (r *request) try(draft form.Draft) (*edit.Review, error) {
	return r.Project.Try(edit.Edit{Changes: draft.Edit().Changes, ForceAll: true})
}

// verdict answers as the person types.
func (r *request) verdict() (Reply, error) {
	tried, err := r.try(r.Draft)
	if err != nil {
		return Reply{}, err
	}
	ctx := r.ctx
	say := locale.Of(ctx).Say
	reply := verdict{Problems: map[string][]shownProblem{}, Notes: map[string]string{}, Off: []string{}, Probes: map[string]probeButton{}}
	add := func(key string, problem shownProblem) {
		if !slices.ContainsFunc(reply.Problems[key], func(other shownProblem) bool { return other.Message == problem.Message }) {
			reply.Problems[key] = append(reply.Problems[key], problem)
		}
	}
	for _, objection := range tried.Objections {
		add(objection.Key, shownProblem{Message: say(objection.Message), Error: true})
	}
	for _, problem := range tried.After.Problems() {
		add(problem.Key, shownProblem{say(problem.Message), problem.Error, say(problem.Repair), problem.RepairID})
	}
	for _, setting := range tried.After.Settings() {
		if note := templates.ValueNote(ctx, setting); note != "" {
			reply.Notes[setting.Field.Key] = note
		}
		if setting.Hidden {
			reply.Off = append(reply.Off, setting.Field.Key)
		}
	}
	for _, test := range tried.After.Connections() {
		view := views.Probe{Test: test}
		reply.Probes[test.ID] = probeButton{templates.ProbeTitle(ctx, view), view.Request()}
	}
	return Reply{Data: reply}, nil
}
