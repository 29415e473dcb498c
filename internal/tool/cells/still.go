package cells

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A Still is one state, as pictures, text and solid models hold it.
type Still struct {
	Lattice grid.Lattice
	Cells   grid.View // nil on a graph
	Colours int
	Box     grid.Box // the cells that a file of cells holds
	Scale   int      // pixels a cell; 0 picks
	Endless bool     // a drawing is as large as the pattern
	Scene   func() picture.Scene
	Draw    func(scale int) (Drawing, error)
}

// A Drawing is a picture whose size is settled.
type Drawing struct {
	Note     string // its size, if that is worth giving
	Image    func() *image.RGBA
	WriteSVG func(io.Writer) error
}

// DrawingOf returns that of a scene and its camera.
func DrawingOf(d view.Drawing) Drawing {
	return Drawing{fmt.Sprintf("%d×%d, %s", d.Size().X, d.Size().Y, d.Camera), d.Image, d.WriteSVG}
}

// Check refuses a file that the state could not be written as.
func (s Still) Check(path string) error {
	_, err := s.writer(path)
	return err
}

// Write writes the state in the format that the file's name picks.
func (s Still) Write(file *output.File) error {
	write, err := s.writer(file.Path)
	if err != nil {
		return err
	}
	return write(file)
}

// writer makes the cheap checks of a format, and returns what writes it.
func (s Still) writer(path string) (func(*output.File) error, error) {
	extension, scale := safefile.Extension(path), max(1, s.Scale)
	cellByCell := s.Cells != nil && s.Lattice != grid.Cube && pattern.CheckDense(s.Box, scale) == nil
	switch {
	case extension == ".pbm" && cellByCell:
		return func(f *output.File) error { return pattern.WriteBits(f, s.Cells, s.Box, scale) }, nil
	case extension == ".pgm" && cellByCell:
		return func(f *output.File) error { return pattern.WriteGreys(f, s.Cells, s.Box, scale, s.Colours) }, nil
	case extension == ".txt":
		write := func(f *output.File) error { return pattern.WriteText(f, s.Cells, s.Box, s.Colours) }
		return write, pattern.CheckDense(s.Box, 1)
	case IsModel(path) && s.Lattice == grid.Hex:
		return nil, errors.New("a solid model is made of cubes: for hexagons use .svg or .png")
	case extension == ".obj":
		return func(f *output.File) error { return picture.WriteOBJ(f, s.Scene(), s.Box) }, nil
	case extension == ".vox":
		return func(f *output.File) error { return picture.WriteVOX(f, s.Scene(), s.Box) }, nil
	}
	d, err := s.Draw(s.Scale)
	// How far the plane is painted shows only after the run, too late to refuse.
	if err != nil && s.Endless {
		d, err = s.Draw(0)
		if d.Note != "" {
			d.Note += "; the scale asked for was too large"
		}
	}
	return d.write, err
}

// IsModel reports whether a name is that of a solid model.
func IsModel(path string) bool {
	return slices.Contains([]string{".obj", ".vox"}, safefile.Extension(path))
}

func (d Drawing) write(file *output.File) error {
	file.Note = d.Note
	if safefile.Extension(file.Path) == ".svg" {
		return d.WriteSVG(file)
	}
	return file.Picture(d.Image())
}
