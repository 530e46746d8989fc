package main

import (
	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/export"
	"configui/internal/store"
)

// completeFromProject offers what list finds, and nothing where the project does not open.
func (a *app) completeFromProject(directive cobra.ShellCompDirective, list func(*store.Project, *edit.Snapshot) []string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		var offers []string
		if a.readSettings() == nil {
			if project, snapshot, err := a.load(); err == nil {
				offers = list(project, snapshot)
			}
		}
		return offers, directive | cobra.ShellCompDirectiveNoFileComp
	}
}

func (a *app) completeKeys(directive cobra.ShellCompDirective, suffix string) cobra.CompletionFunc {
	return a.completeFromProject(directive, func(_ *store.Project, s *edit.Snapshot) (keys []string) {
		for _, f := range s.Schema.Fields {
			keys = append(keys, printable(f.Key, "")+suffix)
		}
		return keys
	})
}

func (a *app) completeVersions() cobra.CompletionFunc {
	return a.completeFromProject(cobra.ShellCompDirectiveKeepOrder, func(project *store.Project, _ *edit.Snapshot) (ids []string) {
		versions, _ := project.History()
		for _, v := range versions {
			ids = append(ids, cobra.CompletionWithDesc(v.ID, savedAt(v)))
		}
		return ids
	})
}

func completeLoaders(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, loader := range envfile.All() {
		names = append(names, cobra.CompletionWithDesc(loader.Name, loader.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeFormats(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, format := range export.Formats() {
		names = append(names, cobra.CompletionWithDesc(format.Name, format.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
