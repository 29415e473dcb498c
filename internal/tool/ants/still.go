package ants

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/output"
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

// Formats returns the ways to write a state. They refuse early whatever could not be written of s, which must
// by then hold the world at its start. For help alone, files may be nil.
func (s *Still) Formats(files *output.Plan) (formats output.Formats[Still]) {
	check := func(path string) error { return tool.Failed(s.cellsFor(path).Check(path)) }
	write := naming(func(end Still, file *output.File) error { return end.cellsFor(file.Path).Write(file) })
	plain := func(extensions string) output.Format[Still] {
		return output.Format[Still]{Ext: extensions, Check: check, Write: write}
	}
	return output.Formats[Still]{
		plain(".png .jpg .jpeg .ppm"), plain(".svg"), plain(".pgm .pbm .txt"), s.gollyFormat(files), plain(".obj .vox"),
		{Ext: ".formic", About: "a snapshot", Write: naming(Still.writeSnapshot)},
	}
}

// naming sees that the errors of a format name its file.
func naming(write func(Still, *output.File) error) func(Still, *output.File) error {
	return func(s Still, file *output.File) error {
		err := write(s, file)
		if err != nil && !strings.Contains(err.Error(), file.Path) {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		return err
	}
}

// Scene returns the world as it is drawn.
func (s Still) Scene() picture.Scene {
	scene, _ := view.Scene(s.World, s.Ages, s.Look.Palette) // the palette has been checked
	return scene
}

// cellsFor returns what a file of that name holds.
func (s Still) cellsFor(path string) cells.Still {
	w, shown := s.World, s.Look.Box(s.World)
	c := cells.Still{
		Lattice: w.Lattice(), Cells: w.Cells(), Colours: w.Colours(), Scale: s.Look.Scale, Endless: shown.Empty(),
		Box: cmp.Or(shown, w.Cells().Bounds(), grid.BoxAt(grid.Point{})), Scene: s.Scene, Draw: s.draw,
	}
	switch extension := safefile.Extension(path); {
	case cells.IsModel(path) && s.Look.Window.Empty():
		c.Box = view.Occupied(w)
	case extension == ".pgm" && s.Ages != nil && !s.Ages.ByAnt():
		c.Cells, c.Colours = s.Ages.Cells(), s.Ages.Newest()+1
	case extension != ".pgm" && extension != ".pbm" && s.Curve != nil:
		c.Draw = s.drawWithCurve
	}
	return c
}

func (s Still) draw(scale int) (cells.Drawing, error) {
	s.Look.Scale = scale
	d, err := s.Look.Drawing(s.World, s.Ages)
	return cells.DrawingOf(d), err
}

func (s Still) drawWithCurve(scale int) (cells.Drawing, error) {
	s.Look.Scale, s.Look.MaxSide = scale, 1024
	d, err := s.Look.Drawing(s.World, s.Ages)
	d.Curve = s.Curve
	return cells.Drawing{Image: d.Image, WriteSVG: d.WriteSVG}, err
}

func (s Still) writeSnapshot(file *output.File) error {
	return ant.Snapshot{Now: s.World, Start: s.Start}.Write(file)
}
