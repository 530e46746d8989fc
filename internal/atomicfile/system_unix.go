//go:build unix

package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

// acquire locks the folder: a lock on the file would be void after the rename, and a lock file
// would be litter. Each call has a descriptor of its own, so goroutines exclude each other too.
func acquire(ctx context.Context, path string) (func(), error) {
	lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	unlock := func() { _ = lock.Unlock() }
	// Waiting in the kernel costs nothing, while many writers that poll would starve the one at work.
	outcome := make(chan error)
	go func() {
		select {
		case outcome <- lock.Lock():
		case <-ctx.Done():
			unlock() // it came too late
		}
	}()
	select {
	case err := <-outcome:
		return unlock, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func hasOtherLinks(_ string, info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }

func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS)
}

// isPinned recognises a rename that failed on a mount point or in a sticky folder.
func isPinned(err error) bool {
	return errors.Is(err, unix.EBUSY) || errors.Is(err, unix.EXDEV) || errors.Is(err, fs.ErrPermission)
}

func mayWrite(path string, denied error) error {
	switch err := unix.Access(path, unix.W_OK); {
	case errors.Is(err, unix.EROFS):
		return ErrReadOnlyMount
	case errors.Is(err, fs.ErrPermission):
		return denied
	default:
		return err
	}
}

func ownerOf(info fs.FileInfo) (uid, gid int) {
	stat := info.Sys().(*syscall.Stat_t)
	return int(stat.Uid), int(stat.Gid)
}

func createPrivate(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func copyAccess(file *os.File, path string, old fs.FileInfo) error {
	made, err := file.Stat()
	if err != nil {
		return err
	}
	uid, gid := ownerOf(old)
	if madeUID, madeGID := ownerOf(made); (madeUID != uid || madeGID != gid) && file.Chown(uid, gid) != nil {
		return ErrInPlaceOnly
	}
	copyAttributes(file, path)
	if !sameAccessList(file.Name(), path) {
		return ErrInPlaceOnly
	}
	if made.Mode() != old.Mode() && file.Chmod(old.Mode()) != nil {
		return ErrInPlaceOnly
	}
	return nil
}

// copyAttributes carries over the extended attributes that the system lets us set. On Linux they
// hold the access list and the SELinux label, without which the app might not read its file.
func copyAttributes(file *os.File, path string) {
	fd := int(file.Fd())
	_ = unix.Fremovexattr(fd, "system.posix_acl_access") // the folder's default, which the old file may not have
	names := attribute(func(into []byte) (int, error) { return unix.Listxattr(path, into) })
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		value := attribute(func(into []byte) (int, error) { return unix.Getxattr(path, name, into) })
		_ = unix.Fsetxattr(fd, name, value, 0)
	}
}

// attribute makes a call that tells the size of its answer when it is given no buffer.
func attribute(get func(into []byte) (int, error)) []byte {
	size, err := get(nil)
	if err != nil || size == 0 {
		return nil
	}
	buffer := make([]byte, size)
	if size, err = get(buffer); err != nil {
		return nil
	}
	return buffer[:size]
}

// giveToFolderOwner keeps sudo and containers from making a file that the project's owner cannot read.
func giveToFolderOwner(file *os.File) {
	if os.Geteuid() != 0 {
		return
	}
	if folder, err := os.Stat(filepath.Dir(file.Name())); err == nil {
		_ = file.Chown(ownerOf(folder)) // a user namespace or a network share may refuse; Access tells the outcome
	}
}

// Access gives a file's mode in octal and its owner's name, or nothing where the system has neither.
func Access(path string) (mode, owner string) {
	info, err := os.Stat(path)
	if err != nil {
		return "", ""
	}
	uid, _ := ownerOf(info)
	owner = strconv.Itoa(uid)
	if account, err := user.LookupId(owner); err == nil {
		owner = account.Username
	}
	return fmt.Sprintf("%04o", info.Mode().Perm()), owner
}
