package launch

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"configui/internal/envfile"
)

// maxEnvironmentSize is more than any system lets a program start with.
const maxEnvironmentSize = 16 << 20

// Environment is what the command gets: the process's variables, which win even when empty, and then
// the file's. References in the file see the process's variables too.
//
// The withheld names are in neither, and no reference reaches them. The file never supplies PATH,
// with which it could choose the program behind a script's `#!/usr/bin/env` line.
func Environment(process []string, file map[string]envfile.Value, withheld ...string) ([]string, error) {
	var environ []string
	scope := scope{values: map[string]string{}, unlikeFile: map[string]bool{}}
	for _, entry := range process {
		if name, value, _ := strings.Cut(entry, "="); !slices.Contains(withheld, fold(name)) {
			environ = append(environ, entry)
			scope.values[fold(name)], scope.unlikeFile[fold(name)] = value, true
		}
	}
	for _, name := range withheld {
		scope.unlikeFile[name] = true
		scope.hidden = append(scope.hidden, file[name].Text)
	}

	size := 0
	for _, name := range inFileOrder(file) {
		if scope.unlikeFile[fold(name)] {
			continue
		}
		text := scope.assign(name, file[name])
		if size += len(text); size > maxEnvironmentSize {
			return nil, fmt.Errorf("the values up to %s add up to more than %d MiB, which no environment can hold", name, maxEnvironmentSize>>20)
		}
		// Line 0 is a value that the app takes from its template itself, and may yet override.
		if fold(name) != "PATH" && file[name].Line > 0 {
			environ = append(environ, name+"="+text)
		}
	}
	return environ, nil
}

// scope is what a reference can see at some line of the file.
type scope struct {
	values     map[string]string
	unlikeFile map[string]bool // names whose value is not the one that reading the file alone gave
	hidden     []string        // the file's values for the withheld names
}

// assign keeps the loaders' own reading of a value, unless something that it refers to has changed.
func (s scope) assign(name string, value envfile.Value) string {
	changed := slices.ContainsFunc(value.References, func(referred string) bool { return s.unlikeFile[fold(referred)] })
	// A line that is set again further down can carry a hidden value without naming it.
	leaks := slices.ContainsFunc(s.hidden, func(hidden string) bool { return hidden != "" && strings.Contains(value.Text, hidden) })
	text := value.Text
	if value.Expression != "" && (changed || leaks) {
		text = envfile.Resolve(value.Expression, s.lookup)
		s.unlikeFile[fold(name)] = true
	}
	s.values[fold(name)] = text
	return text
}

func (s scope) lookup(name string) (string, bool) {
	value, set := s.values[fold(name)]
	return value, set
}

func inFileOrder(file map[string]envfile.Value) []string {
	return slices.SortedFunc(maps.Keys(file), func(a, b string) int {
		return cmp.Or(cmp.Compare(file[a].Line, file[b].Line), cmp.Compare(a, b))
	})
}

// fold gives a name the form in which the system compares it.
func fold(name string) string {
	if runtime.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}
