package atomicfile

import (
	"errors"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAFileWithAnACLIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), ".env")
	for range 2 {
		if err := Replace(path, []byte("A=1\n")); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.CommandContext(t.Context(), "chmod", "+a", "daemon allow read", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if err := Replace(path, []byte("A=2\n")); !errors.Is(err, ErrInPlaceOnly) {
		t.Errorf("got %v", err)
	}
}
