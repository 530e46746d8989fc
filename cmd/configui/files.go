package main

import (
	"fmt"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"configui/internal/message"
	"configui/internal/store"
)

func (a *app) filesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "files",
		Short: "List the project's env files and their templates",
		Long:  "List the env files in and below this folder, and their templates. Ignored and vendored folders are left out.",
		Example: `  configui files
  configui files --json`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.listFiles(asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}

// workspace opens every file of the project, or only the one that the other commands take.
func (a *app) workspace(all bool) (*store.Workspace, error) {
	if all {
		return store.OpenWorkspace(a.options)
	}
	project, err := a.open()
	if err != nil {
		return nil, err
	}
	return store.Single(project), nil
}

type listedFile struct {
	File     string `json:"file,omitempty"`
	Template string `json:"template"`
	Exists   bool   `json:"exists"`
	Error    string `json:"error,omitempty"`
}

func (a *app) listFiles(asJSON bool) error {
	workspace, err := a.workspace(true)
	if err != nil {
		return err
	}
	files, width := make([]listedFile, len(workspace.Members)), 0
	for i, member := range workspace.Members {
		files[i], width = listedFile{Template: member.Template}, max(width, utf8.RuneCountInString(member.Name))
		if member.Err != nil {
			files[i].Error = message.Of(member.Err).String()
			continue
		}
		_, err := os.Stat(member.Project.EnvPath)
		files[i].File, files[i].Exists = member.Name, err == nil
	}
	if asJSON {
		return a.emitJSON(struct {
			Files []listedFile `json:"files"`
		}{files})
	}
	out := newPage(a.stdout)
	for i, file := range files {
		out.add(bold, fmt.Sprintf("%-*s  ", width, workspace.Members[i].Name))
		switch {
		case file.Error != "":
			out.line(red, file.Error)
		case file.File == file.Template:
			out.line(faint, "its own template")
		case file.Exists:
			out.line(faint, "from "+file.Template)
		default:
			out.add(faint, "from "+file.Template).line(yellow, "  not made yet")
		}
	}
	return out.print()
}
