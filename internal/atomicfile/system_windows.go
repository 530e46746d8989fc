package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

const (
	lockRetryDelay = 20 * time.Millisecond
	// maxDenials tells a read-only folder from a lock file that is being deleted, which is also "access denied".
	maxDenials = 10
)

// acquire holds a file that nobody else may open, because Windows cannot lock a folder.
// The system deletes it when the handle closes, also after a crash.
func acquire(ctx context.Context, path string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(path + stagedInfix + "lock")
	if err != nil {
		return nil, err
	}
	for denials := 0; ; {
		handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_ALWAYS,
			windows.FILE_ATTRIBUTE_HIDDEN|windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
		switch {
		case err == nil:
			return func() { _ = windows.CloseHandle(handle) }, nil
		case errors.Is(err, windows.ERROR_SHARING_VIOLATION):
			denials = 0
		case !isReadOnly(err):
			return nil, err
		case denials == maxDenials:
			return nil, ErrReadOnlyFolder
		default:
			denials++
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockRetryDelay):
		}
	}
}

func hasOtherLinks(path string, _ fs.FileInfo) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	return windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}

func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, windows.ERROR_WRITE_PROTECT)
}

// isPinned recognises a rename that failed because another program has the file open.
func isPinned(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// mayWrite leaves the answer to the write itself: Windows has no call that foretells it.
func mayWrite(string, error) error { return nil }

func copyAccess(file *os.File, path string, _ fs.FileInfo) error {
	if copyAccessList(file.Name(), path) != nil {
		return ErrInPlaceOnly
	}
	return nil
}

func copyAccessList(to, from string) error {
	descriptor, err := windows.GetNamedSecurityInfo(from, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || descriptor == nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	control, _, err := descriptor.Control()
	if err != nil {
		return err
	}
	var parts windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		parts |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, parts, nil, nil, list, nil)
}

// giveToFolderOwner has nothing to do: a new file inherits its folder's access list.
func giveToFolderOwner(*os.File) {}

// Access gives a file's mode in octal and its owner's name, or nothing where the system has neither.
func Access(string) (mode, owner string) { return "", "" }
