package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/fields"
)

func (a *app) schemaCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "schema [KEY...]",
		Short: "Show what configui makes of the template, and why",
		Example: `  configui schema
  configui schema SMTP_PORT
  configui schema --json`,
		ValidArgsFunction: a.completeKeys(cobra.ShellCompDirectiveDefault, ""),
		RunE: func(cmd *cobra.Command, keys []string) error {
			if asJSON && len(keys) > 0 {
				return usageError(cmd, "--json gives all keys, and takes none.")
			}
			a.options.PrintsTemplate = true
			_, snapshot, err := a.load()
			if err != nil {
				return err
			}
			if asJSON {
				return a.emitJSON(snapshot.Outline())
			}
			return a.printSchema(snapshot.Schema, keys)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the fields as JSON")
	return cmd
}

func (a *app) printSchema(schema *fields.Schema, keys []string) error {
	var chosen []*fields.Field
	for _, key := range keys {
		f := schema.Field(key)
		if f == nil {
			return refused(unknownKey(schema, key))
		}
		chosen = append(chosen, f)
	}
	if len(keys) == 0 {
		chosen = schema.Fields
	}
	out := newPage(a.stdout)
	var section []string
	for i, f := range chosen {
		if i > 0 {
			out.line(plain, "")
		}
		if !slices.Equal(f.Headings, section) {
			section = f.Headings
			out.line(green, "["+strings.Join(section, " > ")+"]").line(plain, "")
		}
		out.addField(f)
	}
	return out.print()
}

func (p *page) addField(f *fields.Field) {
	p.add(bold, f.Key).line(plain, "  "+strings.Join(traits(f), ", "))
	for line := range strings.Lines(f.Description) {
		p.line(plain, "  "+strings.TrimRight(line, "\n"))
	}
	detail := func(label, text string) {
		if text != "" {
			p.add(faint, "  "+label+": ").line(plain, text)
		}
	}
	detail("default", f.Default)
	if f.OpenOptions {
		detail("suggestions", strings.Join(f.Options, ", "))
	} else {
		detail("choices", strings.Join(f.Options, ", "))
	}
	detail("falls back to", strings.Join(f.FallsBackTo, ", "))
	detail("deprecated", f.Deprecated)
	for _, check := range f.Checks {
		if check.IsDeclared() {
			detail("rule", check.Message.String())
		}
	}
	for _, fact := range f.Facts {
		label, why := "guess", fact.Reason.String()
		if fact.Evidence == fields.Declared {
			label = string(fact.Topic)
		}
		if fact.Place != "" {
			why += " (" + fact.Place + ")"
		}
		detail(label, why)
	}
}

func traits(f *fields.Field) []string {
	words := []string{string(f.Type)}
	add := func(applies bool, word string) {
		if applies {
			words = append(words, word)
		}
	}
	add(f.Unit != "", "in "+f.Unit)
	add(f.Level == fields.Required, "required")
	add(f.Level == fields.Recommended, "recommended")
	if f.RequiredWhen != nil {
		words = append(words, "required depending on "+strings.Join(f.RequiredWhen.Keys(), " and "))
	}
	add(f.Secret, "secret")
	add(f.Generate != nil, "can be generated")
	add(f.Placeholder, "placeholder")
	add(f.Disabled, "commented out")
	return words
}
