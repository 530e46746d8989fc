//go:build unix

package realserver

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const startLimit = 2 * time.Minute

// home is a server's folder.
type home struct {
	t          testing.TB
	dir        string
	credential *syscall.Credential
}

func newHome(t testing.TB) home {
	t.Helper()
	dir, err := os.MkdirTemp("", "server") // t.TempDir is closed to other users
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return home{t: t, dir: dir}
}

// unprivileged gives the folder and its programs to nobody if this is root, as databases insist.
func (h home) unprivileged() home {
	if os.Geteuid() == 0 {
		const nobody = 65534
		h.credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		h.own(h.dir)
	}
	return h
}

func (h home) own(path string) {
	if h.credential != nil {
		must(h.t, os.Chown(path, int(h.credential.Uid), int(h.credential.Gid)))
	}
}

func (h home) path(name string) string { return filepath.Join(h.dir, name) }

func (h home) write(name string, content []byte) string {
	must(h.t, os.WriteFile(h.path(name), content, 0o600))
	h.own(h.path(name))
	return h.path(name)
}

func (h home) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = h.dir, []string{"LC_ALL=C", "PATH=/usr/bin:/bin:/usr/sbin", "HOME=" + h.dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: h.credential}
	return cmd
}

func (h home) run(cmd *exec.Cmd) {
	h.t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil {
		h.t.Fatalf("%s: %v\n%s", cmd.Path, err, out)
	}
}

// start returns once the server has logged that it is ready. The signal stops it at the test's end.
func (h home) start(server *exec.Cmd, ready string, stop os.Signal) {
	h.t.Helper()
	log, err := os.Create(h.path("log"))
	must(h.t, err)
	defer log.Close()
	server.Stdout, server.Stderr = log, log
	must(h.t, server.Start())
	ended := make(chan struct{})
	go func() {
		_ = server.Wait()
		close(ended)
	}()
	h.t.Cleanup(func() {
		_ = server.Process.Signal(stop)
		<-ended
	})
	for limit := time.After(startLimit); ; {
		logged, _ := os.ReadFile(log.Name())
		if strings.Contains(string(logged), ready) {
			return
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ended:
		case <-limit:
		}
		logged, _ = os.ReadFile(log.Name())
		h.t.Fatalf("%s did not start:\n%s", server.Path, logged)
	}
}
