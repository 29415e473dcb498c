package cli

import (
	"bufio"
	"errors"
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"os"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A startFile is the argument of --start. Without one it has no cells.
type startFile struct {
	name       string
	file       *os.File
	in         io.Reader
	isSnapshot bool
	cells      *golly.Start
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

// readCells reads the file for these ants, which are nil if they are not known yet.
func (s *startFile) readCells(ants []ant.Ant, paletteName string) error {
	colours, typed := ant.MaxColours, (*ant.Rule)(nil)
	if ants != nil {
		colours, typed = ant.Setup{Ants: ants}.Colours(), ants[0].Rule
	}
	palette, err := picture.NewPalette(paletteName, colours)
	if s.cells = (&golly.Start{}); err != nil || s.file == nil {
		return err
	}
	p, err := pattern.Read(s.in, s.name, pattern.Options{Colours: colours, Palette: palette.Colours, Markers: []color.RGBA{palette.Marker}})
	if err != nil {
		return failed(err)
	}
	if s.cells, err = golly.Decode(p, typed); err != nil {
		return failed(fmt.Errorf("%s: %w", s.name, err))
	}
	if p.Format == pattern.RLE { // whose size is only a hint
		s.cells.Box = grid.Box{}
		for at := range s.cells.Cells {
			s.cells.Box = s.cells.Box.Union(grid.BoxAt(at))
		}
		for _, a := range s.cells.Ants {
			s.cells.Box = s.cells.Box.Union(grid.BoxAt(a.At))
		}
	}
	return nil
}

func (s *startFile) paint(w *ant.World) error {
	if s.file == nil {
		return nil
	}
	if s.cells.Box.Size().Z > 1 && w.Lattice() != grid.Cube {
		return fmt.Errorf("%s has layers: add --lattice cube", s.name)
	}
	for p, colour := range s.cells.Cells {
		if err := w.Paint(p, colour); err != nil {
			if !p.In(w.Cells().Shape().Extent()) {
				err = fmt.Errorf("%w: give a larger --size, or none", err)
			}
			return failed(fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return nil
}
