package safefile

import "golang.org/x/sys/windows"

// Windows never gives the errors of these meanings that package syscall names.
const (
	errOtherDisk = windows.ERROR_NOT_SAME_DEVICE
	errDiskFull  = windows.ERROR_DISK_FULL
	errReadOnly  = windows.ERROR_WRITE_PROTECT
	errInUse     = windows.ERROR_SHARING_VIOLATION
	errBadName   = windows.ERROR_INVALID_NAME

	badNameFix = `choose a short name without < > : " | ? or *`
)
