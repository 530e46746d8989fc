// Package history keeps the stored versions of a file, and the choices remembered for it, in the
// user's state folder.
package history

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/message"
)

// stateFormat is the version of what is stored. docs/contributing/state.md describes it.
const stateFormat = 1

const loadersFile = "loaders"

// Folder is where one file's history and remembered choices are kept.
// With err set there is none: reads find nothing, and writes fail with it.
type Folder struct {
	path string
	err  error
}

// None is the Folder of a file that can have none, for this reason.
func None(why error) Folder { return Folder{err: why} }

// For finds the Folder of a file. stateDir stands in for the user's state folder, unless it is "".
func For(envPath, stateDir string) Folder {
	root, named, err := stateRoot(stateDir)
	if err != nil {
		return None(err)
	}
	rel, err := filepath.Rel(filepath.Dir(envPath), root)
	if isInside := !filepath.IsAbs(root) || err == nil && filepath.IsLocal(rel); isInside && !named {
		return None(message.New("The state folder would be inside the project, where git or a build could pick it up."))
	}
	// Two links to one file share its history.
	path, err := atomicfile.Resolve(envPath)
	if err != nil {
		return None(err)
	}
	sum := sha256.Sum256([]byte(path))
	return Folder{path: filepath.Join(root, hex.EncodeToString(sum[:8]))}
}

// Path is where the folder is, or would be.
func (f Folder) Path() string { return f.path }

// stateRoot gives the folder that holds every Folder, and tells whether somebody named it.
func stateRoot(stateDir string) (root string, named bool, err error) {
	switch xdg := os.Getenv("XDG_STATE_HOME"); {
	case stateDir != "":
		root, err = filepath.Abs(stateDir)
		named = true
	case filepath.IsAbs(xdg):
		root, named = xdg, true
	default:
		root, err = usualStateRoot()
	}
	return filepath.Join(root, "configui"), named, err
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

// Read gives a remembered file, or nil.
func (f Folder) Read(name string) []byte {
	if f.err != nil {
		return nil
	}
	content, _ := os.ReadFile(filepath.Join(f.path, name))
	return content
}

func (f Folder) makeFolder(name string) error {
	if f.err != nil {
		return f.err
	}
	return os.MkdirAll(filepath.Join(f.path, name), 0o700)
}

// Write stores a file, privately.
func (f Folder) Write(name string, content []byte) error {
	if err := f.makeFolder("."); err != nil {
		return err
	}
	return atomicfile.Replace(filepath.Join(f.path, name), content)
}

// Loaders gives the remembered choice of loaders.
func (f Folder) Loaders() []string { return strings.Fields(string(f.Read(loadersFile))) }

// RememberLoaders stores that choice, or with no names forgets it.
func (f Folder) RememberLoaders(names []string) error {
	if len(names) > 0 {
		return f.Write(loadersFile, []byte(strings.Join(names, "\n")+"\n"))
	}
	if f.err != nil {
		return nil //nolint:nilerr // with no state folder there is nothing to forget
	}
	if err := os.Remove(filepath.Join(f.path, loadersFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
