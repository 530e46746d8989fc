package main

import (
	"errors"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/store"
)

func (a *app) undoCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Reverse one save, by default the last",
		Long:  "Reverse the keys of one save, by default the last, and leave all others as they are. An undo is a save too, so a second one redoes.",
		Example: `  configui undo
  configui undo --dry-run 3`,
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeVersions(),
		RunE: func(_ *cobra.Command, args []string) error {
			project, err := a.open()
			if err != nil {
				return err
			}
			id, err := versionToUndo(project, args)
			if err != nil {
				return err
			}
			return a.goBack(project, edit.Edit{Undo: id}, flags)
		},
	}
	flags.addTo(cmd)
	return cmd
}

func versionToUndo(project *store.Project, args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	versions, err := project.History()
	if err != nil {
		return "", err
	}
	if len(versions) == 0 {
		return "", refused(sentence("There is no save to undo."))
	}
	return edit.LastSave, nil
}

func (a *app) restoreCommand() *cobra.Command {
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "restore ID",
		Short: "Return to the values from before a save",
		Long:  "Return to the values from before a save, or with after-ID to those that it saved.\n'configui history' lists the IDs, and 'configui undo' reverses a restore.",
		Example: `  configui restore --dry-run 3
  configui restore 3
  configui restore after-3`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeVersions(),
		RunE: func(_ *cobra.Command, args []string) error {
			project, err := a.open()
			if err != nil {
				return err
			}
			return a.goBack(project, edit.Edit{Restore: args[0]}, flags)
		},
	}
	flags.addTo(cmd)
	return cmd
}

func (a *app) goBack(project *store.Project, e edit.Edit, flags editFlags) error {
	err := edit.ErrNoSuchVersion // an empty ID would make it an empty e
	if e.Undo != "" || e.Restore != "" {
		err = a.save(project, e, flags)
	}
	if errors.Is(err, edit.ErrNoSuchVersion) {
		return refused(sentence("No save has that ID. 'configui history' lists them."))
	}
	return err
}
