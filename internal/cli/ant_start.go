package cli

import (
	"bufio"
	"fmt"
	"io"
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
	}
	file, err := safefile.Open(name)
	if err != nil {
		return nil, failed(fmt.Errorf("cannot read %s: %w", name, err))
	}
	return file, nil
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
