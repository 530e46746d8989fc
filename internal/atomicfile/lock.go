package atomicfile

import (
	"context"
	"time"
)

// Lock excludes other writers of the resolved path, goroutines as well as processes, and removes
// what killed ones left behind. It returns context.DeadlineExceeded after waiting in vain.
// The system releases the lock of a process that dies.
func Lock(path string, wait time.Duration) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), wait)
	defer cancel()
	if unlock, err = acquire(ctx, path); err != nil {
		return nil, err
	}
	sweep(path)
	return unlock, nil
}
