// Package ahead starts work on another processor before its result is needed.
package ahead

import (
	"runtime"
	"sync"
)

// Start gives a function that waits for the work's result. A panic in the work is raised there,
// so that it ends one request and not the program.
func Start[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	Go(func() {
		defer func() { _ = recover() }()
		result()
	})
	return result
}

// StartFirst is Start for work that takes longer than what the caller does meanwhile. The work gets
// this processor, which is awake and has memory at hand, and the caller moves to another.
func StartFirst[T any](work func() T) func() T {
	result := Start(work)
	runtime.Gosched()
	return result
}

// Go is a go statement for work with deep calls.
func Go(work func()) {
	go func() {
		growStack(0)
		work()
	}()
}

// growStack makes the stack grow once, while it is empty. Each later move would look up every
// function on it, in parts of the binary that are not yet in memory.
//
//go:noinline
func growStack(i int) byte {
	var frame [12 << 10]byte
	frame[i]++
	return frame[0]
}
