package safefile

import (
	"errors"
	"io"
	"os"
)

// Move puts the finished file staged in place as path, with the same care for
// links, permissions, devices and pipes as [File.Commit].
func Move(staged, path string) error {
	t, err := findTarget(path)
	if err != nil {
		return Explain(path, err)
	}
	if t.stream {
		return Explain(path, pourIntoStream(staged, path))
	}
	if t.existing != nil {
		if err := os.Chmod(staged, t.existing.Mode().Perm()); err != nil {
			return Explain(path, err)
		}
	}
	err = os.Rename(staged, t.path)
	if errors.Is(err, errOtherDisk) {
		// A link leads to another disk, so the file is staged again there.
		return Write(path, func(w io.Writer) error { return pour(staged, w) })
	}
	return Explain(path, err)
}

func pourIntoStream(staged, path string) error {
	if open := StandardStream(path); open != nil {
		return pour(staged, open)
	}
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer stream.Close()
	return pour(staged, stream)
}

// pour copies the file staged to w, and removes it.
func pour(staged string, w io.Writer) error {
	source, err := os.Open(staged)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	defer source.Close()
	_, err = io.Copy(w, source)
	return err
}
