package safefile

import (
	"os"
	"slices"
)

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
