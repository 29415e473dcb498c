package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// Explain rewords a failure to write as one line that names path, and not the
// hidden file behind it. It returns nil for nil.
func Explain(path string, err error) error {
	if _, explained := errors.AsType[*WriteError](err); err == nil || explained {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return &WriteError{path, err}
}

// A WriteError is a file that could not be written.
type WriteError struct {
	path  string
	cause error
}

func (e *WriteError) Unwrap() error { return e.cause }

func (e *WriteError) Error() string {
	reason := strings.TrimSuffix(e.cause.Error(), ".") // Windows gives sentences
	switch {
	case errors.Is(e.cause, fs.ErrNotExist):
		reason = "its folder does not exist: create it or choose another"
	case errors.Is(e.cause, syscall.ENOTDIR):
		reason = "part of its path is a file, not a folder: choose another folder"
	case errors.Is(e.cause, fs.ErrPermission), errors.Is(e.cause, errReadOnly):
		reason += ": choose a place that you may write to"
	case errors.Is(e.cause, errDiskFull):
		reason += ": free some space or choose another disk"
	case errors.Is(e.cause, errInUse):
		reason += ": close it in the other program, or choose another name"
	case errors.Is(e.cause, errBadName):
		reason += ": " + badNameFix
	}
	return fmt.Sprintf("cannot write %s: %s", cmp.Or(e.path, `""`), reason)
}
