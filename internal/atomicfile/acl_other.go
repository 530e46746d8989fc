//go:build unix && !darwin

package atomicfile

// sameAccessList has nothing to compare: on Linux the list is an extended attribute, and is copied with the others.
func sameAccessList(_, _ string) bool { return true }
