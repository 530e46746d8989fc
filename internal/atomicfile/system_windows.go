package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"
	"unsafe"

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

// createPrivate makes a file that inherits nothing from its folder's access list. Only its maker, the
// system and administrators may open it, which is what 0600 gives elsewhere.
func createPrivate(path string) (*os.File, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")(A;;FA;;;SY)(A;;FA;;;BA)")
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	attributes := windows.SecurityAttributes{SecurityDescriptor: descriptor}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE, &attributes,
		windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "create", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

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
	// The sibling was made to inherit nothing, so it must be told to if the old file does.
	var inheritance windows.SECURITY_INFORMATION = windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		inheritance = windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|inheritance, nil, nil, list, nil)
}

// giveToFolderOwner has nothing to do: an elevated process is still the same user.
func giveToFolderOwner(*os.File) {}

// Access gives a file's mode in octal and its owner's name, or nothing where the system has neither, as here.
func Access(string) (mode, owner string) { return "", "" }
