package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/project"
)

func isStandardOutput(outFile string) bool {
	return outFile == "" || outFile == "-" || outFile == "/dev/stdout"
}

// resolveOutput follows the links of an --out file, which need not exist.
func resolveOutput(outFile string) (string, error) {
	path, err := filepath.Abs(outFile)
	if err == nil {
		path, err = atomicfile.Resolve(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", sentence("The folder for %v does not exist. Create it first.", outFile)
	}
	if info, statErr := os.Stat(path); err == nil && statErr == nil && !info.Mode().IsRegular() {
		return "", sentence("%v is not a regular file.", outFile)
	}
	return path, err
}

func hasSettingsName(path string) bool { return envfile.IsFileName(filepath.Base(path)) }

// writePrivately narrows an existing file's mode first, because a replacement keeps it.
func writePrivately(path string, content []byte) error {
	if err := os.Chmod(path, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomicfile.Replace(path, content)
}

// writePublicly lets a web server read a new file. A replaced one keeps its mode.
func writePublicly(path string, content []byte) error {
	if _, err := os.Stat(path); err != nil {
		return os.WriteFile(path, content, 0o666)
	}
	return atomicfile.Replace(path, content)
}

func mayBeCommitted(path string) bool {
	status := project.TrackingOf(path)
	return status == edit.Tracked || status == edit.GitFailed
}
