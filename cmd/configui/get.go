package main

import (
	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/message"
)

func (a *app) getCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "get KEY",
		Short: "Print a value as the app reads it",
		Long:  "Print a value as the app reads it, secret or not, and a newline. A key that is not set exits 1.",
		Example: `  configui get PORT
  psql "$(configui get DATABASE_URL)"`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveDefault, ""),
		RunE:              func(_ *cobra.Command, args []string) error { return a.get(args[0]) },
	}
}

func (a *app) get(key string) error {
	project, snapshot, err := a.loadExisting()
	if err != nil {
		return err
	}
	if text, place, elsewhere := snapshot.EffectiveText(key); elsewhere {
		a.printProblems(a.stderr, []edit.Problem{{Key: key, Place: place, Message: message.New("The app gets its value from here, and not from {0}.", project.EnvName())}})
		return a.emit([]byte(text + "\n"))
	}
	if value, isSet := snapshot.Value(key); isSet {
		text, complete := snapshot.Completed(value)
		if !complete {
			a.printProblems(a.stderr, []edit.Problem{{Key: key, Message: message.New(
				"A reference names something that the file does not set, so the app may get another value from its environment.")}})
		}
		return a.emit([]byte(text + "\n"))
	}
	if snapshot.Schema.Field(key) == nil {
		return refused(unknownKey(snapshot.Schema, key))
	}
	return refused(sentence("%v is not set in %v.", key, project.EnvName()))
}
