//go:build !windows

package safefile

import "syscall"

const (
	errOtherDisk = syscall.EXDEV
	errDiskFull  = syscall.ENOSPC
	errReadOnly  = syscall.EROFS
	errInUse     = syscall.EBUSY
	errBadName   = syscall.ENAMETOOLONG

	badNameFix = "choose a shorter one"
)
