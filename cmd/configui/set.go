package main

import (
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/store"
)

type setFlags struct {
	editFlags
	expand, fromStdin, hash, generate, all bool
}

func (a *app) setCommand() *cobra.Command {
	var flags setFlags
	var e edit.Edit
	cmd := &cobra.Command{
		Use:   "set KEY=VALUE...",
		Short: "Set values, all or none",
		Long: `Set values, all or none. Each is written so that the app's loader reads exactly what you give, and the
values that must agree with it follow. Give a secret with --stdin, which keeps it out of the shell's
history and the process list.`,
		Example: `  configui set PORT=8080 DEBUG=false
  configui set API_KEY --stdin
  configui set TLS_KEY --stdin < key.pem
  configui set --generate SESSION_SECRET
  configui set ADMIN_PASSWORD_HASH --stdin --hash
  configui set --url https://notes.example.org
  configui set --expand 'PUBLIC_URL=http://localhost:${PORT}'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if e.URL != "" && !flags.fromStdin && !flags.generate {
				return nil
			}
			return arguments(1, anyNumber)(cmd, args)
		},
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveNoSpace, "="),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if e.Changes, err = flags.parse(args); err != nil {
				return usageError(cmd, err.Error())
			}
			var project *store.Project
			if !flags.all {
				if project, err = a.open(); err != nil {
					return err
				}
			}
			if flags.fromStdin {
				if e.Changes[0].Value, err = a.readValue(); err != nil {
					return err
				}
			}
			if flags.all {
				return a.setAll(e, flags.editFlags)
			}
			return a.save(project, e, flags.editFlags)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.expand, "expand", false, "write ${NAME} as a reference, not as text")
	cmd.Flags().BoolVar(&flags.fromStdin, "stdin", false, "read one key's value from standard input, unseen on a terminal")
	cmd.Flags().BoolVar(&flags.hash, "hash", false, "with --stdin: read a password, and store its hash")
	cmd.Flags().BoolVar(&flags.generate, "generate", false, "make up a new secret for each key")
	cmd.Flags().BoolVar(&flags.all, "all", false, "have the project's other env files follow too")
	cmd.Flags().BoolVar(&e.Only, "only", false, "leave linked and derived values as they are")
	cmd.Flags().BoolVar(&e.KeepSamples, "keep-samples", false, "make up no secrets if this creates the file")
	cmd.Flags().StringVar(&e.URL, "url", "", "move the app to this `address`")
	return cmd
}

// parse names a malformed argument by its position alone, since it may be a secret.
func (f setFlags) parse(args []string) ([]edit.Change, error) {
	switch {
	case f.hash && (!f.fromStdin || f.expand):
		return nil, sentence("--hash goes with --stdin alone, which keeps the password out of the shell's history.")
	case f.generate && (f.fromStdin || f.expand):
		return nil, sentence("--generate goes with neither --stdin nor --expand.")
	}
	changes := make([]edit.Change, len(args))
	for i, arg := range args {
		key, value, found := strings.Cut(arg, "=")
		isBareKey := key != "" && value == ""
		switch {
		case f.fromStdin && (len(args) > 1 || !isBareKey):
			return nil, sentence("With --stdin, give one key and no value.")
		case f.generate && !isBareKey:
			return nil, sentence("With --generate, give keys and no values.")
		case !f.fromStdin && !f.generate && (!found || key == ""):
			return nil, sentence("Argument %v is not KEY=VALUE. Quote a value that has spaces.", i+1)
		}
		changes[i] = edit.Change{Key: key, Value: value, Expand: f.expand, Generate: f.generate, Hash: f.hash}
	}
	return changes, nil
}
