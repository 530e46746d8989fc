package main

import (
	"time"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/store"
)

func (a *app) historyCommand() *cobra.Command {
	var purge bool
	cmd := &cobra.Command{
		Use:   "history",
		Short: "List recent saves, newest first, with secrets masked",
		Example: `  configui history
  configui history --clear`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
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
	return cmd
}

func (a *app) clearHistory(project *store.Project) error {
	if err := project.ClearHistory(); err != nil {
		return err
	}
	return newPage(a.stdout).line(plain, "Cleared the history of "+project.EnvName()+".").print()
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
	if notice := copyOnOffer(project); notice != "" {
		out.line(red, notice)
	}
	return out.print()
}

func savedAt(v edit.Version) string { return v.Time.Local().Format(time.DateTime) }
