package main

import (
	"github.com/spf13/cobra"

	"configui/internal/edit"
)

func (a *app) syncCommand() *cobra.Command {
	var flags editFlags
	var checkOnly bool
	cmd := &cobra.Command{
		Use:   "sync",
		Short: "Catch up with a template that has changed",
		Long: `Add the template's new keys, in place and with their comments, and list the keys that are gone and
the defaults that changed. No value is changed and no line is dropped.`,
		Example: `  git pull && configui sync
  configui sync --check`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.sync(checkOnly, flags) },
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&checkOnly, "check", false, "write nothing, and exit 1 if there are new keys or changed defaults")
	return cmd
}

func (a *app) sync(checkOnly bool, flags editFlags) error {
	project, snapshot, err := a.loadExisting()
	if err != nil {
		return err
	}
	upgrade, out := snapshot.Upgrade(), newPage(a.stdout)
	for _, gone := range upgrade.Gone {
		out.add(yellow, "gone     ").addAbout(gone.Key, gone.Message.String())
	}
	for _, change := range upgrade.Defaults {
		out.add(yellow, "default  ").addAbout(change.Key, "The template now has "+orEmpty(change.After)+" in place of "+orEmpty(change.Before)+". Your value stays.")
	}
	if !checkOnly {
		if err := out.print(); err != nil {
			return err
		}
		return a.save(project, edit.Edit{Sync: true}, flags)
	}
	for _, key := range upgrade.New {
		out.add(green, "new      ").line(bold, key)
	}
	if len(upgrade.New)+len(upgrade.Defaults) > 0 {
		return out.line(plain, "Run 'configui sync' to catch up.").refuse()
	}
	return out.line(green, project.EnvName()+" is up to date with the template.").print()
}
