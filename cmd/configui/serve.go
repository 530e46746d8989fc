package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/handlers"
	"configui/internal/server"
	"configui/internal/settings"
	"configui/internal/store"
)

// serverGCPercent trades a little time for memory, since the page often runs in a small container.
const serverGCPercent = 50

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the settings page (the default)",
		Long: `Serve the settings page and its JSON API, print the sign-in link and open the browser.
Only the token's holder gets in, and only from this machine unless you pass --remote.

Each flag has a CONFIG_UI_* variable. CONFIG_UI_SETUP_TOKEN sets the token, which is otherwise random.`,
		Example: `  configui serve --listen 127.0.0.1:9000 --no-open
  configui serve --remote
  configui serve --public-url https://setup.example.com
  configui serve --download-only`,
		Args: arguments(0, 0),
	}
	a.makeServe(cmd)
	return cmd
}

// makeServe gives a command the flags and the action of serve. The root command gets them too.
func (a *app) makeServe(cmd *cobra.Command) {
	addServerFlags(cmd, settings.ServerFlags())
	a.addServeAllFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		serving, err := a.ownSettings(cmd).Serving()
		if err != nil {
			return err
		}
		a.options.DownloadOnly = serving.DownloadOnly
		files, err := a.filesToServe(serving)
		if err != nil {
			return err
		}
		subject, err := a.subjectOf(files)
		if err != nil {
			return err
		}
		ending, err := a.serve(serving, files, subject, a.stdout)
		if err == nil {
			fmt.Fprintln(a.stdout, ending)
		}
		return err
	}
}

// serve shows the page until it is finished, left unused or sent a signal.
func (a *app) serve(serving settings.Serving, config handlers.Config, subject server.Subject, banner io.Writer) (server.Ending, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The browser and git inherit our environment.
	if err := os.Unsetenv(settings.SetupToken); err != nil {
		return 0, err
	}
	a.gcDelay.Stop()
	debug.SetGCPercent(serverGCPercent)
	log := server.NewLog(a.stderr)
	serving.Machine, serving.Log = server.ThisMachine(), log
	web, err := server.New(serving.Options)
	if err != nil {
		return 0, err
	}
	fmt.Fprint(banner, web.Banner(subject))
	if !serving.NoOpen {
		web.OpenBrowser()
	}
	config.Gate, config.Log, config.Finish, config.Command = web.Gate(), log, web.Finish, subject.Command
	config.LookAround, config.All = a.mayLookAround(serving), a.serveAll
	return web.Serve(ctx, handlers.New(config))
}

func (a *app) subject(project *store.Project, snapshot *edit.Snapshot) server.Subject {
	subject := server.Subject{
		Name:         project.Name,
		File:         project.EnvName(),
		DownloadOnly: project.DownloadOnly,
		Interrupted:  project.Interrupted(),
	}
	if snapshot.Exists && !atomicfile.SameFile(a.settingsFile, project.EnvPath) {
		subject.IgnoredKeys = slices.DeleteFunc(slices.Sorted(maps.Keys(snapshot.Values)), func(key string) bool {
			return !strings.HasPrefix(key, settings.NamePrefix)
		})
	}
	return subject
}
