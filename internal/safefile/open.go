package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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

// Confinement names the environment variable that keeps a command's files inside one
// folder. The studio sets it for exports, in case a page's text is taken for a path.
const Confinement = "FORMIC_CONFINED_TO"

// ConfinedTo is that folder. Only the command line sets it, before any work.
var ConfinedTo string

// Reach says whether a run may use path. It goes by the name alone.
func Reach(path string) error {
	if ConfinedTo == "" {
		return nil
	}
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.Rel(ConfinedTo, path)
	}
	if err != nil || !filepath.IsLocal(path) {
		return errors.New("it is outside the export's folder: hand the file to the studio")
	}
	return nil
}
