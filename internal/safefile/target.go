package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A target is where the bytes for a path end up.
type target struct {
	path     string      // past any symbolic links
	existing fs.FileInfo // nil for a new file
}

// findTarget follows path, and refuses what must not or cannot be written.
func findTarget(path string) (target, error) {
	if path == "" {
		return target{}, errors.New("the name is empty: give a file name")
	} else if err := Reach(path); err != nil {
		return target{}, err
	}
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return target{path: followLinks(path)}, nil
	case err != nil:
		return target{}, err
	case existing.IsDir():
		return target{}, errors.New("it is a folder: give a file name")
	case existing.Mode().Perm()&0o222 == 0:
		return target{}, errors.New("it is read-only: make it writable or choose another name")
	}
	// Opening a pipe would wait for its reader, and closing it would end them.
	if existing.Mode()&fs.ModeNamedPipe == 0 {
		probe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return target{}, err
		}
		probe.Close()
	}
	if isStream(existing) {
		return target{path, existing}, nil
	}
	return target{followLinks(path), existing}, nil
}

// followLinks differs from filepath.EvalSymlinks in that the last file need not
// exist. It never cleans a path, since ".." after a linked folder is not lexical.
func followLinks(path string) string {
	const maxLinks = 255
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}

// folder is empty or ends in a separator.
func (t target) folder() string {
	folder, _ := filepath.Split(t.path)
	return folder
}

// isStream reports whether a device or pipe is there, which stores nothing.
func isStream(existing fs.FileInfo) bool {
	return existing != nil && existing.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0
}
