package launch

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
)

func TestEnvironment(t *testing.T) {
	for name, c := range map[string]struct{ process, file, want string }{
		"the process wins":                 {"PORT=80 EMPTY=", "PORT=3000 EMPTY=filled KEY='a=$b' BLANK=", "PORT=80 EMPTY= KEY=a=$b BLANK="},
		"never the file's PATH":            {"", "PATH=/from/the/file A=1", "A=1"},
		"references in the file":           {"", "HOST=db URL=${HOST}:1 A=1 A=${A}2", "HOST=db URL=db:1 A=12"},
		"references to the process":        {"HOST=prod HOME=/h", "HOST=db URL=${HOST}:1 FULL=${URL}/x DATA=${HOME}/d", "HOST=prod HOME=/h URL=prod:1 FULL=prod:1/x DATA=/h/d"},
		"a default":                        {"A=set", "B=${A:-x}${C:-y}", "A=set B=sety"},
		"the process's token":              {"TOKEN=secret", "COPY=<${TOKEN}>", "COPY=<>"},
		"the file's token":                 {"", "TOKEN=secret COPY=<${TOKEN}> AGAIN=${COPY}", "COPY=<> AGAIN=<>"},
		"the token by a line set again":    {"", "TOKEN=secret A=${TOKEN} B=${A} A=later", "B= A=later"},
		"the same text typed deliberately": {"", "TOKEN=secret PASSWORD=secret", "PASSWORD=secret"},
	} {
		got, err := Environment(strings.Fields(c.process), read(t, strings.ReplaceAll(c.file, " ", "\n")), "TOKEN")
		if err != nil || !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func read(t *testing.T, text string) map[string]envfile.Value {
	t.Helper()
	loaders, err := envfile.Named("compose")
	if err != nil {
		t.Fatal(err)
	}
	return loaders.Read(envfile.Parse(text + "\n"))
}

func TestValuesThatTheAppReadsItselfAreLeftToIt(t *testing.T) {
	got, _ := Environment(nil, map[string]envfile.Value{"APP_ENV": {Text: "dev"}, "LOCAL": {Text: "1", Line: 1}})
	if !slices.Equal(got, []string{"LOCAL=1"}) {
		t.Errorf("got %q", got)
	}
}

func TestReferencesCannotFillTheMemory(t *testing.T) {
	var file strings.Builder
	for n := range 1000 {
		fmt.Fprintf(&file, "COPY%d=${LARGE}\n", n)
	}
	if _, err := Environment([]string{"LARGE=" + strings.Repeat("x", 100<<10)}, read(t, file.String())); err == nil {
		t.Error("100 MB of variables pass")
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
