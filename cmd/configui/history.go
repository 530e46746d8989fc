package main

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/history"
	"configui/internal/store"
)

func (a *app) historyCommand() *cobra.Command {
	var purge, everywhere bool
	cmd := &cobra.Command{
		Use:   "history",
		Short: "List recent saves, newest first, with secrets masked",
		Example: `  configui history
  configui history --clear
  configui history --everywhere`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if everywhere {
				return a.allHistories(purge)
			}
			project, err := a.open()
			if err != nil {
				return err
			}
			if purge {
				return a.clearHistory(project)
			}
			return a.listHistory(project)
		},
	}
	cmd.Flags().BoolVar(&purge, "clear", false, "delete the history, and the old secrets in it")
	cmd.Flags().BoolVar(&everywhere, "everywhere", false, "list or clear the history of every file, also of projects that have moved or gone")
	return cmd
}

func (a *app) clearHistory(project *store.Project) error {
	if err := project.ClearHistory(); err != nil {
		return err
	}
	out := newPage(a.stdout).line(plain, "Cleared the history of "+project.EnvName()+".")
	others, err := history.All(a.options.StateDir)
	for _, kept := range others {
		if kept.IsLeftBehind() {
			out.line(yellow, "Copies of "+kept.File+", which has moved or gone, are still stored.")
		}
	}
	if len(others) > 0 {
		out.line(plain, "'configui history --everywhere' lists the other histories, and clears them all with --clear.")
	}
	return errors.Join(err, out.print())
}

func (a *app) allHistories(purge bool) error {
	all, err := history.All(a.options.StateDir)
	if err != nil {
		return err
	}
	out := newPage(a.stdout)
	if len(all) == 0 {
		out.line(plain, "No history is stored.")
	}
	for _, kept := range all {
		if purge {
			if err := kept.Clear(); err != nil {
				return errors.Join(err, out.print())
			}
			out.add(green, "cleared  ")
		}
		out.add(bold, cmp.Or(kept.File, kept.Path())).add(plain, "  "+count(kept.Saves, "save"))
		if kept.IsLeftBehind() {
			out.add(yellow, "  moved or gone")
		}
		out.line(plain, "")
	}
	return out.print()
}

func (a *app) listHistory(project *store.Project) error {
	versions, err := project.History()
	if err != nil {
		return err
	}
	out := newPage(a.stdout)
	if len(versions) == 0 {
		out.line(plain, project.EnvName()+" has no history.")
	}
	for _, v := range versions {
		out.add(bold, v.ID).line(faint, "  "+savedAt(v))
		if v.Created {
			out.line(plain, "  Created the file from the template.")
		}
		out.addDifferences("  ", v.Differences)
	}
	if notice := availableCopy(project); notice != "" {
		out.line(red, notice)
	}
	return out.print()
}

func savedAt(v edit.Version) string { return v.Time.Local().Format(time.DateTime) }
