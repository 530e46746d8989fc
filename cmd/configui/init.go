package main

import (
	"github.com/spf13/cobra"

	"configui/internal/edit"
)

func (a *app) initCommand() *cobra.Command {
	var generate bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create .env from the template; never overwrites",
		Example: `  configui init
  configui init --generate`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.create(generate) },
	}
	cmd.Flags().BoolVar(&generate, "generate", false, "fill in the secrets that the app makes up for itself")
	return cmd
}

func (a *app) create(generate bool) error {
	project, err := a.open()
	if err != nil {
		return err
	}
	review, err := project.Save(edit.Edit{Init: true, Setup: generate})
	if err != nil {
		return err
	}
	if len(review.Objections) > 0 {
		return a.printObjections(review)
	}
	out := newPage(a.stdout)
	out.addDifferences("", review.Differences)
	out.addReceipt(project, review)
	out.addProblemsLeft(review.After)
	return out.print()
}
