package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/atomicfile"
	"configui/internal/export"
	"configui/internal/message"
	"configui/internal/store"
)

func (a *app) exportCommand() *cobra.Command {
	var format, outFile string
	cmd := &cobra.Command{
		Use:   "export --format FORMAT",
		Short: "Write the values as JSON, for Kubernetes, or for another loader",
		Long:  "Write every value, secrets included and references resolved, as json, for kubernetes, or for a loader that 'configui loader' lists.",
		Example: `  configui export --format json
  configui export --format kubernetes --out env.yaml
  configui export --format docker --out docker.env`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var names []string
			for _, known := range export.Formats() {
				names = append(names, known.Name)
			}
			if !slices.Contains(names, format) {
				return usageError(cmd, "--format takes one of "+strings.Join(names, ", ")+".")
			}
			return a.export(format, outFile)
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`: json, kubernetes or a loader's name")
	cmd.Flags().StringVar(&outFile, "out", "", "write to this `FILE`, readable by its owner alone")
	_ = cmd.RegisterFlagCompletionFunc("format", completeFormats) // fails only for a flag that does not exist
	return cmd
}

func (a *app) export(format, outFile string) error {
	project, snapshot, err := a.loadExisting()
	if err != nil {
		return err
	}
	product, err := export.Write(format, project.Name, snapshot)
	if err != nil {
		return refused(err)
	}
	if keys := export.Incomplete(snapshot); len(keys) > 0 {
		a.printProblems(a.stderr, []store.Problem{{Message: message.Verbatim(
			"These keys have a reference that the file alone cannot resolve, so the app may get another value than the export has: " + strings.Join(keys, ", ") + ".")}})
	}
	if outFile == "" {
		return a.emit(product)
	}
	if isSameFile(outFile, project.EnvPath) || isSameFile(outFile, project.TemplatePath) {
		return refused(sentence("--out names a file that the export is made from. Choose another."))
	}
	return writePrivately(outFile, product)
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// writePrivately narrows an existing file's mode first, because a replacement keeps it.
func writePrivately(path string, content []byte) error {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = atomicfile.Resolve(path)
	}
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return sentence("%s is not a regular file.", path)
		}
		if err := os.Chmod(path, 0o600); err != nil {
			return err
		}
	}
	return atomicfile.Replace(path, content)
}
