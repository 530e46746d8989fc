package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/launch"
	"configui/internal/server"
	"configui/internal/settings"
	"configui/internal/store"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND [ARGUMENT...]",
		Short: "Start a command with the file's variables, after the setup page if it needs one",
		Long: `Become COMMAND, with the file's variables in its environment. Variables that are already set win.

The page comes first when check has an error, or when there is no .env and something needs
attention. CONFIG_UI_ENABLED=true always serves it. CONFIG_UI_ENABLED=false never does, and
exits 1 on an error.`,
		Example: `  configui run -- npm start
  configui run --remote -- myapp --port 3000`,
		Args: arguments(1, anyNumber),
		RunE: func(cmd *cobra.Command, args []string) error { return a.run(a.ownSettings(cmd), args) },
	}
	addServerFlags(cmd, slices.DeleteFunc(settings.ServerFlags(), func(flag settings.Flag) bool {
		return flag.Setting == settings.DownloadOnly
	}))
	a.addServeAllFlag(cmd)
	cmd.Flags().SetInterspersed(false) // what follows the command's name is the command's, even without --
	return cmd
}

func (a *app) run(source settings.Source, args []string) error {
	wizard, err := source.Wizard()
	if err != nil {
		return err
	}
	command, err := launch.Find(args)
	if err != nil {
		return err
	}
	a.options.EnvironCounts = true
	project, snapshot, err := a.load()
	if err != nil {
		return err
	}
	if wizard == settings.Always || wizard == settings.WhenNeeded && needsWizard(snapshot, a.options.Environ) {
		if finished, err := a.serveWizard(source, project, snapshot, command); !finished {
			return err
		}
		if snapshot, err = project.Load(); err != nil {
			return err
		}
	} else {
		fmt.Fprint(a.stderr, a.subject(project, snapshot).Notes())
	}
	if problems := errorsOf(snapshot); len(problems) > 0 {
		a.printProblems(a.stderr, problems)
		return refused(sentence("%v was not started. Fix the errors above with 'configui set', or in the environment.", command.Name()))
	}
	a.printProblems(a.stderr, publishedSecrets(snapshot))
	return a.become(command, project, snapshot)
}

// publishedSecrets lists those that the command will get. Without a file, become leaves them out.
func publishedSecrets(snapshot *edit.Snapshot) []edit.Problem {
	return slices.DeleteFunc(snapshot.Problems(), func(problem edit.Problem) bool { return !problem.Published || !snapshot.InEffect() })
}

func errorsOf(snapshot *edit.Snapshot) []edit.Problem {
	return slices.DeleteFunc(snapshot.Problems(), func(problem edit.Problem) bool { return !problem.Error })
}

// needsWizard asks more of a first run than of later ones, but nothing that the environment has answered.
func needsWizard(snapshot *edit.Snapshot, environ []string) bool {
	if len(errorsOf(snapshot)) > 0 {
		return true
	}
	if snapshot.Exists {
		return false
	}
	values, answered := snapshot.Plain(), map[string]bool{}
	for _, entry := range environ {
		key, value, _ := strings.Cut(entry, "=")
		if field := snapshot.Schema.Field(key); field != nil {
			values[field.Key], answered[field.Key] = value, true
		}
	}
	return slices.ContainsFunc(snapshot.Schema.Problems(values), func(problem fields.Problem) bool {
		return problem.Kind != fields.Deprecated && !answered[problem.Key]
	})
}

// serveWizard checks the server's settings only now, so that a token file which was taken away after
// the setup does not keep the app from starting.
func (a *app) serveWizard(source settings.Source, project *store.Project, snapshot *edit.Snapshot, command launch.Command) (finished bool, err error) {
	serving, err := source.Serving()
	if err != nil {
		return false, err
	}
	if serving.DownloadOnly {
		return false, sentence("run must save the file that %v needs. Unset %v.", command.Name(), settings.DownloadOnly)
	}
	a.printProblems(a.stderr, errorsOf(snapshot))
	subject := a.subject(project, snapshot)
	subject.Command = command.Name()
	files, err := a.withOtherFiles(project)
	if err != nil {
		return false, err
	}
	ending, err := a.serve(serving, files, subject, a.stderr) // stdout is the command's alone
	switch {
	case err != nil:
		return false, err
	case ending == server.Finished:
		return true, nil
	case ending == server.Idle:
		return false, refused(sentence("%v %v was not started.", ending, command.Name()))
	}
	fmt.Fprintf(a.stderr, "%v %s was not started.\n", ending, printable(command.Name(), ""))
	return false, nil
}

func (a *app) become(command launch.Command, project *store.Project, snapshot *edit.Snapshot) error {
	values, leftOut := snapshot.Variables()
	if len(leftOut) > 0 {
		fmt.Fprintf(a.stderr, "configui: Left for the app to read, since the file of a mode sets them too: %s.\n", printable(strings.Join(leftOut, ", "), ""))
	}
	if !snapshot.InEffect() {
		// The template's values are what was checked, but a published sample secret must not go into use.
		maps.DeleteFunc(values, func(key string, _ envfile.Value) bool {
			field := snapshot.Schema.Field(key)
			return field == nil || field.Placeholder
		})
		fmt.Fprintf(a.stderr, "configui: There is no %s, so the template's values apply, placeholders aside.\n", printable(project.EnvName(), ""))
	}
	environ, err := launch.Environment(os.Environ(), values, settings.SetupToken, settings.SetupTokenFile)
	if err != nil {
		return err
	}
	status, err := command.Become(environ)
	if err != nil {
		return err
	}
	return exitError{code: status}
}
