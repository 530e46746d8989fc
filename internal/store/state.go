package store

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/message"
)

// stateFormat is the version of what is stored. docs/saving.md describes it.
const stateFormat = 1

const (
	loadersFile  = "loaders"
	baselineFile = "template.json"
)

// state is the folder in which one .env's history and remembered choices are kept.
// With err set there is none: reads find nothing, and writes fail with it.
type state struct {
	folder string
	err    error
}

func (p *Project) state() state {
	if p.DownloadOnly {
		return state{err: errDownloadOnly()}
	}
	root, err := p.stateRoot()
	if err != nil {
		return state{err: err}
	}
	// Two links to one file share its history.
	path, err := atomicfile.Resolve(p.EnvPath)
	if err != nil {
		return state{err: err}
	}
	sum := sha256.Sum256([]byte(path))
	return state{folder: filepath.Join(root, "configui", hex.EncodeToString(sum[:8]))}
}

func (p *Project) stateRoot() (string, error) {
	if p.options.StateDir != "" {
		return p.options.absolute(p.options.StateDir), nil
	}
	if root := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(root) {
		return root, nil
	}
	root, err := usualStateRoot()
	if err != nil {
		return "", err
	}
	if rel, err := filepath.Rel(filepath.Dir(p.EnvPath), root); !filepath.IsAbs(root) || err == nil && filepath.IsLocal(rel) {
		return "", message.New("The state folder would be inside the project, where git or a build could pick it up.")
	}
	return root, nil
}

func usualStateRoot() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam to other machines
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

func (st state) read(name string) []byte {
	if st.err != nil {
		return nil
	}
	content, _ := os.ReadFile(filepath.Join(st.folder, name))
	return content
}

func (st state) makeFolder(name string) error {
	if st.err != nil {
		return st.err
	}
	return os.MkdirAll(filepath.Join(st.folder, name), 0o700)
}

func (st state) write(name string, content []byte) error {
	if err := st.makeFolder("."); err != nil {
		return err
	}
	return atomicfile.Replace(filepath.Join(st.folder, name), content)
}

func (st state) loaders() []string { return strings.Fields(string(st.read(loadersFile))) }

func (st state) rememberLoaders(names []string) error {
	if len(names) > 0 {
		return st.write(loadersFile, []byte(strings.Join(names, "\n")+"\n"))
	}
	if st.err != nil {
		return nil //nolint:nilerr // with no state folder there is nothing to forget
	}
	if err := os.Remove(filepath.Join(st.folder, loadersFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// baseline is what was known of the template at the last save, by folded key. It holds nothing from the file but names.
type baseline struct {
	Format   int               `json:"format"`
	Defaults map[string]string `json:"defaults"`
	Seen     []string          `json:"seen"` // the template's keys that the file has had a line for
}

func (st state) baseline() baseline {
	var b baseline
	if json.Unmarshal(st.read(baselineFile), &b) != nil || b.Format != stateFormat {
		return baseline{}
	}
	return b
}

// updateBaseline writes only when there is news, which most saves have not.
func (st state) updateBaseline(next func(baseline) baseline) error {
	known := st.baseline()
	updated := next(known)
	if known.Format == updated.Format && maps.Equal(known.Defaults, updated.Defaults) && slices.Equal(known.Seen, updated.Seen) {
		return nil
	}
	content, err := json.Marshal(updated)
	if err != nil {
		return err
	}
	return st.write(baselineFile, content)
}
