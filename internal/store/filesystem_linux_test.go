package store

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

func TestSymbolicLinksAreFollowedEvenToNothing(t *testing.T) {
	a := open(t, files{".env.example": "A=1\n", "shared/keep": ""})
	must(t, os.Symlink("shared/real.env", a.EnvPath))
	a.save(edit.Edit{})
	a.save(set("A=2"))
	target, err := os.Readlink(a.EnvPath)
	must(t, err)
	wantList(t, []string{a.read(target)}, "A=2\n")

	a.options.Env = target
	if got := len(a.restart().history()); got != 2 {
		t.Errorf("under its own name the file has %d versions", got)
	}
}

func TestALinkToTheTemplateIsRefused(t *testing.T) {
	a := open(t, files{".env.example": "A=1\n"})
	must(t, os.Symlink(".env.example", a.EnvPath))
	_, err := a.Save(set("A=2"))
	wantError(t, err, "would overwrite .env.example")
}

func TestWhatCannotBeWrittenIsExplained(t *testing.T) {
	for words, prepare := range map[string]func(path string) error{
		"pipe":           func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"read-only":      func(path string) error { return os.WriteFile(path, nil, 0o400) },
		"does not exist": func(path string) error { return os.Symlink("missing/.env", path) },
		"symbolic links": func(path string) error { return os.Symlink(".env", path) },
	} {
		a := open(t, files{".env.example": "A=1\n"})
		must(t, prepare(a.EnvPath))
		_, err := a.Save(set("A=2"))
		wantError(t, err, ".env", words)
	}
}

func TestOnlyTheOwnerCanReadANewFileAndTheState(t *testing.T) {
	a := open(t, files{".env.example": "A=1\n"})
	wantNote(t, a.save(set("A=2")), "mode 0600")
	must(t, a.ChooseLoaders([]string{"node"}))
	must(t, filepath.WalkDir(filepath.Join(a.options.StateDir, "configui"), func(path string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

// inMountNamespace runs the test again in a process that may mount, and reports whether this is that process.
func inMountNamespace(t *testing.T) bool {
	t.Helper()
	const marker = "CONFIGUI_TEST_MAY_MOUNT"
	if os.Getenv(marker) != "" {
		return true
	}
	var output strings.Builder
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	child.Env, child.Stdout, child.Stderr = append(os.Environ(), marker+"=1"), &output, &output
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
	if err := child.Start(); err != nil {
		t.Skipf("this system gives no mount namespace: %v", err)
	}
	if err := child.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}
	if strings.Contains(output.String(), "--- SKIP") {
		t.Skip(&output)
	}
	return false
}

func mount(t *testing.T, source, target, kind string, flags uintptr, options string) {
	t.Helper()
	if err := syscall.Mount(source, target, kind, flags, options); err != nil {
		t.Skipf("this system allows no mount: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(target, syscall.MNT_DETACH) })
}

func TestASingleFileMount(t *testing.T) {
	if !inMountNamespace(t) {
		return
	}
	a := open(t, files{".env.example": "A=\n", ".env": "", "host.env": "A=1\n"})
	mount(t, a.path("host.env"), a.EnvPath, "", syscall.MS_BIND, "")
	review := a.save(set("A=22"))
	wantNote(t, review, "in place")
	wantList(t, []string{a.read("host.env"), review.Saved.HistoryID}, "A=22\n", "1")
	wantList(t, namesIn(t, a.options.Dir), ".env", ".env.example", "host.env")

	mount(t, "", a.EnvPath, "", syscall.MS_BIND|syscall.MS_REMOUNT|syscall.MS_RDONLY|syscall.MS_NOSUID|syscall.MS_NODEV, "")
	_, err := a.Save(set("A=3"))
	wantError(t, err, "read-only file system")
	wantError(t, a.Conditions().ReadOnly, "read-only file system")
	_, err = a.Review(set("A=3"))
	must(t, err)
}

func TestAFullDiskChangesNothing(t *testing.T) {
	if !inMountNamespace(t) {
		return
	}
	disk := t.TempDir()
	mount(t, "tmpfs", disk, "tmpfs", 0, "size=128k")
	a := open(t, files{".env.example": "A=\n"}, func(o *project.Options) { o.Env = filepath.Join(disk, ".env") })
	a.save(set("A=1"))
	for _, want := range [][]string{{".env"}, {".env", "twin"}} {
		_, err := a.Save(set("A=" + strings.Repeat("x", 200<<10)))
		wantError(t, err, "nothing was changed", "no space left")
		wantList(t, []string{a.value("A")}, "1")
		wantList(t, namesIn(t, disk), want...)
		wantList(t, namesIn(t, a.historyPath()), "1")
		_ = os.Link(a.EnvPath, filepath.Join(disk, "twin")) // the second round writes in place
	}
}
