package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// everyone ends the entry of that group in an access list's text.
const everyone = ";;;WD)"

func accessListOf(t *testing.T, path string) string {
	t.Helper()
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		t.Fatal(err)
	}
	return descriptor.String()
}

func openToEveryone(t *testing.T, path string) {
	t.Helper()
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;WD)")
	if err != nil {
		t.Fatal(err)
	}
	list, _, _ := descriptor.DACL()
	const parts = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	if err := windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, parts, nil, nil, list, nil); err != nil {
		t.Fatal(err)
	}
}

func TestANewFileIsPrivateAndAnOldOneKeepsItsAccessList(t *testing.T) {
	folder := t.TempDir()
	openToEveryone(t, folder)
	path := filepath.Join(folder, ".env")
	if err := Replace(path, []byte("A=1\n")); err != nil {
		t.Fatal(err)
	}
	if list := accessListOf(t, path); strings.Contains(list, everyone) {
		t.Errorf("a new file has %s", list)
	}
	openToEveryone(t, path)
	if err := Replace(path, []byte("A=2\n")); err != nil {
		t.Fatal(err)
	}
	if content, _ := os.ReadFile(path); string(content) != "A=2\n" || !strings.Contains(accessListOf(t, path), everyone) {
		t.Errorf("%q has %s", content, accessListOf(t, path))
	}
}
