// Configui turns an app's .env.example into a settings page and a command line for its .env.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	_ "time/tzdata" // zone names work in a container that has no zone files
)

// The exit statuses besides 0.
const (
	statusRefused     = 1 // refused, or problems found
	statusCouldNotRun = 2 // usage, I/O, a limit
)

func main() {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, gcDelay: delayFirstCollection()}
	os.Exit(a.execute(os.Args[1:]))
}

// delayFirstCollection lets the heap reach 32 MB, and not 4, before it is first collected. Most commands
// have ended by then, and would have freed little. The cleanup brings the usual pace back.
func delayFirstCollection() runtime.Cleanup {
	if os.Getenv("GOGC") != "" {
		return runtime.Cleanup{}
	}
	return runtime.AddCleanup(new(*int), func(usual int) { debug.SetGCPercent(usual) }, debug.SetGCPercent(800))
}

// execute runs a command line and returns its exit status.
func (a *app) execute(args []string) int {
	first := ""
	if len(args) > 0 {
		first = args[0]
	}
	root := a.rootCommand(first)
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	fmt.Fprintln(a.stderr, "configui:", printable(err.Error(), "\n"))
	if _, ok := errors.AsType[refusal](err); ok {
		return statusRefused
	}
	return statusCouldNotRun
}

// exitError ends a command that has already said why.
type exitError struct{ code int }

func (e exitError) Error() string { return fmt.Sprint("exit status ", e.code) }

type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// refused marks an error as a "no" from a command that could run.
func refused(err error) error { return refusal{err} }

// sentence is an error in whole sentences. It is no message.Text, because the command line is not translated.
func sentence(format string, args ...any) error { return fmt.Errorf(format, args...) }
