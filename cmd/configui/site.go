package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/atomicfile"
	"configui/internal/locale"
	"configui/internal/site"
	"configui/internal/store"
)

func (a *app) siteCommand() *cobra.Command {
	var outFile, title string
	cmd := &cobra.Command{
		Use:   "site --out FILE",
		Short: "Write a page that makes the .env in a browser, with no server",
		Long: `Write one self-contained HTML file to publish with an app's docs. It holds the template and
what committed Compose files and manifests say, and nothing from .env, the history or the environment.`,
		Example: `  configui site --out docs/setup.html --title "My app"
  configui site --out setup.html --loader compose`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if isStandardOutput(outFile) {
				return usageError(cmd, "--out takes the file to write, such as setup.html.")
			}
			return a.site(cmd.Context(), outFile, title, cmd.Flags().Changed("env"))
		},
	}
	cmd.Flags().StringVar(&outFile, "out", "", "the HTML `FILE` to write")
	cmd.Flags().StringVar(&title, "title", "", "the app's `NAME`, for the page's header")
	return cmd
}

func (a *app) site(ctx context.Context, outFile, title string, envIsFlag bool) error {
	options := a.options
	options.DownloadOnly, options.Public = true, true
	project, err := store.Open(options)
	if err != nil {
		return err
	}
	folder, name := filepath.Split(project.TemplatePath)
	isSettings := atomicfile.SameFile(project.TemplatePath, project.EnvPath) || name != ".env" && atomicfile.SameFile(project.TemplatePath, folder+".env")
	if isSettings && !project.HasCommittedTemplate() {
		return refused(sentence("The template is the app's own settings file, whose values must not be published. Name a template with --example FILE."))
	}
	target, err := a.siteTarget(project, outFile)
	if err != nil {
		return err
	}
	if !envIsFlag {
		options.Env = "" // what CONFIG_UI_ENV names is the maintainer's own file
	}
	html, besides, err := site.Build(ctx, options, title)
	if err != nil {
		return err
	}
	if err := writePublicly(target, html); err != nil {
		return err
	}
	report := newPage(a.stdout).line(plain, fmt.Sprintf("Wrote %s (%d KB).", outFile, (len(html)+500)/1000))
	if len(besides) > 0 {
		report.line(plain, "Besides the template, it holds "+strings.Join(besides, ", and ")+".")
	}
	if project.HasCommittedTemplate() {
		report.line(plain, fmt.Sprintf("It holds the committed version of %s, which is this app's template. Before you publish it, see that no real secret was committed.",
			project.Display(project.TemplatePath)))
	}
	return report.print()
}

// siteTarget resolves --out, and keeps it off the project's own files, whether or not they exist yet.
func (a *app) siteTarget(project *store.Project, outFile string) (string, error) {
	target, err := resolveOutput(outFile)
	if err != nil {
		return "", err
	}
	sources := []string{project.EnvPath, project.TemplatePath, a.options.Rules, a.settingsFile}
	for _, language := range locale.All {
		sources = append(sources, project.TemplatePath+"."+language.Tag)
	}
	isTarget := func(source string) bool {
		return atomicfile.SameFile(source, target) || atomicfile.SameFile(filepath.Dir(source), filepath.Dir(target)) && filepath.Base(source) == filepath.Base(target)
	}
	if slices.ContainsFunc(sources, isTarget) || hasSettingsName(target) {
		return "", refused(sentence("--out names a settings file or a template. Choose another, such as setup.html."))
	}
	return target, nil
}
