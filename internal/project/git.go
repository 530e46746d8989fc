package project

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/message"
)

const gitWait = 5 * time.Second

// Tracking asks git whether it tracks the edited file.
func (p *Files) Tracking() edit.Tracking { return TrackingOf(p.EnvPath) }

// TrackingOf asks git whether it tracks a file.
func TrackingOf(file string) edit.Tracking {
	path, inRepository := pathInRepository(file)
	if !inRepository {
		return edit.Untracked
	}
	switch yes, err := askGit(path, "--literal-pathspecs", "ls-files", "--error-unmatch"); {
	case errors.Is(err, exec.ErrNotFound):
		return edit.GitMissing
	case err != nil:
		return edit.GitFailed
	case yes:
		return edit.Tracked
	}
	return edit.Untracked
}

// IsUnignored reports whether `git add .` would take the edited file.
func (p *Files) IsUnignored() bool {
	path, inRepository := pathInRepository(p.EnvPath)
	if !inRepository {
		return false
	}
	ignored, err := askGit(path, "check-ignore", "--quiet", "--no-index")
	return err == nil && !ignored
}

// pathInRepository gives the file that holds the values, which git would commit, if a .git lies above it.
func pathInRepository(file string) (string, bool) {
	path, err := atomicfile.Resolve(file)
	if err != nil {
		return "", false
	}
	return path, repositoryOf(filepath.Dir(path)) != ""
}

// askGit runs a command that answers yes or no about a file by its exit status.
func askGit(path string, command ...string) (bool, error) {
	_, err := runGit(filepath.Dir(path), slices.Concat(command, []string{"--", "./" + filepath.Base(path)})...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return false, nil
	}
	return err == nil, err
}

// committedVersion gives a file as the last commit has it, with no filter run on it, or nil.
// Running git is slow, so the answer holds until the end of the next Read.
func (p *Files) committedVersion(file string) []byte {
	if raw, asked := p.commits[file]; asked {
		return raw
	}
	p.commits[file] = nil
	if path, inRepository := pathInRepository(file); inRepository {
		if raw, err := runGit(filepath.Dir(path), "cat-file", "blob", "HEAD:./"+filepath.Base(path)); err == nil {
			p.commits[file] = append([]byte{}, raw...)
		}
	}
	return p.commits[file]
}

// isKnownPrivate reports whether git says that a file did not come with the app. Outside a repository, or where git
// is missing or refuses, nothing tells.
func (p *Files) isKnownPrivate(file string) bool {
	if _, inRepository := pathInRepository(file); !inRepository || p.committedVersion(file) != nil {
		return false
	}
	status := TrackingOf(file)
	return status != edit.GitFailed && status != edit.GitMissing
}

// runGit gives a command's output. A repository's configuration can name programs for git to run, and each way to one
// is shut here: the file system monitor, hooks, the pager, and the fetch that a partial clone makes for a missing object.
func runGit(dir string, command ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitWait)
	defer cancel()
	args := slices.Concat([]string{"--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull}, command)
	git := exec.CommandContext(ctx, "git", args...)
	git.Dir = dir
	// Inside a git hook, GIT_DIR and GIT_INDEX_FILE would point at another repository.
	git.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG")
	})
	git.Env = append(git.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	return git.Output()
}

// AddToGitignore adds the edited file, at its resolved path, to the .gitignore beside it, unless git ignores it already.
func (p *Files) AddToGitignore(path string) error {
	if !p.IsUnignored() {
		return nil
	}
	list := filepath.Join(filepath.Dir(path), ".gitignore")
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `)
	if err := appendLine(list, "/"+escape.Replace(filepath.Base(path))); err != nil {
		return message.New("Cannot write {0}, so nothing was changed. {1}", p.Display(list), atomicfile.Cause(err))
	}
	return nil
}

func appendLine(path, line string) error {
	if _, err := os.Readlink(path); err == nil {
		return message.New("It is a symbolic link, which git does not follow.")
	}
	content, _, err := ReadOptional(path)
	if err != nil {
		return err
	}
	text, lineEnd := string(content), "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		line = lineEnd + line
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line + lineEnd)
	return errors.Join(err, file.Close())
}
