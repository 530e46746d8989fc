package atomicfile

import (
	"errors"
	"io/fs"
	"os"

	"configui/internal/message"
)

// Cause words an error as a sentence, without the paths that the system puts in.
func Cause(err error) message.Text {
	if text, ok := errors.AsType[message.Text](err); ok {
		return text
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return message.New("The system says: {0}.", err)
}
