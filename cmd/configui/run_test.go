//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	requiredName    = "# @required\nNAME=\n"
	placeholderKey  = "SECRET_KEY=changeme\n"
	nothingToAskFor = "PORT=3000\n"
)

func TestRunBecomesTheCommand(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, requiredName+"PORT=\nURL=\n", "PORT=80")
	w.write(".env", "NAME='p@ss$word #1'\nPORT=3000\nURL=http://host:${PORT}\nEXTRA=\"two\nlines\"\n")
	cmd := w.start("run", "sh", "-c", `printf '%s|' "$$" "$NAME" "$PORT" "$URL" "$EXTRA" "$0"; exit 7`, "--remote")
	w.expectExit(cmd, 7, "")
	want := fmt.Sprintf("%d|p@ss$word #1|80|http://host:80|two\nlines|--remote|", cmd.Process.Pid)
	if got := w.read("stdout") + w.read("stderr"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRunReadsAsTheChosenLoaderDoes(t *testing.T) {
	t.Parallel()
	for loader, want := range map[string]string{"docker": "\"quoted\"\n", "compose": "quoted\n"} {
		w := newWorkspace(t, "NAME=\n")
		w.write(".env", "NAME=\"quoted\"\n")
		w.expectExit(w.start("run", "--loader", loader, "--", "printenv", "NAME"), 0, "")
		if got := w.read("stdout"); got != want {
			t.Errorf("%s: got %q", loader, got)
		}
	}
}

func TestWhenRunServes(t *testing.T) {
	t.Parallel()
	const starts, serves, refuses = "starts", "serves", "refuses"
	for name, c := range map[string]struct{ template, env, environ, want string }{
		"complete":                            {requiredName, "NAME=x\n", "", starts},
		"an error":                            {requiredName, "NAME=\n", "", serves},
		"a broken line":                       {requiredName, "NAME=x\n!!!\n", "", serves},
		"the environment completes the file":  {requiredName, "NAME=\n", "NAME=x", starts},
		"the environment spoils the file":     {requiredName, "NAME=x\n", "NAME=", serves},
		"only a warning":                      {placeholderKey, placeholderKey, "", starts},
		"no file, and a placeholder":          {placeholderKey, "", "", serves},
		"no file, and the environment has it": {placeholderKey + requiredName, "", "SECRET_KEY=k8d7f6g5h4j3 NAME=x", starts},
		"no file, and nothing to ask for":     {nothingToAskFor, "", "PORT=80", starts},
		"enabled":                             {requiredName, "NAME=x\n", "CONFIG_UI_ENABLED=true", serves},
		"enabled by the edited file":          {requiredName, "NAME=x\nCONFIG_UI_ENABLED=true\n", "", starts},
		"disabled by the edited file":         {requiredName, "NAME=\nCONFIG_UI_ENABLED=false\n", "", serves},
		"disabled, with an error":             {requiredName, "NAME=\n", "CONFIG_UI_ENABLED=false", refuses},
		"disabled, with a placeholder":        {placeholderKey, "", "CONFIG_UI_ENABLED=false", starts},
		"the token's file is gone":            {requiredName, "NAME=x\n", "CONFIG_UI_SETUP_TOKEN_FILE=gone", starts},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, c.template, strings.Fields(c.environ)...)
			if c.env != "" {
				w.write(".env", c.env)
			}
			cmd := w.start("run", "--idle-timeout", "10ms", "--", "echo", "started")
			switch c.want {
			case starts:
				w.expectExit(cmd, 0, "")
			case serves:
				w.expectExit(cmd, 1, "Stopped, because nobody")
			case refuses:
				w.expectExit(cmd, 1, "NAME")
			}
			started, served := w.read("stdout") == "started\n", strings.Contains(w.read("stderr"), "http://")
			if started != (c.want == starts) || served != (c.want == serves) {
				t.Errorf("started %v, served %v", started, served)
			}
		})
	}
}

func TestRunWithoutAFileLeavesPlaceholdersOut(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nothingToAskFor+placeholderKey, "CONFIG_UI_ENABLED=false")
	w.expectExit(w.start("run", "--", "sh", "-c", `echo "$PORT ${SECRET_KEY-unset}"`), 0, "There is no .env")
	if got := w.read("stdout"); got != "3000 unset\n" {
		t.Errorf("got %q", got)
	}
}

func TestRunSaysWhyItIgnoresTheEditedFilesSettings(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nothingToAskFor)
	w.write(".env", "CONFIG_UI_ENABLED=true\n")
	w.expectExit(w.start("run", "--", "true"), 0, "--settings .env uses them")
}

func TestRunExplainsAProgramThatCannotStart(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nothingToAskFor)
	for script, hint := range map[string]string{"echo no first line\n": "needs a #! line", "#!/bin/sh\r\n": "carriage return"} {
		w.writeProgram("myapp", script)
		w.expectExit(w.start("run", "--", "./myapp"), 2, hint)
	}
}

func TestRunAfterFinish(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, requiredName, "CONFIG_UI_SETUP_TOKEN="+chosenToken)
	cmd := w.start("run", "--", "env")
	browser, home, _ := w.signIn(w.await("stderr", printedLink) + "?token=" + chosenToken)
	w.writeProgram("env", "#!/bin/sh\necho impostor\n")
	w.write(".env", "NAME=typed\nPATH="+w.dir+"\nCONFIG_UI_SETUP_TOKEN="+chosenToken+"\nCOPY=${CONFIG_UI_SETUP_TOKEN}\n")
	response, err := browser.PostForm(home+"finish", nil)
	w.succeed(err)
	defer response.Body.Close()
	w.expectExit(cmd, 0, "")
	if seen := w.read("stdout"); response.StatusCode != http.StatusOK || !strings.Contains(seen, "NAME=typed\n") ||
		strings.Contains(seen, chosenToken) || strings.Contains(seen, w.dir) {
		t.Errorf("status %d, and the command saw\n%s", response.StatusCode, seen)
	}
}

func TestASignalBeforeFinishDoesNotStartTheCommand(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nothingToAskFor, "CONFIG_UI_ENABLED=true")
	cmd := w.start("run", "--", "echo", "started")
	w.await("stderr", printedLink)
	w.succeed(cmd.Process.Signal(syscall.SIGTERM))
	w.expectExit(cmd, 0, "echo was not started")
	if got := w.read("stdout"); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestRunRefusesBeforeServing(t *testing.T) {
	t.Parallel()
	for cause, c := range map[string]struct{ environ, args string }{
		"An argument is missing":  {"", "run"},
		`cannot run "myapp"`:      {"", "run -- myapp"},
		"must be true or false":   {"CONFIG_UI_ENABLED=sometimes", "run -- true"},
		"16 characters":           {"CONFIG_UI_SETUP_TOKEN=short", "run -- true"},
		"CONFIG_UI_DOWNLOAD_ONLY": {"CONFIG_UI_DOWNLOAD_ONLY=true", "run -- true"},
	} {
		w := newWorkspace(t, requiredName, strings.Fields(c.environ)...)
		w.writeProgram("myapp", "#!/bin/sh\n")
		w.write(".env", "PATH="+w.dir+"\n")
		w.expectExit(w.start(strings.Fields(c.args)...), 2, cause)
	}
}

func TestWithAllTheOtherFilesFollowTheAPIAndTheCommandGetsItsOwn(t *testing.T) {
	t.Parallel()
	const old, changed = "INTERNAL_API_SECRET=Xk29fjQ0zLm4Xk29fjQ0zLm4\n", "Qp71hhR5wNb8Qp71hhR5wNb8"
	w := newWorkspace(t, "INTERNAL_API_SECRET=changeme\n", "CONFIG_UI_SETUP_TOKEN="+chosenToken, "CONFIG_UI_ENABLED=true")
	w.succeed(os.Mkdir(filepath.Join(w.dir, "worker"), 0o755))
	w.write(".env", old)
	w.write("worker/.env.example", "INTERNAL_API_SECRET=changeme\nTHREADS=2\n")
	w.write("worker/.env", old+"THREADS=2\n")
	cmd := w.start("run", "--all", "--", "sh", "-c", `echo "$INTERNAL_API_SECRET ${THREADS-unset}"`)
	link := w.await("stderr", printedLink)

	body := `{"set": {"INTERNAL_API_SECRET": "` + changed + `"}, "force": ["INTERNAL_API_SECRET", "worker/.env: INTERNAL_API_SECRET"]}`
	request, err := http.NewRequest(http.MethodPut, strings.TrimSuffix(link, "/")+"/api/values", strings.NewReader(body))
	w.succeed(err)
	request.Header.Set("Authorization", "Bearer "+chosenToken)
	saved, err := http.DefaultClient.Do(request)
	w.succeed(err)
	defer saved.Body.Close()
	if saved.StatusCode != http.StatusOK || !strings.Contains(w.read("worker/.env"), changed) {
		t.Errorf("status %d, and the other file is\n%s", saved.StatusCode, w.read("worker/.env"))
	}

	browser, home, _ := w.signIn(link + "?token=" + chosenToken)
	finished, err := browser.PostForm(home+"finish", nil)
	w.succeed(err)
	defer finished.Body.Close()
	w.expectExit(cmd, 0, "")
	if got := w.read("stdout"); got != changed+" unset\n" {
		t.Errorf("the command saw %q", got)
	}
}

func TestRunDoesNotHideALaterLayerFromTheApp(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "ONE=\nTWO=\nTHREE=\n")
	w.write("package.json", `{"dependencies": {"next": "15"}}`)
	w.write(".env", "ONE=base\nTWO=base\nTHREE=base\n")
	w.write(".env.local", "ONE=local\n")
	w.write(".env.production", "ONE=production\nTWO=production\n")
	w.expectExit(w.start("run", "--", "sh", "-c", `echo "$ONE ${TWO-unset} $THREE"`), 0, "sets them too: TWO.")
	if got := w.read("stdout"); got != "local unset base\n" {
		t.Errorf("got %q", got)
	}
}
