package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"configui/internal/fields"
)

// An argument in the wrong place may be a secret, so the errors here stand in for cobra's, which quote it.

const anyNumber = -1

func usageError(cmd *cobra.Command, problem string) error {
	return sentence("%s\nUsage: %s\nRun '%s --help' for examples.", problem, cmd.UseLine(), cmd.CommandPath())
}

func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, "An argument is missing.")
		case most != anyNumber && len(args) > most:
			return usageError(cmd, "There are too many arguments.")
		}
		return nil
	}
}

func noSuchCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return usageError(root, "There is no such command. Did you mean "+strings.Join(near, " or ")+"?")
	}
	return usageError(root, "There is no such command.")
}

func flagError(cmd *cobra.Command, err error) error {
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return usageError(cmd, "--"+missing.GetFlag().Name+" needs a value.")
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usageError(cmd, "--"+invalid.GetFlag().Name+" does not take that value.")
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if ok && cmd.Name() != "set" && unknown.GetSpecifiedShortnames() == "" {
		return usageError(cmd, "There is no flag --"+unknown.GetSpecifiedName()+".")
	}
	return usageError(cmd, "An argument starts with a dash, but is not a flag of this command.")
}

// unknownKey names what was given for a key only if it looks like one.
func unknownKey(schema *fields.Schema, key string) error {
	if removal, ok := schema.Removal(key); ok {
		return removal.Message()
	}
	if near := schema.Nearest(key); near != "" && isKeyShaped(strings.ToUpper(key)) {
		return sentence("%v is not in the template. Did you mean %v?", key, near)
	}
	if isKeyShaped(key) {
		return sentence("%v is not in the template.", key)
	}
	return sentence("An argument is not a key of the template. It is not shown, in case it is a secret.")
}

// isKeyShaped tells SOME_KEY from a token in upper case, which has no underscores to break it up.
func isKeyShaped(text string) bool {
	const longestWord = 15
	for word := range strings.SplitSeq(text, "_") {
		if len(word) > longestWord || strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != "" {
			return false
		}
	}
	return text != "" && text[0] >= 'A'
}
