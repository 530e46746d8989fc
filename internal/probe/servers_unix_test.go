//go:build unix

package probe

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// start runs a server until the test ends, and returns once it has logged that it is ready.
func start(t *testing.T, server *exec.Cmd, ready string) {
	t.Helper()
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	server.Stderr = server.Stdout
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	var log strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), ready) {
			return
		}
		log.WriteString(lines.Text() + "\n")
	}
	t.Fatalf("%s did not start:\n%s", server.Path, &log)
}
