package launch

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEnvironment(t *testing.T) {
	got, err := Environment(
		[]string{"PORT=80", "EMPTY="},
		map[string]string{"PORT": "3000", "EMPTY": "filled", "PATH": "/from/the/file", "KEY": "a=b\n$c", "BLANK": ""},
	)
	if want := []string{"PORT=80", "EMPTY=", "BLANK=", "KEY=a=b\n$c"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	_, err = Environment(nil, map[string]string{"KEY": "secret\x00"})
	if err == nil || !strings.Contains(err.Error(), "KEY") || strings.Contains(err.Error(), "secret") {
		t.Errorf("a NUL: %v", err)
	}
}

func TestWithout(t *testing.T) {
	environ := []string{"A=1", "AB=2", "A=3", "B=A="}
	if got := Without(environ, "A"); !slices.Equal(got, []string{"AB=2", "B=A="}) || environ[0] != "A=1" {
		t.Errorf("got %q, and left %q", got, environ)
	}
}

func TestFind(t *testing.T) {
	command, err := Find([]string{os.Args[0], "--password=secret"})
	if err != nil || !strings.HasPrefix(command.Name(), "launch.test") || strings.Contains(command.Name(), "secret") {
		t.Errorf("got %q, %v", command.Name(), err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Find([]string{"myapp"}); err == nil || !strings.Contains(err.Error(), `"myapp"`) {
		t.Errorf("a missing program: %v", err)
	}
}
