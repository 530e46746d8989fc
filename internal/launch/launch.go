// Package launch turns configui into the app once the app's settings are ready.
package launch

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
)

// Command is a program and its arguments, fixed before anything is served.
type Command struct {
	path string
	args []string
}

// Find looks args[0] up in configui's own PATH, as a shell would.
func Find(args []string) (Command, error) {
	path, err := exec.LookPath(args[0])
	if err != nil {
		if lookup, ok := errors.AsType[*exec.Error](err); ok {
			err = lookup.Err
		}
		return Command{}, fmt.Errorf("cannot run %q: %w", args[0], err)
	}
	return Command{path: path, args: args}, nil
}

// Name is the program's name. The arguments are left out, since they may hold a secret.
func (c Command) Name() string { return filepath.Base(c.args[0]) }
