package project

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Packages lists what the manifests in a folder depend on, in lower case and in order of name.
func Packages(folder string) []string {
	var names []string
	for _, name := range []string{"package.json", "composer.json"} {
		m, _ := readManifest(folder, name)
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(m.Dependencies)), maps.Keys(m.DevDependencies))
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(m.Require)), maps.Keys(m.RequireDev))
	}
	for _, name := range []string{"Gemfile", "requirements.txt", "pyproject.toml", "Pipfile"} {
		raw, _ := readFile(filepath.Join(folder, name))
		for line := range strings.Lines(strings.ToLower(string(raw))) {
			line = strings.TrimLeft(strings.TrimPrefix(strings.TrimSpace(line), "gem "), `"'`)
			if end := strings.IndexAny(line+" ", ` "'=<>~![;#`); end > 0 {
				names = append(names, line[:end])
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
