// Package testenv finds the real programs that tests run against.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Program returns the path of the first of the names that is installed. A name may be a glob,
// for programs that their package keeps off PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
		if paths, _ := filepath.Glob(name); filepath.IsAbs(name) && len(paths) > 0 {
			return paths[len(paths)-1]
		}
	}
	Missing(t, names[0])
	return ""
}

// Missing skips the test with a notice, or fails it in CI, which installs everything.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and CI must have it", what)
	}
	t.Skipf("%s is not installed", what)
}
