package atomicfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const nobody = 65534

func needRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file to another user")
	}
}

// dropRoot makes permissions count for the rest of the test.
func dropRoot(t *testing.T, folder string) {
	t.Helper()
	if os.Geteuid() == 0 {
		must(t, os.Chmod(filepath.Dir(folder), 0o755))
		must(t, os.Chown(folder, nobody, nobody))
		must(t, syscall.Setresuid(nobody, nobody, 0))
		t.Cleanup(func() { must(t, syscall.Setresuid(0, 0, 0)) })
	}
}

func wantAccess(t *testing.T, path string, mode os.FileMode, uid, gid int) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if gotUID, gotGID := ownerOf(info); info.Mode() != mode || gotUID != uid || gotGID != gid {
		t.Fatalf("got %v %d:%d, want %v %d:%d", info.Mode(), gotUID, gotGID, mode, uid, gid)
	}
}

func TestAReaderKeepsTheOldFile(t *testing.T) {
	path := fileWith(t, "old")
	reader, err := os.Open(path)
	must(t, err)
	defer reader.Close()
	must(t, Replace(path, []byte("new")))
	if got, _ := io.ReadAll(reader); string(got) != "old" {
		t.Fatalf("the reader got %q", got)
	}
}

func TestModeAndOwnerStay(t *testing.T) {
	path := fileWith(t, "old")
	uid, gid := os.Geteuid(), os.Getegid()
	if uid == 0 {
		uid, gid = 1234, 1235
	}
	must(t, os.Chown(path, uid, gid))
	must(t, os.Chmod(path, 0o664))
	must(t, Replace(path, []byte("new")))
	wantAccess(t, path, 0o664, uid, gid)
}

func TestRootGivesANewFileToTheFoldersOwner(t *testing.T) {
	needRoot(t)
	path := filepath.Join(t.TempDir(), ".env")
	must(t, os.Chown(filepath.Dir(path), 1234, 1235))
	must(t, Replace(path, []byte("new")))
	wantAccess(t, path, 0o600, 1234, 1235)
	if mode, owner := Access(path); mode != "0600" || owner == "root" || owner == "" {
		t.Fatalf("Access gave %q, %q", mode, owner)
	}
}

func TestAccessListStays(t *testing.T) {
	const name = "system.posix_acl_access"
	// user::rw-, user:1234:r--, group::---, mask::r--, other::---
	list := []byte("\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x04\x00\xd2\x04\x00\x00" +
		"\x04\x00\x00\x00\xff\xff\xff\xff" + "\x10\x00\x04\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff")
	path := fileWith(t, "old")
	if err := unix.Setxattr(path, name, list, 0); err != nil {
		t.Skipf("this file system has no access lists: %v", err)
	}
	must(t, Replace(path, []byte("new")))
	if got := attribute(func(into []byte) (int, error) { return unix.Getxattr(path, name, into) }); !bytes.Equal(got, list) {
		t.Fatalf("the access list is now %q", got)
	}
}

func TestAnotherUsersFileIsNotTakenOver(t *testing.T) {
	needRoot(t)
	path := fileWith(t, "old")
	must(t, os.Chmod(path, 0o666))
	dropRoot(t, filepath.Dir(path))
	if err := Replace(path, []byte("new")); !errors.Is(err, ErrInPlaceOnly) {
		t.Fatalf("got %v", err)
	}
	wantNames(t, filepath.Dir(path), ".env")
}

func TestReadOnly(t *testing.T) {
	folder := t.TempDir()
	dropRoot(t, folder)
	path := filepath.Join(folder, ".env")
	must(t, os.WriteFile(path, []byte("old"), 0o400))
	if err := Writable(path); !errors.Is(err, ErrReadOnlyFile) {
		t.Errorf("a read-only file: %v", err)
	}
	must(t, os.Chmod(path, 0o600))
	must(t, os.Chmod(folder, 0o500))
	defer func() { must(t, os.Chmod(folder, 0o700)) }()
	if err := Writable(path + ".new"); !errors.Is(err, ErrReadOnlyFolder) {
		t.Errorf("a new file in a read-only folder: %v", err)
	}
	must(t, Writable(path))
	if err := Replace(path, []byte("new")); !errors.Is(err, ErrInPlaceOnly) {
		t.Errorf("a writable file in a read-only folder: %v", err)
	}
}

func withSizeLimit(t *testing.T, limit uint64, write func() error) error {
	t.Helper()
	var old syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: old.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old)) }()
	return write()
}

func TestAFailedWriteLeavesTheOldContent(t *testing.T) {
	const limit = 1 << 20
	for _, sizes := range [][2]int{{limit / 2, 2 * limit}, {3 * limit, 2 * limit}, {2 * limit, 3 * limit}} {
		old, data := strings.Repeat("o", sizes[0]), bytes.Repeat([]byte("n"), sizes[1])
		path := fileWith(t, old)
		for name, write := range map[string]func() error{
			"Replace":   func() error { return Replace(path, data) },
			"Overwrite": func() error { return Overwrite(path, []byte(old), data) },
		} {
			if err := withSizeLimit(t, limit, write); !errors.Is(err, syscall.EFBIG) || errors.Is(err, ErrTorn) {
				t.Fatalf("%s %v: got %v", name, sizes, err)
			}
			if got, _ := os.ReadFile(path); string(got) != old {
				t.Fatalf("%s %v changed the file", name, sizes)
			}
			wantNames(t, filepath.Dir(path), ".env")
		}
	}
}

func TestResolve(t *testing.T) {
	root := filepath.Dir(fileWith(t, ""))
	must(t, os.MkdirAll(root+"/deep/er", 0o700))
	for link, target := range map[string]string{
		"direct": ".env", "chain": "direct", "absolute": root + "/.env", "dangling": "deep/new.env",
		"folder": "deep/er", "back": "folder/../up.env", "loop": "loop", "nowhere": "missing/.env",
	} {
		must(t, os.Symlink(target, filepath.Join(root, link)))
	}
	for name, want := range map[string]string{
		".env": ".env", "direct": ".env", "chain": ".env", "absolute": ".env", "dangling": "deep/new.env",
		"folder/.env": "deep/er/.env", "back": "deep/up.env",
	} {
		if got, err := Resolve(filepath.Join(root, name)); err != nil || got != filepath.Join(root, want) {
			t.Errorf("%s resolves to %s (%v), want %s", name, got, err, want)
		}
	}
	for name, want := range map[string]error{"loop": syscall.ELOOP, "nowhere": os.ErrNotExist} {
		if _, err := Resolve(filepath.Join(root, name)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}
