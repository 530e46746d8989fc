package atomicfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	path := filepath.Join(folder, ".env")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantNames(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

func TestNothingChangesBeforeCommit(t *testing.T) {
	path := fileWith(t, "old")
	staged, err := Stage(path, []byte("new"))
	must(t, err)
	wantContent(t, path, "old")
	staged.Discard()
	wantNames(t, filepath.Dir(path), ".env")

	must(t, Replace(path, []byte("new")))
	wantContent(t, path, "new")
	wantNames(t, filepath.Dir(path), ".env")
}

func TestHardLinksAreNotParted(t *testing.T) {
	path := fileWith(t, "the old content")
	must(t, os.Link(path, path+".twin"))
	if err := Replace(path, []byte("new")); !errors.Is(err, ErrInPlaceOnly) {
		t.Fatalf("got %v", err)
	}
	old := "the old content"
	for _, content := range []string{"shorter", "much longer than before", "", "x"} {
		must(t, Overwrite(path, []byte(old), []byte(content)))
		wantContent(t, path+".twin", content)
		old = content
	}
}

func TestLockRemovesOnlyWhatWasStaged(t *testing.T) {
	path := fileWith(t, "old")
	must(t, os.WriteFile(path+".tmp", nil, 0o600))
	_, err := Stage(path, []byte("from a writer that was killed"))
	must(t, err)
	unlock, err := Lock(path, time.Second)
	must(t, err)
	unlock()
	wantNames(t, filepath.Dir(path), ".env", ".env.tmp")
}

func TestLockGivesUp(t *testing.T) {
	path := fileWith(t, "")
	unlock, err := Lock(path, time.Second)
	must(t, err)
	if _, err := Lock(path, 20*time.Millisecond); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	unlock()
	for range 3 { // the one that gave up does not keep the lock when its turn comes
		unlock, err = Lock(path, time.Minute)
		must(t, err)
		unlock()
	}
}

func TestLockExcludesGoroutinesAcrossRenames(t *testing.T) {
	path := fileWith(t, "0")
	increment := func() error {
		unlock, err := Lock(path, time.Minute)
		if err != nil {
			return err
		}
		defer unlock()
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		n, _ := strconv.Atoi(string(content))
		return Replace(path, []byte(strconv.Itoa(n+1)))
	}
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := increment(); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	wantContent(t, path, "20")
}
