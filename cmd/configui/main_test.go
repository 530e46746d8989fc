package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"configui": main})
}

func TestScripts(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right-k8d7f6g5" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = w.Write([]byte(`{"data":[{"id":"small"}]}`))
	}))
	t.Cleanup(api.Close)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			home := t.TempDir()
			env.Setenv("HOME", home)
			env.Setenv("LocalAppData", home)
			env.Setenv("LOCAL_API", api.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "mode": expectMode, "write": writeQuoted},
	})
}

// expectStatus is "status N ARGUMENTS": configui must exit with N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("configui", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// expectMode is "mode OCTAL FILE".
func expectMode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[1]))
	ts.Check(err)
	if got := strconv.FormatUint(uint64(info.Mode().Perm()), 8); got != args[0] && filepath.Separator == '/' {
		ts.Fatalf("%s has mode %s, want %s", args[1], got, args[0])
	}
}

// writeQuoted is "write FILE TEXT [TIMES]", with Go's escapes in the text.
func writeQuoted(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	if len(args) > 2 {
		times, err := strconv.Atoi(args[2])
		ts.Check(err)
		text = strings.Repeat(text, times)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

func TestEveryCommandHasExamples(t *testing.T) {
	root := new(app).rootCommand("")
	for _, cmd := range append(root.Commands(), root) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
	}
}

func TestEveryCommandIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range new(app).rootCommand("").Commands() {
		if !strings.Contains(string(manual), "`"+cmd.Name()) {
			t.Errorf("docs/commands.md lacks %s", cmd.Name())
		}
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 中 •":       "plain é 中 •",
		"\x1b[2J\a\r\n\x7f": `\u001b[2J\u0007\u000d\n\u007f`,
		"\u009b2J \u202eab": `\u009b2J \u202eab`,
		"\x9b2J":            "\ufffd2J",
	} {
		if got := printable(text, ""); got != want {
			t.Errorf("printable(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEachCommandIsListedUnderItsOwnName(t *testing.T) {
	for _, c := range new(app).commands() {
		if built := c.build().Name(); built != c.name {
			t.Errorf("%s is listed as %s", built, c.name)
		}
	}
}
