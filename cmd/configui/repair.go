package main

import (
	"slices"

	"configui/internal/edit"

	"github.com/spf13/cobra"
)

func (a *app) repairCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "repair [KEY...]",
		Short: "Make the repairs that check offers",
		Example: `  configui repair --dry-run
  configui repair DB_PASSWORD`,
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveDefault, ""),
		RunE:              func(_ *cobra.Command, keys []string) error { return a.repair(keys, flags) },
	}
	flags.addTo(cmd)
	return cmd
}

func (a *app) repair(keys []string, flags editFlags) error {
	project, snapshot, err := a.loadExisting()
	if err != nil {
		return err
	}
	e := edit.Edit{Revision: snapshot.Revision}
	for _, problem := range snapshot.Problems() {
		if problem.RepairID != "" && (len(keys) == 0 || slices.Contains(keys, problem.Key)) {
			e.Repairs = append(e.Repairs, problem.RepairID)
		}
	}
	if len(e.Repairs) == 0 {
		return newPage(a.stdout).line(plain, "No repair is available.").print()
	}
	return a.save(project, e, flags)
}
