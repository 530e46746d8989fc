package main

import (
	"cmp"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/project"
	"configui/internal/settings"
	"configui/internal/store"
)

// version is set by a release build: -ldflags "-X main.version=v1.2.3".
var version string

// app is what all commands share.
type app struct {
	serveAll       bool // --all of serve and run
	stdin          io.Reader
	stdout, stderr io.Writer
	options        project.Options // from the four shared flags and their CONFIG_UI_* names
	gcDelay        runtime.Cleanup // the server stops it, to set a pace of its own
	settingsFile   string
	settings       settings.Source // the environment over settingsFile
}

// rootCommand builds only the command that the first argument names, if it names one.
func (a *app) rootCommand(first string) *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click on Windows opens the page like any other start
	root := &cobra.Command{
		Use:   "configui",
		Short: "Edit an app's .env safely, guided by its .env.example",
		Long: `configui turns an app's .env.example into a settings page and a command line for its .env.
With no command it opens the page.

Exit status: 0 done, 1 refused or problems found, 2 could not run.`,
		Example: `  configui
  configui set PORT=8080
  configui check --env .env.production`,
		Version:           buildVersion(),
		Args:              noSuchCommand,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.readSettings() },
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	a.addSharedFlags(root)
	commands := a.commands()
	if at := slices.IndexFunc(commands, func(c command) bool { return c.name == first }); at >= 0 {
		commands, root.CompletionOptions.DisableDefaultCmd = commands[at:at+1], true
	} else {
		a.makeServe(root)
	}
	for _, c := range commands {
		root.AddCommand(c.build())
	}
	return root
}

type command struct {
	name  string
	build func() *cobra.Command
}

func (a *app) commands() []command {
	return []command{
		{"serve", a.serveCommand},
		{"run", a.runCommand},
		{"init", a.initCommand},
		{"get", a.getCommand},
		{"set", a.setCommand},
		{"unset", a.unsetCommand},
		{"check", a.checkCommand},
		{"explain", a.explainCommand},
		{"files", a.filesCommand},
		{"diff", a.diffCommand},
		{"repair", a.repairCommand},
		{"loader", a.loaderCommand},
		{"sync", a.syncCommand},
		{"history", a.historyCommand},
		{"undo", a.undoCommand},
		{"restore", a.restoreCommand},
		{"import", a.importCommand},
		{"export", a.exportCommand},
		{"schema", a.schemaCommand},
		{"docs", a.docsCommand},
		{"site", a.siteCommand},
	}
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&a.options.Example, "example", "", "the template `FILE` (default: .env.example or another usual name)")
	flags.StringVar(&a.options.Env, "env", "", "the `FILE` to edit (default: the one that the template is for)")
	flags.StringVar(&a.options.Rules, "rules", "", "a `FILE` of decorators for a template that you cannot change")
	flags.StringSliceVar(&a.options.Loaders, "loader", nil, "the `NAME` of each loader that reads the file (default: detected)")
	flags.StringSliceVar(&a.options.Compose, "compose", nil, "each Compose `FILE` in use (default: those that Compose would take)")
	flags.StringSliceVar(&a.options.Allow, "allow", nil, "each `KEY` that may be set although the template lacks it")
	flags.BoolVar(&a.options.AllowCompose, "allow-compose", false, "allow every key that the Compose files take")
	flags.StringVar(&a.settingsFile, "settings", "", "a `FILE` of configui's own CONFIG_UI_* settings")
	_ = root.RegisterFlagCompletionFunc("loader", completeLoaders) // fails only for a flag that does not exist
}

// readSettings fills in the options that no flag gave.
func (a *app) readSettings() error {
	environ := os.Environ()
	source, err := settings.Load(a.settingsFile, environ)
	if err != nil {
		return err
	}
	a.settings = source
	o := &a.options
	o.Environ = environ
	o.Example = cmp.Or(o.Example, source.Get(settings.Example))
	o.Env = cmp.Or(o.Env, source.Get(settings.Env))
	o.Rules = cmp.Or(o.Rules, source.Get(settings.Rules))
	if len(o.Loaders) == 0 {
		o.Loaders = strings.Fields(strings.ReplaceAll(source.Get(settings.Loader), ",", " "))
	}
	return nil
}

func (a *app) open() (*store.Project, error) { return store.Open(a.options) }

func (a *app) load() (*store.Project, *edit.Snapshot, error) {
	project, err := a.open()
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := project.Load()
	return project, snapshot, err
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// loadExisting is load for commands that would otherwise pass the template's values off as the file's.
func (a *app) loadExisting() (*store.Project, *edit.Snapshot, error) {
	project, snapshot, err := a.load()
	if err == nil && !snapshot.InEffect() {
		err = refused(sentence("There is no %v yet. Run 'configui init' to create it.", project.EnvName()))
	}
	return project, snapshot, err
}
