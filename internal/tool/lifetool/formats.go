package lifetool

import (
	"errors"
	"fmt"
	"image/png"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

const (
	pictures = ".png .jpg .jpeg .ppm .pgm .pbm .svg"
	models   = ".obj .vox"
	networks = ".dot .gv .graphml"
	maxRows  = 100_000_000
)

func formats() output.Formats[*Run] {
	return output.Formats[*Run]{
		{Ext: pictures, Write: (*Run).writePicture},
		{Ext: ".txt", Write: (*Run).writeText},
		{Ext: ".rle", Write: (*Run).writeRLE},
		{Ext: output.FilmExt},
		{Ext: ".csv", About: "the population at each step"},
		{Ext: models, About: "the grid or the cube", Write: (*Run).writeModel},
		{Ext: networks, About: "a graph", Write: (*Run).writeGraph},
	}
}

func (c *command) prepareOutputs() (err error) {
	unsuited := []string{".rle", models}
	switch strings.ToLower(c.Graph) {
	case "":
		unsuited = []string{networks}
	case "cube":
		unsuited = []string{".rle"}
	}
	suited := slices.DeleteFunc(formats(), func(f output.Format[*Run]) bool { return slices.Contains(unsuited, f.Ext) })
	c.outputs, err = output.Prepare(c.env.Files, suited, output.Request{Paths: c.paths})
	switch {
	case err != nil:
		return err
	case c.env.Watch && c.outputs.Has(output.FilmExt, ".csv"):
		return errors.New("--watch can go back and forth, so it makes no film or table: make those in a run of their own")
	case c.outputs.Has(output.FilmExt) && c.pace.Every > 0 && c.End/c.pace.Every >= output.MaxFrames:
		return fmt.Errorf("a film has at most %s frames: raise --every, or leave it out", words.Number(output.MaxFrames))
	case c.outputs.Has(".csv") && c.End > maxRows:
		return fmt.Errorf("a table has a row for each step: ask for %s or fewer", words.Count(maxRows, "step"))
	}
	return c.pace.Check(c.env, "--steps")
}

// checkOutputs refuses, before the run, a file that its first step could not be written as.
func (c *command) checkOutputs() error {
	g, onGrid := c.Now.(Grid)
	for _, path := range c.outputs.Paths(pictures, models, ".txt") {
		var err error
		switch extension := safefile.Extension(path); {
		case strings.Contains(pictures, extension) && !c.isCellByCell(extension):
			_, err = c.Now.frame(c.Look)
		case onGrid && extension == ".txt":
			err = pattern.CheckDense(g.cellBox(c.Look), 1)
		case onGrid && strings.Contains(models, extension) && g.Lattice() == grid.Hex:
			err = errors.New("a solid model is made of cubes: for hexagons use .svg or .png")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// isCellByCell reports whether a picture of that format holds the grid's states, and not their colours.
func (r *Run) isCellByCell(extension string) bool {
	g, onGrid := r.Now.(Grid)
	isPlain := extension == ".pbm" || extension == ".pgm"
	return onGrid && isPlain && pattern.CheckDense(g.cellBox(r.Look), max(1, r.Scale)) == nil
}

func (r *Run) writePicture(f *output.File) error {
	extension := safefile.Extension(f.Path)
	if g, _ := r.Now.(Grid); r.isCellByCell(extension) {
		if extension == ".pbm" {
			return pattern.WriteBits(f, g.World, g.cellBox(r.Look), max(1, r.Scale))
		}
		return pattern.WriteGreys(f, g.World, g.cellBox(r.Look), max(1, r.Scale), g.Setup().Rule.States)
	}
	d, err := r.Now.frame(r.Look)
	f.Note = d.note
	switch {
	case err != nil:
		return err
	case extension == ".svg":
		return d.svg(f)
	case extension == ".png":
		return png.Encode(f, d.paint())
	}
	return pattern.PictureWriter(extension)(f, d.paint())
}

func (r *Run) writeText(f *output.File) error {
	if g, onGraph := r.Now.(*Graph); onGraph {
		return graph.WriteStates(f, g.Graph, g.States())
	}
	g := r.Now.(Grid)
	return pattern.WriteText(f, g.World, g.cellBox(r.Look), g.Setup().Rule.States)
}

func (r *Run) writeRLE(f *output.File) error {
	g := r.Now.(Grid)
	f.Note = rle.Caveat(g.Setup())
	return rle.Write(f, g.World, g.cellBox(r.Look))
}

func (r *Run) writeModel(f *output.File) error {
	write := picture.WriteVOX
	if safefile.Extension(f.Path) == ".obj" {
		write = picture.WriteOBJ
	}
	if cube, onGraph := r.Now.(*Graph); onGraph {
		return write(f, cube.solid(r.Look), cube.box())
	}
	g := r.Now.(Grid)
	return write(f, g.Scene(r.Palette), g.cellBox(r.Look))
}

func (r *Run) writeGraph(f *output.File) error {
	g := r.Now.(*Graph)
	if safefile.Extension(f.Path) == ".graphml" {
		return graph.WriteGraphML(f, g.Graph, g.States())
	}
	return graph.WriteDOT(f, g.Graph, g.States())
}
