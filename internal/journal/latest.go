package journal

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"runtime"

	"github.com/formic-lab/formic/internal/safefile"
)

// A Latest is a file that holds only the latest state of long work. Each state replaces
// the last, whole or not at all, and other runs are kept out meanwhile.
type Latest struct {
	path, run string
	file      *os.File
	isNew     bool
}

// OpenLatest opens or creates the file at path. Messages call the work run.
func OpenLatest(path, run string) (l *Latest, err error) {
	l = &Latest{path: path, run: run, isNew: !safefile.Taken(path)}
	l.file, err = claim(path, run)
	return l, err
}

// Reader reads the state, which is empty until one has been saved.
func (l *Latest) Reader() io.Reader { return io.NewSectionReader(l.file, 0, 1<<62) }

// Replace makes the file hold what write writes. If that fails, the file is as it was.
func (l *Latest) Replace(write func(io.Writer) error) error {
	staged, err := safefile.Create(l.path)
	if err != nil {
		return err
	}
	defer staged.Discard()
	buffer := bufio.NewWriterSize(staged, 64<<10)
	if err := cmp.Or(write(buffer), buffer.Flush()); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		return l.commitClosed(staged)
	}
	// The new file is locked before it has the name, so that no other run slips in.
	next, err := os.OpenFile(staged.TempPath(), os.O_RDWR, 0)
	if err != nil {
		return safefile.Explain(l.path, err)
	}
	if err = lock(next); err == nil {
		err = staged.Commit()
	}
	if err == nil {
		l.file, next, l.isNew = next, l.file, false
	}
	_ = next.Close() // it was only read
	return err
}

// commitClosed is for Windows, which renames no open file. If another run slips in, one of the two is refused.
func (l *Latest) commitClosed(staged *safefile.File) error {
	yieldName(l.file)
	err := staged.Commit()
	l.isNew = l.isNew && err != nil
	next, unclaimed := claim(l.path, l.run)
	if unclaimed == nil {
		l.file = next
	}
	return cmp.Or(err, unclaimed)
}

// Close lets other runs at the file. It removes one that it made, if nothing was saved.
func (l *Latest) Close() {
	if l.isNew {
		yieldName(l.file)
		_ = os.Remove(safefile.Place(l.path)) // an empty file does no harm
	}
	_ = l.file.Close()
}
