// Package safefile writes files whole or not at all: a failed or interrupted
// run leaves no half-written file and harms no existing one.
//
// The bytes go to a hidden file beside the target, which is renamed at the end.
// A device, a named pipe or an open stream cannot be replaced like that, so its bytes
// wait in the system's temporary folder and are copied into it at the end.
package safefile

import (
	"bufio"
	"io"
	"io/fs"
	"os"
)

// A File collects bytes for a path, which does not change until [File.Commit].
type File struct {
	path string
	temp *os.File
	done bool
}

// Check says whether path can be written. It leaves nothing behind.
func Check(path string) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	f.Discard()
	return nil
}

// Write makes path hold what write writes, through a buffer. If write fails,
// path is untouched.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	buffer := bufio.NewWriterSize(f, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return f.Commit()
}

// Create starts a file for path, or for its target if path is a symbolic link.
// An existing file keeps its permissions, and a new one follows the umask.
func Create(path string) (*File, error) {
	t, err := findTarget(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	folder := t.folder()
	permissions := fs.FileMode(0o666)
	switch {
	case t.stream:
		folder = os.TempDir() + string(os.PathSeparator)
		permissions = 0o600
	case t.existing != nil:
		// A private file stays private while it is rewritten.
		permissions = t.existing.Mode().Perm() | 0o600
	}
	// os.CreateTemp would ignore the umask.
	temp, err := os.OpenFile(newHidden(folder), os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return nil, Explain(path, err)
	}
	return &File{path: path, temp: temp}, nil
}

// Write implements [io.Writer].
func (f *File) Write(p []byte) (int, error) {
	n, err := f.temp.Write(p)
	return n, Explain(f.path, err)
}

// TempPath names the hidden file, so that another program can fill it.
func (f *File) TempPath() string { return f.temp.Name() }

// Commit puts the file in place. The hidden file is gone even if it fails.
func (f *File) Commit() error { return f.CommitAs(f.path) }

// CommitAs is like [File.Commit], but uses another name in the same folder.
func (f *File) CommitAs(path string) error {
	defer f.Discard()
	// Without this, a power cut could keep the new name and lose the bytes.
	if err := f.temp.Sync(); err != nil {
		return Explain(path, err)
	}
	if err := f.temp.Close(); err != nil {
		return Explain(path, err)
	}
	return Move(f.temp.Name(), path)
}

// Discard removes the hidden file. It is harmless after a commit.
func (f *File) Discard() {
	if f.done {
		return
	}
	f.done = true
	f.temp.Close()
	forget(f.temp.Name())
}
