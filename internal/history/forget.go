package history

import "os"

// Forget drops a finished save that has been taken back.
func (f Folder) Forget(id string) { _ = os.RemoveAll(f.historyPath(id)) }
