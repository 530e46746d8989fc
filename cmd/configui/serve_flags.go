package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"configui/internal/settings"
)

func addServerFlags(cmd *cobra.Command, flags []settings.Flag) {
	for _, flag := range flags {
		switch flag.Kind {
		case settings.Text:
			cmd.Flags().String(flag.Name, "", flag.Usage)
		case settings.List:
			cmd.Flags().StringSlice(flag.Name, nil, flag.Usage)
		case settings.Switch, settings.Negation:
			cmd.Flags().Bool(flag.Name, false, flag.Usage)
		}
	}
}

// ownSettings lays the server flags that were given over the environment and --settings.
func (a *app) ownSettings(cmd *cobra.Command) settings.Source {
	given := map[string]string{}
	for _, flag := range settings.ServerFlags() {
		if !cmd.Flags().Changed(flag.Name) {
			continue
		}
		value := cmd.Flags().Lookup(flag.Name).Value
		switch flag.Kind {
		case settings.Text, settings.Switch:
			given[flag.Setting] = value.String()
		case settings.List:
			given[flag.Setting] = strings.Join(value.(pflag.SliceValue).GetSlice(), ",")
		case settings.Negation:
			given[flag.Setting] = strconv.FormatBool(value.String() == "false")
		}
	}
	return a.settings.WithFlags(given)
}
