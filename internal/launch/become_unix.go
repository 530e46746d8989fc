//go:build unix

package launch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
)

// Become replaces this process with the command, which keeps its ID and so gets its signals. It
// returns only if that fails.
func (c Command) Become(environ []string) (status int, err error) {
	err = syscall.Exec(c.path, c.args, environ)
	var hint string
	switch {
	case errors.Is(err, syscall.E2BIG) && len(environ) > 0:
		longest := slices.MaxFunc(environ, func(a, b string) int { return len(a) - len(b) })
		name, value, _ := strings.Cut(longest, "=")
		hint = fmt.Sprintf(" (the longest variable is %s, at %d KiB)", name, len(value)>>10)
	case errors.Is(err, syscall.ENOEXEC):
		hint = " (a script needs a #! line, and a binary must be built for this machine)"
	case errors.Is(err, syscall.ENOENT):
		hint = " (is the interpreter in its #! line installed, and does that line end without a carriage return?)"
	}
	return 0, fmt.Errorf("cannot run %s: %w%s", c.path, err, hint)
}
