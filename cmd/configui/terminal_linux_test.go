package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// onTerminal runs a command in a project with a pseudo-terminal, types at its prompt, and gives all that the screen got.
func onTerminal(t *testing.T, typed string, args ...string) (screen string, status int) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer keyboard.Close()
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan int)
	go func() {
		status := (&app{stdin: terminal, stdout: terminal, stderr: terminal}).execute(args)
		_ = terminal.Close()
		done <- status
	}()
	shown := bufio.NewReader(keyboard)
	if typed != "" {
		screen, _ = shown.ReadString(':')
		_, _ = keyboard.WriteString(typed)
	}
	rest, _ := io.ReadAll(shown) // ends in EIO when the terminal closes
	return screen + string(rest), <-done
}

func TestOnATerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, value := range map[string]string{"HOME": t.TempDir(), "XDG_STATE_HOME": "", "TERM": "xterm", "NO_COLOR": ""} {
		t.Setenv(name, value)
	}
	if err := os.WriteFile(".env.example", []byte("API_KEY=\n# Says \x1b[2J hello.\nGREETING='a\x1b[2Jb'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if screen, status := onTerminal(t, "k8d7f6g5\r", "set", "API_KEY", "--stdin"); status != 0 || strings.Contains(screen, "k8d7") {
		t.Errorf("set --stdin exits %d and shows %q", status, screen)
	}
	if _, status := onTerminal(t, "other\x03", "set", "API_KEY", "--stdin"); status != statusRefused {
		t.Errorf("Ctrl-C exits %d", status)
	}
	if screen, _ := onTerminal(t, "", "get", "API_KEY"); screen != "k8d7f6g5\r\n" {
		t.Errorf("get shows %q", screen)
	}
	for _, command := range []string{"get GREETING", "schema", "schema --json", "docs", "export --format docker", "unset --dry-run GREETING"} {
		if screen, _ := onTerminal(t, "", strings.Fields(command)...); strings.Contains(screen, "\x1b[2J") || !strings.Contains(screen, "2J") {
			t.Errorf("%s shows %q", command, screen)
		}
	}
	if screen, _ := onTerminal(t, "", "check"); !strings.Contains(screen, "\x1b[0m") {
		t.Errorf("check has no colour: %q", screen)
	}
	t.Setenv("NO_COLOR", "1")
	if screen, _ := onTerminal(t, "", "check"); strings.Contains(screen, "\x1b") {
		t.Errorf("check has colour in spite of NO_COLOR: %q", screen)
	}
}
