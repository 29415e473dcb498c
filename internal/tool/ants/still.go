package ants

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// A Still is one state of a world, to be written.
type Still struct {
	Look  view.Look
	World *ant.World
	Start *ant.World     // what World came from, for snapshots; may be nil
	Ages  *ant.Ages      // may be nil
	Curve *picture.Curve // goes beside a picture in colour; may be nil
}

// A preparer makes the cheap checks of a format, and returns what writes it.
type preparer func(Still) (writer, error)

type writer func(*output.File) error

// Formats returns the ways to write a state. They refuse early whatever could not be written of s, which must
// by then hold the world at its start. For help alone, files may be nil.
func (s *Still) Formats(files *output.Plan) output.Formats[Still] {
	rle := s.format(".rle", func(s Still) (writer, error) { return s.golly(files) })
	rle.Beside = &output.Companion[Still]{Name: s.gollyRulePath, Write: Still.writeGollyRule}
	snapshot := s.format(".formic", Still.snapshot)
	snapshot.About = "a snapshot"
	return output.Formats[Still]{
		s.format(".png .jpg .jpeg .ppm", Still.picture),
		s.format(".svg", Still.svg),
		s.format(".pgm", Still.greys),
		s.format(".pbm", Still.bits),
		s.format(".txt", Still.text),
		rle,
		s.format(".obj", model(picture.WriteOBJ)),
		s.format(".vox", model(picture.WriteVOX)),
		snapshot,
	}
}

func (s *Still) format(extensions string, prepare preparer) output.Format[Still] {
	check := func(string) error {
		_, err := prepare(*s)
		return tool.Failed(err)
	}
	write := func(end Still, file *output.File) error {
		write, err := prepare(end)
		if err == nil {
			err = write(file)
		}
		if err != nil && !strings.Contains(err.Error(), file.Path) {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		return err
	}
	return output.Format[Still]{Ext: extensions, Check: check, Write: write}
}

// drawn prepares a format that is made from a drawing, and notes its size.
func (s Still) drawn(write func(*output.File, view.Drawing) error) (writer, error) {
	remark := ""
	d, err := s.Look.Drawing(s.World, s.Ages)
	// How far the plane is painted shows only after the run, too late to refuse.
	if err != nil && s.Look.Scale > 0 && s.Look.Box(s.World).Empty() {
		remark = "; the scale asked for was too large"
		s.Look.Scale = 0
		d, err = s.Look.Drawing(s.World, s.Ages)
	}
	return func(file *output.File) error {
		file.Note = fmt.Sprintf("%d×%d, %s%s", d.Size().X, d.Size().Y, d.Camera, remark)
		return write(file, d)
	}, err
}

// figure is drawn for a picture with a curve beside it, which is of another size.
func (s Still) figure(write func(*output.File, view.Drawing) error) (writer, error) {
	s.Look.MaxSide = 1024
	return s.drawn(func(file *output.File, d view.Drawing) error {
		file.Note = ""
		return write(file, d)
	})
}

func (s Still) picture() (writer, error) {
	if s.Curve == nil {
		return s.drawn(func(file *output.File, d view.Drawing) error { return file.Picture(d.Image()) })
	}
	return s.figure(func(file *output.File, d view.Drawing) error {
		return file.Picture(picture.RenderFigure(d.Scene, d.Camera, *s.Curve))
	})
}

func (s Still) svg() (writer, error) {
	if s.Curve == nil {
		return s.drawn(func(file *output.File, d view.Drawing) error { return d.WriteSVG(file) })
	}
	return s.figure(func(file *output.File, d view.Drawing) error {
		return picture.WriteFigureSVG(file, d.Scene, d.Camera, *s.Curve)
	})
}

// cellBox returns the cells that a file of cells holds.
func (s Still) cellBox() grid.Box {
	if box := s.Look.Box(s.World); !box.Empty() {
		return box
	}
	if box := s.World.Cells().Bounds(); !box.Empty() {
		return box
	}
	return grid.BoxAt(grid.Point{})
}

func (s Still) cellScale() int { return max(1, s.Look.Scale) }

// needsDrawing reports whether the cells cannot go a pixel each into a flat file.
func (s Still) needsDrawing() bool {
	return s.World.Lattice() == grid.Cube || pattern.CheckDense(s.cellBox(), s.cellScale()) != nil
}

func (s Still) bits() (writer, error) {
	if s.needsDrawing() {
		return s.drawn(func(file *output.File, d view.Drawing) error { return pattern.WritePBM(file, d.Image()) })
	}
	return func(file *output.File) error {
		return pattern.WriteBits(file, s.World.Cells(), s.cellBox(), s.cellScale())
	}, nil
}

func (s Still) greys() (writer, error) {
	if s.needsDrawing() {
		return s.drawn(func(file *output.File, d view.Drawing) error { return pattern.WritePGM(file, d.Image()) })
	}
	return func(file *output.File) error {
		if s.Ages != nil {
			return pattern.WriteGreys(file, s.Ages.Cells(), s.cellBox(), s.cellScale(), s.Ages.Newest()+1)
		}
		return pattern.WriteGreys(file, s.World.Cells(), s.cellBox(), s.cellScale(), s.World.Colours())
	}, nil
}

func (s Still) text() (writer, error) {
	box := s.cellBox()
	write := func(file *output.File) error { return pattern.WriteText(file, s.World.Cells(), box, s.World.Colours()) }
	return write, pattern.CheckDense(box, 1)
}

func model(write func(io.Writer, picture.Scene, grid.Box) error) preparer {
	return func(s Still) (writer, error) {
		if s.World.Lattice() == grid.Hex {
			return nil, errors.New("a solid model is made of cubes: for hexagons use .svg or .png")
		}
		box := s.Look.Box(s.World)
		if s.Look.Window.Empty() {
			box = view.Occupied(s.World)
		}
		scene, err := view.Scene(s.World, s.Ages, s.Look.Palette)
		return func(file *output.File) error { return write(file, scene, box) }, err
	}
}

func (s Still) snapshot() (writer, error) {
	return func(file *output.File) error { return ant.Snapshot{Now: s.World, Start: s.Start}.Write(file) }, nil
}
