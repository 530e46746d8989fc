package main

import (
	"github.com/spf13/cobra"

	"configui/internal/export"
)

func (a *app) docsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "docs",
		Short:   "Write the template's reference as Markdown",
		Long:    "Write the template's keys, defaults and help as Markdown tables. Nothing comes from .env.",
		Example: `  configui docs > docs/settings.md`,
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			a.options.Public = true
			_, snapshot, err := a.load()
			if err != nil {
				return err
			}
			return a.emit(export.Reference(snapshot.Schema))
		},
	}
}
