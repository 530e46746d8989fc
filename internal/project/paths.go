package project

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// within gives a path that may be relative to a folder as an absolute one.
func within(folder, path string) string {
	if path == "" {
		return ""
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

func (o Options) absolute(path string) string { return within(o.Dir, path) }

// resolve gives the file that one of package compose's paths stands for.
func (p *Files) resolve(path string) string { return p.options.absolute(filepath.FromSlash(path)) }

// relative is the reverse of resolve.
func (p *Files) relative(path string) string {
	if relative, err := filepath.Rel(p.options.Dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Display gives a path as messages name it: relative to the working folder if it lies in there.
func (p *Files) Display(path string) string {
	return strings.TrimPrefix(path, p.options.Dir+string(filepath.Separator))
}

func (p *Files) displayAll(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = p.Display(path)
	}
	return strings.Join(names, ", ")
}

// root is the repository's folder, or else the working folder.
func (p *Files) root() string { return cmp.Or(repositoryOf(p.options.Dir), p.options.Dir) }

// isWithin reports whether a path is the folder, or lies in it.
func isWithin(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// repositoryOf gives the nearest folder at or above this one that has a .git, or "".
func repositoryOf(folder string) string {
	for below := ""; folder != below; below, folder = folder, filepath.Dir(folder) {
		if exists(filepath.Join(folder, ".git")) {
			return folder
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
