package journal

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

func lock(file *os.File) error {
	// Locked bytes cannot be read by others, so the one locked lies past any end.
	far := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, far)
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return errBusy
	}
	return err
}
