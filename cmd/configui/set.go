package main

import (
	"strings"

	"configui/internal/edit"

	"github.com/spf13/cobra"
)

func (a *app) setCommand() *cobra.Command {
	var flags editFlags
	var expand, fromStdin bool
	cmd := &cobra.Command{
		Use:   "set KEY=VALUE...",
		Short: "Set values, all or none",
		Long: `Set values, all or none. Each is written so that the app's loader reads exactly what you give.
Give a secret with --stdin, which keeps it out of the shell's history and the process list.`,
		Example: `  configui set PORT=8080 DEBUG=false
  configui set API_KEY --stdin
  configui set TLS_KEY --stdin < key.pem
  configui set --expand 'PUBLIC_URL=http://localhost:${PORT}'`,
		Args:              arguments(1, anyNumber),
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveNoSpace, "="),
		RunE: func(cmd *cobra.Command, args []string) error {
			changes, err := parseAssignments(args, fromStdin, expand)
			if err != nil {
				return usageError(cmd, err.Error())
			}
			project, err := a.open()
			if err != nil {
				return err
			}
			if fromStdin {
				if changes[0].Value, err = a.readValue(); err != nil {
					return err
				}
			}
			return a.save(project, edit.Edit{Changes: changes}, flags)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&expand, "expand", false, "write ${NAME} as a reference, not as text")
	cmd.Flags().BoolVar(&fromStdin, "stdin", false, "read one key's value from standard input, unseen on a terminal")
	return cmd
}

// parseAssignments names a malformed argument by its position alone, since it may be a secret.
func parseAssignments(args []string, fromStdin, expand bool) ([]edit.Change, error) {
	changes := make([]edit.Change, len(args))
	for i, arg := range args {
		key, value, found := strings.Cut(arg, "=")
		switch {
		case fromStdin && (len(args) > 1 || value != "" || key == ""):
			return nil, sentence("With --stdin, give one key and no value.")
		case !fromStdin && (!found || key == ""):
			return nil, sentence("Argument %v is not KEY=VALUE. Quote a value that has spaces.", i+1)
		}
		changes[i] = edit.Change{Key: key, Value: value, Expand: expand}
	}
	return changes, nil
}
