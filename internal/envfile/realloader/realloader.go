// Package realloader lets tests ask the real .env loaders what they read.
//
// godotenv and Compose are linked in. The others are found in the folder that .ci/install-loaders
// fills ($CONFIGUI_TEST_LOADERS, or configui-loaders in the user's cache folder), or else on PATH.
// Symfony, Ruby, Bash, dotenvx and dotenv-expand run the commands in a file, so give them only text that the test made.
package realloader

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	compose "github.com/compose-spec/compose-go/v2/dotenv"
	"github.com/joho/godotenv"

	"configui/internal/testenv"
)

//go:embed readers
var readers embed.FS

// exitMissing is the status of a reader that cannot load its library.
const exitMissing = 3

// Read gives the values that a loader reads from a file's text, or nil if it fails on it.
func Read(t testing.TB, loader, text string) map[string]string {
	t.Helper()
	return ReadAll(t, loader, []string{text})[0]
}

// ReadAll is Read for many files at the cost of one start of the loader. Besides the names of envfile
// it takes "laravel", for what env() gives, and "symfony-resolve", for what %env(resolve:KEY)% gives.
func ReadAll(t testing.TB, loader string, texts []string) []map[string]string {
	t.Helper()
	switch loader {
	case "godotenv":
		return each(texts, godotenv.Unmarshal)
	case "compose":
		return each(texts, func(text string) (map[string]string, error) { return compose.Parse(strings.NewReader(text)) })
	case "docker":
		return readWithDocker(t, texts)
	case "shell":
		return readWithBash(t, texts)
	case "python":
		return runReader(t, program(t, "python", "python3"), "read.py", loader, texts)
	case "django-environ", "decouple", "starlette", "systemd":
		return runReader(t, program(t, "python-apps", "python3"), "read.py", loader, texts)
	case "bun":
		return readWithBun(t, texts)
	case "ruby":
		return runReader(t, program(t, "ruby", "ruby"), "read.rb", loader, texts)
	case "node", "node-expand", "node-expand-1000", "dotenvx":
		return runReader(t, testenv.Program(t, "node"), "read.js", loader, texts)
	case "php", "symfony", "laravel", "symfony-resolve":
		return runReader(t, testenv.Program(t, "php"), "read.php", loader, texts)
	}
	t.Fatalf("no real loader is named %s", loader)
	return nil
}

func each(texts []string, read func(string) (map[string]string, error)) []map[string]string {
	results := make([]map[string]string, len(texts))
	for i, text := range texts {
		if values, err := read(text); err == nil {
			results[i] = values
		}
	}
	return results
}

func home() string {
	if dir := os.Getenv("CONFIGUI_TEST_LOADERS"); dir != "" {
		return dir
	}
	cache, _ := os.UserCacheDir()
	return filepath.Join(cache, "configui-loaders")
}

func program(t testing.TB, folder, name string) string {
	t.Helper()
	return testenv.Program(t, filepath.Join(home(), folder, "bin", name), name)
}

// command runs in a scratch folder that holds the texts as 0.env, 1.env and so on, with no
// variables for a reference to find and no PATH for a command to use.
func command(t testing.TB, texts []string, path string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"LANG=C.UTF-8", "PATH=" + filepath.Join(cmd.Dir, "none"), "CONFIGUI_TEST_LOADERS=" + home()}
	for i, text := range texts {
		write(t, filepath.Join(cmd.Dir, fmt.Sprint(i, ".env")), []byte(text))
	}
	return cmd
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// run runs a script from readers/ with the number of files and the loader's name as arguments.
func run(t testing.TB, interpreter, script, loader string, texts []string) []byte {
	t.Helper()
	source, err := readers.ReadFile("readers/" + script)
	if err != nil {
		t.Fatal(err)
	}
	cmd := command(t, texts, interpreter, script, fmt.Sprint(len(texts)), loader)
	write(t, filepath.Join(cmd.Dir, script), source)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == exitMissing {
		testenv.Missing(t, "the "+loader+" loader")
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", loader, err, &stderr)
	}
	return out
}

func runReader(t testing.TB, interpreter, script, loader string, texts []string) []map[string]string {
	t.Helper()
	var results []map[string]string
	if err := json.Unmarshal(run(t, interpreter, script, loader, texts), &results); err != nil || len(results) != len(texts) {
		t.Fatalf("%s gave %d results for %d files: %v", loader, len(results), len(texts), err)
	}
	return results
}

func readWithBash(t testing.TB, texts []string) []map[string]string {
	t.Helper()
	var results []map[string]string
	values := map[string]string{}
	for word := range strings.SplitSeq(string(run(t, testenv.Program(t, "bash"), "read.sh", "shell", texts)), "\x00") {
		key, value, assigns := strings.Cut(word, "=")
		switch {
		case assigns:
			values[key] = value
		case word == "read":
			results, values = append(results, values), map[string]string{}
		case word == "failed":
			results, values = append(results, nil), map[string]string{}
		}
	}
	return results
}
