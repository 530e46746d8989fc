package main

import (
	"slices"

	"configui/internal/edit"

	"github.com/spf13/cobra"
)

func (a *app) importCommand() *cobra.Command {
	var flags editFlags
	var partial bool
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Take values from another .env",
		Long: `Take values from another .env, or from standard input for "-", and show key by key what is added,
changed, refused or ignored. Keys that the template lacks are ignored. A refusal stops the whole import.`,
		Example: `  configui import --dry-run old.env
  configui import --partial old.env
  ssh staging cat app/.env | configui import -`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.importFile(args[0], partial, flags) },
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&partial, "partial", false, "save the rest even if some values are refused")
	return cmd
}

func (a *app) importFile(path string, partial bool, flags editFlags) error {
	project, err := a.open()
	if err != nil {
		return err
	}
	raw, err := a.readFile(path)
	if err != nil {
		return err
	}
	e := edit.Edit{Import: raw, ForceAll: flags.force}
	review, err := project.Try(e)
	if err != nil {
		return err
	}
	if !partial && slices.ContainsFunc(review.Skipped, func(s edit.Skipped) bool { return s.Refused }) {
		out := newPage(a.stderr)
		out.addDifferences("", review.Differences)
		out.addSkipped(review.Skipped)
		return out.line(plain, "Nothing was written. Add --partial to import the rest.").refuse()
	}
	return a.save(project, e, flags)
}
