package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/safefile"
)

// A startFile is the argument of --start.
type startFile struct {
	name       string
	file       *os.File
	in         io.Reader
	isSnapshot bool
}

// openInput opens a file to read, or standard input for "-".
func openInput(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	} else if err := safefile.Reach(name); err != nil {
		return nil, failed(fmt.Errorf("cannot read %s: %w", name, err))
	}
	file, err := os.Open(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failed(fmt.Errorf("cannot read %s: %w", name, cause.Err))
	} else if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close() // nothing was read
		return nil, failed(fmt.Errorf("cannot read %s: it is a folder: name a file", name))
	}
	return file, err
}

func openStart(name string) (s *startFile, err error) {
	if s = (&startFile{name: name}); name == "" {
		return s, nil
	}
	if s.file, err = openInput(name); err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(s.file)
	head, _ := buffered.Peek(len(ant.SnapshotMagic)) // the reader of the rest reports errors
	s.in, s.isSnapshot = buffered, string(head) == ant.SnapshotMagic
	// Given the file itself, the pattern reader refuses a huge one unread.
	if _, err := s.file.Seek(0, io.SeekStart); err == nil {
		s.in = s.file
	}
	return s, nil
}

func (s *startFile) close() {
	if s.file != nil {
		_ = s.file.Close() // it was only read
	}
}
