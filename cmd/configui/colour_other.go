//go:build !windows

package main

import "io"

// enableColour has nothing to do where terminals always take ANSI sequences.
func enableColour(io.Writer) bool { return true }
