package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const maxLinks = 40

// Resolve follows symbolic links to the file that a write to the absolute path would reach,
// whether or not that file exists. Its folder must.
func Resolve(path string) (string, error) {
	for range maxLinks {
		// Split, unlike Dir, does not clean "link/..", whose meaning depends on the link.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder)
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return "", &fs.PathError{Op: "resolve", Path: path, Err: syscall.ELOOP}
}

// SameFile reports whether two paths lead to one existing file, by whatever links.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Reasons why a file cannot be written.
var (
	ErrReadOnlyFile   = errors.New("the file is read-only")
	ErrReadOnlyFolder = errors.New("the folder is read-only")
	ErrReadOnlyMount  = errors.New("the file system is read-only")
)

// Writable tells, without writing, whether the resolved path may be written. A file whose mode lets
// nobody write counts as read-only for root too: a rename would get round it, but someone meant it.
func Writable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return mayWrite(filepath.Dir(path), ErrReadOnlyFolder)
	case err != nil:
		return err
	case info.Mode().Perm()&0o222 == 0:
		return ErrReadOnlyFile
	}
	return mayWrite(path, ErrReadOnlyFile)
}
