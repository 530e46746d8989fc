package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"configui/internal/handlers"
	"configui/internal/project"
	"configui/internal/server"
	"configui/internal/settings"
	"configui/internal/store"
)

func (a *app) addServeAllFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.serveAll, "all", false, "serve every env file of the project, where one would be served")
}

// mayLookAround reports whether the page may read other files than the one that it edits.
func (a *app) mayLookAround(serving settings.Serving) bool {
	return a.serveAll || !serving.Remote && serving.PublicURL == nil
}

// filesToServe opens the folder's own file, and on a local page for which none was named, the project's others.
func (a *app) filesToServe(serving settings.Serving) (handlers.Config, error) {
	isNamed := a.options.Example != "" || a.options.Env != ""
	own, ownErr := a.open()
	_, hasNone := errors.AsType[project.NoChoice](ownErr)
	several := a.serveAll || a.mayLookAround(serving) && !isNamed
	if !several || ownErr != nil && !hasNone {
		return handlers.Config{Project: own}, ownErr
	}
	workspace, err := store.OpenWorkspace(a.options)
	if err != nil {
		return handlers.Config{}, err
	}
	config := handlers.Config{Members: workspace.Members}
	if ownErr == nil {
		config.Project = workspace.Members[0].Project
		return config, nil
	}
	if !slices.ContainsFunc(workspace.Members, func(m *store.Member) bool { return m.Project != nil }) {
		return config, ownErr
	}
	folder, err := os.Getwd()
	config.Name = filepath.Base(folder)
	return config, err
}

func (a *app) subjectOf(config handlers.Config) (server.Subject, error) {
	if config.Project == nil {
		return server.Subject{Name: config.Name, DownloadOnly: a.options.DownloadOnly}, nil
	}
	snapshot, err := config.Project.Load()
	if err != nil {
		return server.Subject{}, err
	}
	return a.subject(config.Project, snapshot), nil
}

// withOtherFiles adds the project's other files to the wizard of run, if --all asks for them.
func (a *app) withOtherFiles(own *store.Project) (handlers.Config, error) {
	config := handlers.Config{Project: own}
	if !a.serveAll {
		return config, nil
	}
	workspace, err := store.OpenWorkspace(a.options)
	if err != nil {
		return config, err
	}
	workspace.Members[0].Project, config.Members = own, workspace.Members
	return config, nil
}
