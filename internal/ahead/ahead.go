// Package ahead starts work on another processor before its result is needed.
package ahead

import "sync"

// Start gives a function that waits for the work's result. A panic in the work is raised there,
// so that it ends one request and not the program.
func Start[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }()
		result()
	}()
	return result
}
