package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/envfile"
)

func (a *app) loaderCommand() *cobra.Command {
	var detect bool
	cmd := &cobra.Command{
		Use:   "loader [NAME...]",
		Short: "Show or choose what reads the file",
		Long: `Show or choose what reads the file. Loaders differ on quotes, $ and #, and configui writes each
value for the chosen ones. A choice is noted in a comment in the file, and travels with it.`,
		Example: `  configui loader
  configui loader compose python
  configui loader --detect`,
		ValidArgsFunction: completeLoaders,
		RunE: func(cmd *cobra.Command, names []string) error {
			if detect && len(names) > 0 {
				return usageError(cmd, "Give names or --detect, not both.")
			}
			names = strings.FieldsFunc(strings.Join(names, ","), func(r rune) bool { return r == ',' })
			return a.loader(names, detect || len(names) > 0)
		},
	}
	cmd.Flags().BoolVar(&detect, "detect", false, "forget the choice, and go by the project's files again")
	return cmd
}

func (a *app) loader(names []string, choose bool) error {
	if choose {
		a.options.Loaders = nil
		project, err := a.open()
		if err != nil {
			return err
		}
		if err := project.ChooseLoaders(names); err != nil {
			return err
		}
	}
	// Opened again, since a project keeps in memory a choice that it could not store.
	_, snapshot, err := a.load()
	if err != nil {
		return err
	}
	if wanted, _ := envfile.Named(names...); len(names) > 0 && !slices.Equal(wanted.Names(), snapshot.Loaders.Names()) {
		return sentence("The choice cannot be remembered, because the file or the state folder is not writable. Use --loader or CONFIG_UI_LOADER.")
	}
	out, chosen := newPage(a.stdout), snapshot.Loaders.Names()
	for _, loader := range envfile.All() {
		row := fmt.Sprintf("%-17s %s", loader.Name, loader.Title)
		if slices.Contains(chosen, loader.Name) {
			out.line(bold, "* "+row)
		} else {
			out.line(faint, "  "+row)
		}
	}
	return out.line(plain, "").line(plain, snapshot.LoaderBasis.String()).print()
}
