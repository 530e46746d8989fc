package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Become stands in for exec, which Windows lacks: it runs the command on this console, dies with
// it and it with us, and returns its exit status.
func (c Command) Become(environ []string) (status int, err error) {
	job, err := joinDeadlyJob()
	if err != nil {
		return 0, fmt.Errorf("cannot run %s in a job: %w", c.path, err)
	}
	// The console sends Ctrl+C to the command too, and what it means is the command's to decide.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)

	child := &exec.Cmd{Path: c.path, Args: c.args, Env: environ, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	err = child.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return 0, fmt.Errorf("cannot run %s: %w", c.path, err)
	}
	// What the command chose to leave running outlives it, as it would after an exec.
	return child.ProcessState.ExitCode(), setLimits(job, 0)
}

// joinDeadlyJob puts this process, and so its children, in a job that ends them all when this
// process is killed.
func joinDeadlyJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	if err := setLimits(job, windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE|windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK); err != nil {
		return 0, err
	}
	return job, windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}

func setLimits(job windows.Handle, flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}
