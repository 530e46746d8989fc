package main

import (
	"slices"

	"github.com/spf13/cobra"

	"configui/internal/edit"
)

type syncFlags struct {
	editFlags
	checkOnly, take, keep bool
}

func (a *app) syncCommand() *cobra.Command {
	var flags syncFlags
	cmd := &cobra.Command{
		Use:   "sync [--defaults|--keep [KEY...]]",
		Short: "Catch up with a template that has changed",
		Long: `Add the template's new keys, in place and with their comments, make up the new secrets, and list the
keys that are gone and the defaults that changed. No line is dropped. A new default for a value that you
never changed stays in 'configui check' until you take or decline it.`,
		Example: `  git pull && configui sync
  configui sync --defaults
  configui sync --keep IMAGE_TAG
  configui sync --check`,
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveDefault, ""),
		RunE: func(cmd *cobra.Command, keys []string) error {
			switch {
			case flags.take && flags.keep:
				return usageError(cmd, "Give --defaults or --keep, not both.")
			case len(keys) > 0 && !flags.take && !flags.keep:
				return usageError(cmd, "Keys go with --defaults or --keep.")
			}
			return a.sync(keys, flags)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.checkOnly, "check", false, "write nothing, and exit 1 if there are new keys or changed defaults")
	cmd.Flags().BoolVar(&flags.take, "defaults", false, "take the new defaults of values that you never changed, or of the keys named")
	cmd.Flags().BoolVar(&flags.keep, "keep", false, "decline them")
	return cmd
}

func (a *app) sync(keys []string, flags syncFlags) error {
	project, snapshot, err := a.loadExisting()
	if err != nil {
		return err
	}
	upgrade, out := snapshot.Upgrade(), newPage(a.stdout)
	if keys, err = defaultsToSettle(upgrade.Defaults, keys); err != nil {
		return err
	}
	e := edit.Edit{Sync: true}
	if flags.take {
		e.TakeDefaults = keys
	} else if flags.keep {
		e.KeepDefaults = keys
	}
	out.addChangedDefaults(upgrade.Defaults, e)
	for _, gone := range upgrade.Gone {
		out.add(yellow, "gone     ").addAbout(gone.Key, gone.Message.String())
	}
	if !flags.checkOnly {
		if err := out.print(); err != nil {
			return err
		}
		return a.save(project, e, flags.editFlags)
	}
	for _, key := range upgrade.New {
		out.add(green, "new      ").line(bold, key)
	}
	switch {
	case len(upgrade.New) > 0 || len(upgrade.Defaults) > len(keys):
		return out.line(plain, "Run 'configui sync' to catch up.").refuse()
	case len(upgrade.Defaults) > 0:
		return out.refuse()
	}
	return out.line(green, project.EnvName()+" is up to date with the template.").print()
}

// defaultsToSettle gives the named keys, or else those that still have their old default.
func defaultsToSettle(changes []edit.DefaultChange, named []string) ([]string, error) {
	var untouched []string
	changed := map[string]bool{}
	for _, change := range changes {
		if changed[change.Key] = true; change.Untouched {
			untouched = append(untouched, change.Key)
		}
	}
	for i, key := range named {
		if !changed[key] {
			return nil, refused(sentence("Argument %v is not a key whose default has changed. 'configui sync --check' lists them.", i+1))
		}
	}
	if len(named) > 0 {
		return named, nil
	}
	return untouched, nil
}

func (p *page) addChangedDefaults(changes []edit.DefaultChange, e edit.Edit) {
	undecided := false
	for _, change := range changes {
		if slices.Contains(e.TakeDefaults, change.Key) {
			continue // the save lists it
		}
		p.add(yellow, "default  ").addAbout(change.Key, "The template now has "+orEmpty(change.After)+" in place of "+orEmpty(change.Before)+". Your value stays.")
		undecided = undecided || change.Untouched && !slices.Contains(e.KeepDefaults, change.Key)
	}
	if undecided {
		p.line(plain, "Run 'configui sync --defaults' to take the new defaults of values that you never changed, or 'configui sync --keep' to decline them.")
	}
}
