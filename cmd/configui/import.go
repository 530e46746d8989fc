package main

import (
	"slices"

	"configui/internal/edit"

	"github.com/spf13/cobra"
)

func (a *app) importCommand() *cobra.Command {
	var flags editFlags
	var partial, asRead, asWritten bool
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Take values from another .env",
		Long: `Take values from another .env, or from standard input for "-", and show key by key what is added,
changed, refused or ignored. Keys that the template lacks are ignored. A refusal stops the whole import.
So does a line such as PASSWORD=abc#def, which the loaders read otherwise than it seems meant, until you choose.`,
		Example: `  configui import --dry-run old.env
  configui import --partial old.env
  ssh staging cat app/.env | configui import -`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var reading edit.Reading
			switch {
			case asRead && asWritten:
				return usageError(cmd, "Give --as-read or --as-written, not both.")
			case asRead:
				reading = edit.AsRead
			case asWritten:
				reading = edit.AsWritten
			}
			return a.importFile(args[0], partial, reading, flags)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&partial, "partial", false, "save the rest even if some values are refused")
	cmd.Flags().BoolVar(&asWritten, "as-written", false, "take all the text of a line that can be read in two ways")
	cmd.Flags().BoolVar(&asRead, "as-read", false, "take what the loaders read from such a line")
	return cmd
}

func (a *app) importFile(path string, partial bool, reading edit.Reading, flags editFlags) error {
	project, err := a.open()
	if err != nil {
		return err
	}
	raw, err := a.readFile(path)
	if err != nil {
		return err
	}
	e := edit.Edit{Import: raw, ForceAll: flags.force}
	review, err := project.Try(e)
	if err == nil && len(review.Doubts) > 0 && reading != 0 {
		e.Readings = map[string]edit.Reading{}
		for _, doubt := range review.Doubts {
			e.Readings[doubt.Key] = reading
		}
		review, err = project.Try(e)
	}
	if err != nil {
		return err
	}
	if !partial && slices.ContainsFunc(review.Skipped, func(s edit.Skipped) bool { return s.Refused }) {
		out := newPage(a.stderr)
		out.addDifferences("", review.Differences)
		out.addSkipped(review.Skipped)
		return out.line(plain, "Nothing was written. Add --partial to import the rest.").refuse()
	}
	return a.save(project, e, flags)
}
