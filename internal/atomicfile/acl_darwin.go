package atomicfile

import (
	"bytes"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sameAccessList tells whether a rename would keep a file's ACL, which macOS does not show among the
// extended attributes. A file with one of its own is written in place: a copy of an entry such as
// "deny delete" would leave a sibling that can be neither renamed nor removed.
func sameAccessList(sibling, path string) bool {
	return bytes.Equal(accessList(sibling), accessList(path))
}

// accessList gives the ACL in the kernel's form, or nil on a file system that has none.
func accessList(path string) []byte {
	name, err := syscall.BytePtrFromString(path)
	if err != nil {
		return nil
	}
	wanted := unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}
	answer := make([]byte, 4096) // an ACL has at most 128 entries of 24 bytes
	// x/sys has no wrapper for getattrlist, and acl_get_file needs cgo.
	_, _, errno := syscall.Syscall6(syscall.SYS_GETATTRLIST, uintptr(unsafe.Pointer(name)), uintptr(unsafe.Pointer(&wanted)),
		uintptr(unsafe.Pointer(&answer[0])), uintptr(len(answer)), 0, 0)
	if errno != 0 {
		return nil
	}
	return answer
}
