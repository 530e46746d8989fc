//go:build unix

package main

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

const chosenToken = "a-token-chosen-by-a-person"

// workspace is a project's folder in which configui runs as a process of its own.
type workspace struct {
	t       *testing.T
	dir     string
	environ []string
}

func newWorkspace(t *testing.T, template string, environ ...string) *workspace {
	t.Helper()
	base := []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "CONFIG_UI_LISTEN=127.0.0.1:0", "CONFIG_UI_NO_OPEN=true"}
	w := &workspace{t: t, dir: t.TempDir(), environ: append(base, environ...)}
	w.write(".env.example", template)
	return w
}

func (w *workspace) succeed(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) write(name, content string) {
	w.t.Helper()
	w.succeed(os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o600))
}

func (w *workspace) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(content)
}

// await waits for a pattern in a file, and returns its group.
func (w *workspace) await(name, pattern string) string {
	w.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(w.read(name)); match != nil {
			return match[1]
		}
	}
	w.t.Fatalf("no %s in %s:\n%s\n%s", pattern, name, w.read(name), w.read("stderr"))
	return ""
}

// start sends configui's output to the files stdout and stderr.
func (w *workspace) start(args ...string) *exec.Cmd {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	cmd := exec.CommandContext(ctx, "configui", args...)
	cmd.Dir, cmd.Env = w.dir, w.environ
	for name, stream := range map[string]*io.Writer{"stdout": &cmd.Stdout, "stderr": &cmd.Stderr} {
		file, err := os.Create(filepath.Join(w.dir, name))
		w.succeed(err)
		defer file.Close()
		*stream = file
	}
	w.succeed(cmd.Start())
	w.t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // the test may have waited already
	})
	return cmd
}

func (w *workspace) expectExit(cmd *exec.Cmd, status int, inStderr string) {
	w.t.Helper()
	_ = cmd.Wait() // the status is checked below
	if got := cmd.ProcessState.ExitCode(); got != status || !strings.Contains(w.read("stderr"), inStderr) {
		w.t.Errorf("%q: exit status %d, want %d and %q\n%s", cmd.Args, got, status, inStderr, w.read("stderr"))
	}
}

const printedLink = `(?m)^  (https?://\S+)\n`

// signIn follows a link as a browser would, and returns where it ends and with what status.
func (w *workspace) signIn(link string) (browser *http.Client, home string, status int) {
	w.t.Helper()
	jar, _ := cookiejar.New(nil)
	browser = &http.Client{Jar: jar}
	response, err := browser.Get(link)
	w.succeed(err)
	defer response.Body.Close()
	page := response.Request.URL
	page.RawQuery, page.Fragment = "", ""
	return browser, page.String(), response.StatusCode
}

func TestServeIsTheDefaultAndStopsOnASignal(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		w := newWorkspace(t, "TITLE=\n")
		cmd := w.start("--path-prefix", "/setup")
		link := w.await("stdout", printedLink)
		if _, home, status := w.signIn(link); status != http.StatusOK || !strings.Contains(home, "/setup/s/") {
			t.Errorf("%s leads to %s with %d", link, home, status)
		}
		w.succeed(cmd.Process.Signal(signal))
		w.expectExit(cmd, 0, `"signed in" peer=127.0.0.1`)
	}
}

func TestServeRefusesToStart(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "TITLE=\n")
	w.write("short", "tiny-secret\n")
	w.write("junk.pem", "not a certificate")
	w.write("broken.env", "CONFIG_UI_SETUP_TOKEN=\"tiny-secret\n")
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	w.succeed(err)
	defer busy.Close()
	for args, advice := range map[string]string{
		"--listen 0.0.0.0:8765":                  "--remote",
		"--listen 8765":                          "HOST:PORT",
		"--listen " + busy.Addr().String():       "a free port",
		"--token-file short":                     "16 characters",
		"--token-file missing":                   "--token-file",
		"--tls-cert junk.pem --tls-key junk.pem": "PEM certificate",
		"--tls-cert junk.pem":                    "--tls-key",
		"--public-url setup.test":                "https://",
		"--settings broken.env":                  "broken.env:1",
		"--example missing":                      "missing",
	} {
		w.expectExit(w.start(append([]string{"serve"}, strings.Fields(args)...)...), 2, advice)
		if output := w.read("stdout") + w.read("stderr"); strings.Contains(output, "tiny-secret") || strings.Contains(output, "Ctrl+C") {
			t.Errorf("%s printed %s", args, output)
		}
	}
}

func TestATokenFromAFileIsNeverPrinted(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "TITLE=\n", "CONFIG_UI_SETUP_TOKEN_FILE=token")
	w.write("token", chosenToken+"\n")
	w.start("serve")
	if _, _, status := w.signIn(w.await("stdout", printedLink) + "?token=" + chosenToken); status != http.StatusOK {
		t.Errorf("status %d", status)
	}
	if output := w.read("stdout") + w.read("stderr"); strings.Contains(output, chosenToken) {
		t.Error(output)
	}
}

func TestTheEditedFileCannotOpenTheGate(t *testing.T) {
	t.Parallel()
	for args, status := range map[string]int{"serve": http.StatusUnauthorized, "serve --settings .env": http.StatusOK} {
		w := newWorkspace(t, "TITLE=\n")
		w.write(".env", "CONFIG_UI_SETUP_TOKEN="+chosenToken+"\n")
		w.start(strings.Fields(args)...)
		page, _, _ := strings.Cut(w.await("stdout", printedLink), "?")
		_, _, got := w.signIn(page + "?token=" + chosenToken)
		if noted := strings.Contains(w.read("stdout"), "--settings .env uses them"); got != status || noted != (status != http.StatusOK) {
			t.Errorf("%s: status %d after\n%s", args, got, w.read("stdout"))
		}
	}
}

func TestAFlagBeatsTheEnvironment(t *testing.T) {
	t.Parallel()
	for args, scheme := range map[string]string{"serve": "https://", "serve --remote=false": "http://"} {
		w := newWorkspace(t, "TITLE=\n", "CONFIG_UI_LOCALHOST_ONLY=false")
		w.start(strings.Fields(args)...)
		if link := w.await("stdout", printedLink); !strings.HasPrefix(link, scheme) {
			t.Errorf("%s: %s", args, link)
		}
	}
}

func TestServeStopsWhenUnused(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "TITLE=\n")
	w.expectExit(w.start("serve", "--idle-timeout", "50ms"), 0, "")
	w.await("stdout", "(Stopped, because nobody)")
}

func TestTheBrowserGetsACodeThatWorksOnce(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "TITLE=\n", "CONFIG_UI_SETUP_TOKEN="+chosenToken, "CONFIG_UI_NO_OPEN=false")
	for _, opener := range []string{"xdg-open", "open"} {
		w.writeProgram(opener, "#!/bin/sh\n"+`echo "$1 $(export -p)" > opened`)
	}
	w.environ = append(w.environ, "PATH="+w.dir)
	w.start()
	link := w.await("opened", `^(\S+\?code=\S+) `)
	_, _, first := w.signIn(link)
	_, _, second := w.signIn(link)
	if first != http.StatusOK || second != http.StatusUnauthorized || strings.Contains(w.read("opened"), chosenToken) {
		t.Errorf("first %d, second %d, and the opener saw %s", first, second, w.read("opened"))
	}
}

func (w *workspace) writeProgram(name, content string) {
	w.t.Helper()
	// A fork by a parallel test would inherit the open file, and running it would fail as busy.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	w.succeed(os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o700))
}
