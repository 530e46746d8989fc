package project

import (
	"slices"
	"strings"
)

// onlyTracked leaves out the files that git does not track, and the folders that hold none that it does.
func (l listing) onlyTracked() listing {
	tracked := map[string]bool{}
	if repositoryOf(l.path) != "" {
		files, _ := runGit(l.path, "ls-files", "-z") // with no answer, nothing counts as tracked
		for file := range strings.SplitSeq(string(files), "\x00") {
			name, _, _ := strings.Cut(file, "/")
			tracked[name] = true
		}
	}
	l.names = slices.DeleteFunc(slices.Clone(l.names), func(name string) bool { return !tracked[name] })
	return l
}
