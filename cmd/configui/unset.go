package main

import (
	"github.com/spf13/cobra"

	"configui/internal/edit"
)

func (a *app) unsetCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "unset KEY...",
		Short: "Remove keys, so that the app uses its own defaults",
		Example: `  configui unset LOG_LEVEL
  configui unset --dry-run SMTP_USER SMTP_PASSWORD`,
		Args:              arguments(1, anyNumber),
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveDefault, ""),
		RunE: func(_ *cobra.Command, keys []string) error {
			project, err := a.open()
			if err != nil {
				return err
			}
			var e edit.Edit
			for _, key := range keys {
				e.Changes = append(e.Changes, edit.Change{Key: key, Unset: true})
			}
			return a.save(project, e, flags)
		},
	}
	flags.addTo(cmd)
	return cmd
}
