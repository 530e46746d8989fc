package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"configui/internal/fields"
)

// Reference is a template's documentation in GitHub's Markdown: a table of keys for each section.
func Reference(schema *fields.Schema) []byte {
	var out bytes.Buffer
	out.WriteString("# Settings\n")
	var section []string
	for i, f := range schema.Fields {
		if i == 0 || !slices.Equal(f.Headings, section) {
			writeHeadings(&out, section, f.Headings)
			out.WriteString("\n| Key | Required | Default | Description |\n| --- | --- | --- | --- |\n")
			section = f.Headings
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", code(f.Key), requirement(f), defaultValue(f), description(f))
	}
	if len(schema.Patterns) > 0 {
		fmt.Fprintf(&out, "\nKeys that match %s may be set too.\n", codeList(schema.Patterns))
	}
	if len(schema.Removed) > 0 {
		out.WriteString("\n## No longer read\n\n| Key | Use instead |\n| --- | --- |\n")
		for _, removal := range schema.Removed {
			fmt.Fprintf(&out, "| %s | %s |\n", code(removal.Key), prose(removal.Replacement))
		}
	}
	return out.Bytes()
}

func writeHeadings(out *bytes.Buffer, previous, section []string) {
	if len(section) == 0 && len(previous) > 0 {
		section = []string{"Other"}
	}
	for depth, title := range section {
		continues := depth == 0 && len(section) > 1 && len(previous) > 0 && previous[0] == title
		if !continues {
			fmt.Fprintf(out, "\n%s %s\n", strings.Repeat("#", depth+2), prose(title))
		}
	}
}

func requirement(f *fields.Field) string {
	switch {
	case f.RequiredWhen != nil && len(f.RequiredWhen.Keys()) > 0:
		return "Depends on " + codeList(f.RequiredWhen.Keys())
	case f.Level == fields.Required:
		return "Yes"
	case f.Level == fields.Recommended:
		return "Recommended"
	}
	return "No"
}

func defaultValue(f *fields.Field) string {
	switch {
	case f.Assumed != "" && (f.Disabled || f.Default == ""):
		return code(f.Assumed)
	case f.Default == "":
		return ""
	case f.Placeholder:
		return code(f.Default) + " (placeholder)"
	case f.Disabled:
		return code(f.Default) + " (commented out)"
	}
	return code(f.Default)
}

func description(f *fields.Field) string {
	var sentences []string
	add := func(applies bool, sentence string) {
		if applies {
			sentences = append(sentences, sentence)
		}
	}
	unmentioned := func(text string) bool { return !strings.Contains(f.Description, text) }
	add(f.Deprecated != "", "**Deprecated:** "+prose(f.Deprecated))
	add(f.Description != "", paragraph(f.Description))
	add(f.Type != fields.Boolean && len(f.Options) > 0 && !f.OpenOptions, "Choices: "+codeList(f.Options)+".")
	add(slices.ContainsFunc(f.FallsBackTo, unmentioned), "Falls back to "+codeList(f.FallsBackTo)+".")
	add(f.Example != "", "Example: "+code(f.Example)+".")
	add(f.Consequence != "", "**If changed:** "+prose(f.Consequence))
	add(f.Secret, "*Secret.*")
	for _, link := range f.Docs {
		add(unmentioned(link), prose(link))
	}
	return strings.Join(sentences, lineBreak)
}
