package launch

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
)

// Environment adds a file's variables to the process's own, which win even when empty. The file
// never supplies PATH: a script's `#!/usr/bin/env` line would let it choose the program.
func Environment(process []string, file map[string]string) ([]string, error) {
	taken := map[string]bool{"PATH": true}
	for _, entry := range process {
		taken[nameOf(entry)] = true
	}
	environ := slices.Clone(process)
	for _, name := range slices.Sorted(maps.Keys(file)) {
		switch {
		case taken[nameOf(name)]:
		case strings.ContainsRune(file[name], 0):
			return nil, fmt.Errorf("the value of %s has a NUL character, which no environment can hold", name)
		default:
			environ = append(environ, name+"="+file[name])
		}
	}
	return environ, nil
}

// Without returns environ less the named variables.
func Without(environ []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(entry string) bool { return slices.Contains(names, nameOf(entry)) })
}

// nameOf is the name in NAME=value, in the form in which the system compares names.
func nameOf(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	if runtime.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}
