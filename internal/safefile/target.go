package safefile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A target is where the bytes for a path end up.
type target struct {
	path     string      // past any symbolic links
	existing fs.FileInfo // nil for a new file
	stream   bool
}

// findTarget follows path, and refuses what must not or cannot be written.
func findTarget(path string) (target, error) {
	if path == "" {
		return target{}, errors.New("the name is empty: give a file name")
	}
	if err := Reach(path); err != nil {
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
	if IsStream(path) {
		return target{path, existing, true}, nil
	}
	return target{followLinks(path), existing, false}, nil
}

// Place returns where a path's bytes would go, in one spelling for all the names that lead there.
func Place(path string) string {
	folder, name := filepath.Split(followLinks(path))
	if !filepath.IsAbs(folder) {
		here, _ := os.Getwd()
		folder = here + string(filepath.Separator) + folder
	}
	resolved, _ := filepath.EvalSymlinks(folder)
	return filepath.Join(cmp.Or(resolved, folder), name)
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

// IsStream reports whether a path is a device, a pipe or one of the program's open streams.
// Those are added to, and never replaced.
func IsStream(path string) bool {
	existing, err := os.Stat(path)
	if err != nil {
		return false
	}
	isDescriptor := strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
	return existing.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0 || isDescriptor || StandardStream(path) != nil
}

// StandardStream returns standard output or standard error, if path is any of its names.
func StandardStream(path string) *os.File {
	existing, _ := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, existing) {
			return stream
		}
	}
	return nil
}
