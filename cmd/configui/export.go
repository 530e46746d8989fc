package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/atomicfile"
	"configui/internal/export"
)

func (a *app) exportCommand() *cobra.Command {
	var format, outFile string
	var force bool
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
			return a.export(format, outFile, force)
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`: json, kubernetes or a loader's name")
	cmd.Flags().StringVar(&outFile, "out", "", "write to this `FILE`, readable by its owner alone")
	cmd.Flags().BoolVar(&force, "force", false, "export references that cannot be resolved; replace a settings file or a file that git tracks")
	_ = cmd.RegisterFlagCompletionFunc("format", completeFormats) // fails only for a flag that does not exist
	return cmd
}

func (a *app) export(format, outFile string, force bool) error {
	project, snapshot, err := a.loadExisting()
	if err != nil {
		return err
	}
	product, err := export.Write(format, snapshot, force)
	if unresolved, ok := errors.AsType[*export.Unresolved](err); ok {
		return refused(sentence("%v Set it in the file, or add --force.", unresolved))
	}
	if err != nil {
		return refused(err)
	}
	if caveat := export.Caveat(snapshot); !caveat.IsZero() {
		if err := newPage(a.stderr).add(yellow, "warning  ").line(plain, caveat.String()).print(); err != nil {
			return err
		}
	}
	if isStandardOutput(outFile) {
		return a.emit(product)
	}
	target, err := resolveOutput(outFile)
	if err != nil {
		return err
	}
	if atomicfile.SameFile(target, project.EnvPath) || atomicfile.SameFile(target, project.TemplatePath) {
		return refused(sentence("--out names a file that the export is made from. Choose another."))
	}
	if _, err := os.Stat(target); err == nil && hasSettingsName(target) && !force {
		return refused(sentence("%v exists, and may hold settings of its own. Add --force to replace it.", outFile))
	}
	if mayBeCommitted(target) && !force {
		return refused(sentence("Git tracks %v, or would not say, so the secrets in the export could be committed. Choose another file, or add --force.", outFile))
	}
	return writePrivately(target, product)
}
