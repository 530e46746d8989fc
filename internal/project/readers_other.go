//go:build !linux

package project

import "configui/internal/edit"

// readersOf gives nil, since Docker Desktop lets any container's user read a mounted file.
func readersOf(string) *edit.Readers { return nil }
