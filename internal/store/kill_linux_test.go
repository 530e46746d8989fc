package store

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"configui/internal/edit"
	"configui/internal/project"

	"golang.org/x/sys/unix"
)

// dieAt has the kernel kill this process when the calling goroutine makes a system call.
func dieAt(t *testing.T, call uint32) {
	t.Helper()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_KILL_PROCESS},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread()
	must(t, unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
	must(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); errno != 0 {
		t.Skipf("this system allows no filter of system calls: %v", errno)
	}
}

func TestAProcessKilledHalfwayThroughAWriteInPlaceLosesNothing(t *testing.T) {
	const folders, whole = "CONFIGUI_TEST_FOLDERS", "A=a-long-value\n# notes\nMINE=kept\n"
	if dir, stateDir, isChild := strings.Cut(os.Getenv(folders), "\n"); isChild {
		a := (&app{t: t, options: project.Options{Dir: dir, StateDir: stateDir}}).restart()
		dieAt(t, unix.SYS_FTRUNCATE) // the new bytes are written, and the old end is still there
		a.save(set("A=1"))
		return
	}
	a := openWith(t, "A=\n", whole)
	must(t, os.Link(a.EnvPath, a.path("twin")))
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	child.Env = append(os.Environ(), folders+"="+a.options.Dir+"\n"+a.options.StateDir)
	output, err := child.CombinedOutput()
	if strings.Contains(string(output), "--- SKIP") {
		t.Skip(string(output))
	}
	if err == nil || !child.ProcessState.Sys().(syscall.WaitStatus).Signaled() {
		t.Fatalf("the save was not killed: %v\n%s", err, output)
	}

	const torn = "A=1\n# notes\nMINE=kept\n\nMINE=kept\n"
	id := a.Interrupted()
	a.wantEnv(torn)
	a.save(edit.Edit{Restore: id})
	wantList(t, []string{id, a.Interrupted(), a.read(".env"), a.read("twin")}, "1", "", whole, whole)
}
