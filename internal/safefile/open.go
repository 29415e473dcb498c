package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A missingError is [fs.ErrNotExist], with the fix.
type missingError struct{}

func (missingError) Error() string { return "there is no such file: check the name" }
func (missingError) Unwrap() error { return fs.ErrNotExist }

// Open opens a file to read. Its errors give the fix, and leave the name to the caller.
func Open(path string) (*os.File, error) {
	if err := Reach(path); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingError{}
	}
	if err != nil {
		return nil, fmt.Errorf("%w: choose a file that you may read", errors.Unwrap(err))
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, errors.New("it is a folder: name a file")
	}
	return file, nil
}
