package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"configui/internal/edit"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain KEY",
		Short:             "Show where a value comes from, and who gets it",
		Long:              "Show a key's value, every place that sets it and which wins, the Compose services that get it, and what configui makes of it. Secrets are masked.",
		Example:           `  configui explain DATABASE_URL`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveDefault, ""),
		RunE: func(_ *cobra.Command, args []string) error {
			_, snapshot, err := a.load()
			if err != nil {
				return err
			}
			explanation, known := snapshot.Explain(args[0])
			if !known {
				return refused(unknownKey(snapshot.Schema, args[0]))
			}
			out := newPage(a.stdout)
			out.addExplanation(explanation)
			if !snapshot.InEffect() {
				out.line(plain, "").line(yellow, "There is no "+snapshot.Names.Env+" yet, so this is what a first save would start from.")
			}
			return out.print()
		},
	}
}

func (p *page) addExplanation(e edit.Explanation) {
	if e.IsSet {
		p.add(bold, e.Key).line(plain, "="+e.Value)
	} else {
		p.add(bold, e.Key).line(plain, " is not set.")
	}
	heading := func(title string, rows int) {
		if rows > 0 {
			p.line(plain, "").line(green, title)
		}
	}
	heading("Set by", len(e.Origins))
	width := 0
	for _, origin := range e.Origins {
		width = max(width, len(origin.Place))
	}
	for _, origin := range e.Origins {
		p.add(plain, fmt.Sprintf("  %-*s  %s", width, origin.Place, orEmpty(origin.Value)))
		if origin.Wins {
			p.add(bold, "  (wins)")
		}
		if !origin.Note.IsZero() {
			p.add(faint, "  "+origin.Note.String())
		}
		p.line(plain, "")
	}
	heading("Goes to", len(e.Services))
	for _, service := range e.Services {
		p.add(plain, "  "+service.Service+", "+service.How.String()).line(faint, "  "+service.Place)
	}
	if !e.Unused.IsZero() {
		p.line(plain, "").line(yellow, e.Unused.String())
	}
	heading("What configui makes of it", len(e.Reasons))
	for _, reason := range e.Reasons {
		p.add(plain, "  "+reason.Fact.String())
		if reason.Source != "" {
			p.add(faint, "  "+reason.Source)
		}
		p.line(plain, "")
	}
}
