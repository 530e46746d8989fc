package project

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"configui/internal/atomicfile"
	"configui/internal/envfile"
	"configui/internal/message"
)

// readFile reads a regular file within the size limit. It looks before it opens, because opening
// a FIFO would block.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, message.New("It is a directory, not a file. Docker makes one when it mounts a file that does not exist yet. Remove it, or name another file.")
	case !info.Mode().IsRegular():
		return nil, message.New("It is a pipe, socket or device, not a regular file. Name another file.")
	case info.Size() > envfile.MaxFileSize:
		return nil, envfile.FileTooLarge()
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(file, envfile.MaxFileSize+1))
	return content.Bytes(), err
}

// ReadOptional is readFile for a file that need not exist.
func ReadOptional(path string) (content []byte, exists bool, err error) {
	content, err = readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return content, err == nil, err
}

// CannotRead says why a file cannot be read, and what to do.
func (p *Files) CannotRead(path string, err error) error {
	if errors.Is(err, fs.ErrPermission) {
		if mode, owner := atomicfile.Access(path); mode != "" {
			return message.New("Cannot read {0}, which has mode {1} and belongs to {2}. Run configui as that user, or change the file's owner.", p.Display(path), mode, owner)
		}
	}
	return message.New("Cannot read {0}. {1}", p.Display(path), atomicfile.Cause(err))
}
