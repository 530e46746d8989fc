package atomicfile

import (
	"errors"
	"fmt"
	"os"
)

// ErrTorn means that Overwrite failed and could not put the old content back either.
var ErrTorn = errors.New("the file is half written")

// Overwrite changes a file from old, which it holds now, to data without replacing it. A failure
// is rolled back, but a crash leaves a mixture: the caller must have a durable copy.
func Overwrite(path string, old, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()

	// The file grows first, so that a full disk shows before any old byte is touched.
	shared, spoilt := min(len(old), len(data)), 0
	if _, err = file.WriteAt(data[shared:], int64(shared)); err == nil {
		spoilt, err = file.Write(data[:shared])
	}
	if err == nil {
		spoilt = len(old)
		err = cut(file, len(data))
	}
	if err == nil {
		return nil
	}
	if rollBack(file, old[:spoilt], len(old)) != nil {
		return fmt.Errorf("%w: %w", ErrTorn, err)
	}
	return err
}

func rollBack(file *os.File, head []byte, size int) error {
	if _, err := file.WriteAt(head, 0); err != nil {
		return err
	}
	return cut(file, size)
}

func cut(file *os.File, size int) error {
	if err := file.Truncate(int64(size)); err != nil {
		return err
	}
	return file.Sync()
}
