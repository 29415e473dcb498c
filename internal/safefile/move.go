package safefile

import (
	"errors"
	"io"
	"os"
	"slices"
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

// CommitTogether puts each file in place under its path, or else leaves them all as they were.
func CommitTogether(files []*File, paths []string) error {
	var undo []func()
	for i, file := range files {
		if i < len(files)-1 {
			restore, release := preserve(paths[i])
			defer release()
			undo = append(undo, restore)
		}
		if err := file.CommitAs(paths[i]); err != nil {
			for _, restore := range slices.Backward(undo) {
				restore()
			}
			return err
		}
	}
	return nil
}

// preserve returns a way to make a path as it is now, until release is called.
func preserve(path string) (restore, release func()) {
	t, err := findTarget(path)
	if err != nil || t.stream {
		return func() {}, func() {}
	}
	// If going back fails, nothing more could be done about it.
	if t.existing == nil {
		return func() { _ = os.Remove(t.path) }, func() {}
	}
	earlier := newHidden(t.folder())
	if os.Link(t.path, earlier) != nil {
		_ = os.Rename(t.path, earlier) // some disks have no links
	}
	return func() { _ = os.Rename(earlier, t.path) }, func() { forget(earlier) }
}
