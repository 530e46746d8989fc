package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"configui/internal/edit"
)

func (a *app) diffCommand() *cobra.Command {
	var keys []string
	var flags editFlags
	cmd := &cobra.Command{
		Use:   "diff FILE",
		Short: "Compare with another env file, key by key",
		Long:  "List the keys that differ from another env file, with secrets masked, and the secrets that both files have. The other file is only read.",
		Example: `  configui diff .env.staging
  configui diff .env.staging --copy SMTP_HOST,SMTP_PORT`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.diff(args[0], keys, flags) },
	}
	cmd.Flags().StringSliceVar(&keys, "copy", nil, "give each `KEY` the value that the other file has")
	flags.addTo(cmd)
	return cmd
}

func (a *app) diff(file string, keys []string, flags editFlags) error {
	project, here, err := a.load()
	if err != nil {
		return err
	}
	path, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	there, err := project.LoadOther(path)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if _, set := there.Value(key); !set {
			return refused(sentence("%v is not set in %v.", key, there.Names.Env))
		}
	}
	if len(keys) > 0 {
		return a.save(project, edit.CopyFrom(there, keys...), flags)
	}
	name := here.Names.Env
	if !here.InEffect() {
		name = here.Names.Template
	}
	out := newPage(a.stdout)
	out.addComparison(edit.Compare(here, there), name, there.Names.Env)
	return out.print()
}

func (p *page) addComparison(c edit.Comparison, here, there string) {
	const widestColumn = 48
	shown := func(value string, set bool) string {
		if !set {
			return "(not set)"
		}
		if value == "" {
			return "(empty)"
		}
		return value
	}
	keyWidth, width := 0, len(here)
	for _, row := range c.Rows {
		keyWidth, width = max(keyWidth, len(row.Key)), max(width, min(widestColumn, utf8.RuneCountInString(shown(row.Here, row.InHere))))
	}
	if len(c.Rows) == 0 {
		p.line(plain, here+" and "+there+" have the same values.")
	} else {
		p.line(faint, fmt.Sprintf("%-*s  %-*s  %s", keyWidth, "", width, here, there))
	}
	for _, row := range c.Rows {
		p.add(bold, fmt.Sprintf("%-*s  ", keyWidth, row.Key))
		p.line(plain, fmt.Sprintf("%-*s  %s", width, shown(row.Here, row.InHere), shown(row.There, row.InThere)))
	}
	if len(c.Shared) > 0 {
		p.line(plain, "").add(yellow, "warning  ")
		p.line(plain, "Both files have the same secret in "+strings.Join(c.Shared, ", ")+". Whoever can read one can get into the other, so give each stage its own.")
	}
}
