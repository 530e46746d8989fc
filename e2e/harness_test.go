// Package e2e tests the built binary as people use it: started in a project's folder, and visited
// in Chromium. All traffic stays on loopback.
package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long any one step may take. It is generous, and only a failing test spends it.
const patience = 30 * time.Second

var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "configui-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if output, err := exec.Command("go", "build", "-o", dir, "../cmd/configui").CombinedOutput(); err != nil {
		return fmt.Errorf("building configui: %w\n%s", err, output)
	}
	if binary, err = exec.LookPath(filepath.Join(dir, "configui")); err != nil {
		return err
	}
	defer func() { closeChromium() }()
	m.Run() // the testing package exits with its result
	return nil
}

// dependOnSources has a test list the binary's sources, so that `go test` does not answer from its
// cache once they change.
var dependOnSources = sync.OnceValue(func() error {
	for _, dir := range []string{"../cmd", "../internal", "../web"} {
		if err := filepath.WalkDir(dir, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return err
		}
	}
	return nil
})

// project is an app's folder, with a home folder of its own beside it.
type project struct {
	t         testing.TB
	dir, home string
	environ   []string // all that configui sees of an environment; append to it before start
}

func newProject(t testing.TB, template string) *project {
	t.Helper()
	must(t, dependOnSources())
	root := t.TempDir()
	p := &project{t: t, dir: filepath.Join(root, "app"), home: filepath.Join(root, "home")}
	p.environ = []string{"HOME=" + p.home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	must(t, os.Mkdir(p.home, 0o700))
	p.write(".env.example", template)
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, content string) {
	p.t.Helper()
	must(p.t, os.MkdirAll(filepath.Dir(p.path(name)), 0o700))
	must(p.t, os.WriteFile(p.path(name), []byte(content), 0o600))
}

func (p *project) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.path(name))
	must(p.t, err)
	return string(content)
}

// process is a running configui, or another program that a test started.
type process struct {
	t    testing.TB
	cmd  *exec.Cmd
	done chan struct{}
	link string // the first link that it printed; it signs in unless the token was configured

	mu      sync.Mutex
	printed bytes.Buffer
}

var linkPattern = regexp.MustCompile(`(?m)^  (https?://\S+)\n`)

// start runs a command that serves the page, such as "serve" or "run", "--", "myapp", and waits for
// its link. It listens on a free loopback port unless the arguments say where.
func (p *project) start(args ...string) *process {
	p.t.Helper()
	server := p.spawn(args...)
	server.waitForOutput("Ctrl+C")
	server.link = linkPattern.FindStringSubmatch(server.output())[1]
	return server
}

// spawn runs configui without waiting for anything.
func (p *project) spawn(args ...string) *process {
	p.t.Helper()
	cmd := exec.Command(binary, args...)
	cmd.Dir = p.dir
	cmd.Env = append([]string{"CONFIG_UI_LISTEN=127.0.0.1:0", "CONFIG_UI_NO_OPEN=true"}, p.environ...)
	return startProcess(p.t, cmd)
}

func startProcess(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{t: t, cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p, p, time.Second
	must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // wait reads the status
		close(p.done)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		<-p.done
		if t.Failed() {
			t.Logf("%s printed:\n%s", filepath.Base(cmd.Path), p.output())
		}
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(text)
}

// output is stdout and stderr so far.
func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

func (p *process) waitForOutput(text string) {
	p.t.Helper()
	printed := func() bool { return strings.Contains(p.output(), text) }
	if !eventually(func() bool { return p.ended() || printed() }) || !printed() {
		p.t.Fatalf("%q was never printed", text)
	}
}

// wait returns the exit status.
func (p *process) wait() int {
	p.t.Helper()
	if !eventually(p.ended) {
		p.t.Fatal("the process is still running")
	}
	return p.cmd.ProcessState.ExitCode()
}

// stop sends SIGTERM and returns the exit status.
func (p *process) stop() int {
	p.t.Helper()
	must(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	return p.wait()
}

// freeAddress is for a server whose address must be known before it starts.
func freeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
