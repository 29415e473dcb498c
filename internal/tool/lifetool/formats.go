package lifetool

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/pattern"
)

const (
	pictures   = ".png .jpg .jpeg .ppm .pgm .pbm .svg"
	models     = ".obj .vox"
	macrocells = ".mc .mc.gz"
	networks   = ".dot .gv .graphml"
	maxRows    = 100_000_000
)

func formats() output.Formats[*Run] {
	return output.Formats[*Run]{
		{Ext: pictures, Write: (*Run).writeStill},
		{Ext: ".txt", Write: (*Run).writeText},
		{Ext: ".rle", Write: (*Run).writeRLE},
		{Ext: macrocells, Write: (*Run).writeMacrocell},
		{Ext: output.FilmExt},
		{Ext: cells.TableExt, About: "the population at each step"},
		{Ext: models, About: "the grid or the cube", Write: (*Run).writeModel},
		{Ext: networks, About: "a graph", Write: (*Run).writeGraph},
	}
}

func (c *command) prepareOutputs() (err error) {
	unsuited := []string{".rle", macrocells, models}
	switch strings.ToLower(c.Graph) {
	case "":
		unsuited = []string{networks}
	case "cube":
		unsuited = []string{".rle", macrocells}
	}
	suited := slices.DeleteFunc(formats(), func(f output.Format[*Run]) bool { return slices.Contains(unsuited, f.Ext) })
	c.outputs, err = output.Prepare(c.env.Files, suited, output.Request{Paths: c.paths})
	switch {
	case err != nil:
		return err
	case c.env.Watch && c.outputs.Has(output.FilmExt, cells.TableExt):
		return errors.New("--watch can go back and forth, so it makes no film or table: make those in a run of their own")
	}
	return c.checkLength()
}

// checkLength refuses a film or table that the run is too long for.
func (c *command) checkLength() error {
	switch {
	case c.outputs.Has(output.FilmExt) && c.pace.Every > 0 && c.End/c.pace.Every >= output.MaxFrames:
		return fmt.Errorf("a film has at most %s frames: raise --every, or leave it out", words.Number(output.MaxFrames))
	case c.outputs.Has(cells.TableExt) && c.End > maxRows:
		return fmt.Errorf("a table has a row for each step: ask for %s or fewer", words.Count(maxRows, "step"))
	}
	return c.pace.Check(c.env, "--steps")
}

// checkOutputs refuses, before the run, a file that its first step could not be written as.
func (c *command) checkOutputs() error {
	stills := c.outputs.Paths(pictures, models)
	if c.Graph == "" {
		stills = c.outputs.Paths(pictures, models, ".txt")
	}
	for _, path := range stills {
		if err := c.Now.still(c.Look).Check(path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (r *Run) writeStill(f *output.File) error { return r.Now.still(r.Look).Write(f) }

func (r *Run) writeText(f *output.File) error {
	if g, onGraph := r.Now.(*Graph); onGraph {
		return graph.WriteStates(f, g.Graph, g.States())
	}
	return r.writeStill(f)
}

func (r *Run) writeRLE(f *output.File) error {
	g := r.Now.(Grid)
	box := g.cellBox(r.Look)
	g, err := g.listable(box)
	if err != nil {
		return err
	}
	f.Note = rle.Caveat(g.Setup())
	return rle.Write(f, g.World, box)
}

func (r *Run) writeModel(f *output.File) error {
	g, onGrid := r.Now.(Grid)
	if !onGrid || safefile.Extension(f.Path) != ".obj" {
		return r.writeStill(f)
	}
	g, err := g.listable(g.cellBox(r.Look))
	if err != nil {
		return err
	}
	return g.still(r.Look).Write(f)
}

// listable returns a world with the cells of box, for a format that visits every painted cell.
// An endless world may have more of those than could ever be visited.
func (g Grid) listable(box grid.Box) (Grid, error) {
	if !g.Setup().Endless() || g.Population() <= pattern.MaxDenseCells {
		return g, nil
	}
	whole := g.Tree()
	part, err := whole.Reframed(whole.Min, whole.Level, box, g.Setup().Memory)
	if err != nil {
		return g, err
	}
	g = Grid{g.Clone()}
	if err = g.SetTree(part); err == nil && g.Population() > pattern.MaxDenseCells {
		err = fmt.Errorf("more than %s cells are too many to write one by one: use .mc, or a smaller --window",
			words.Number(pattern.MaxDenseCells))
	}
	return g, err
}

func (r *Run) writeMacrocell(f *output.File) error {
	g := r.Now.(Grid)
	f.Note = rle.MacrocellCaveat(g.Setup())
	if safefile.Extension(f.Path) != ".gz" {
		return rle.WriteMacrocell(f, g.World, g.cellBox(r.Look))
	}
	packed, _ := gzip.NewWriterLevel(f, 4) // the usual level is several times slower on these few letters, to save 7%
	return cmp.Or(rle.WriteMacrocell(packed, g.World, g.cellBox(r.Look)), packed.Close())
}

func (r *Run) writeGraph(f *output.File) error {
	g := r.Now.(*Graph)
	if safefile.Extension(f.Path) == ".graphml" {
		return graph.WriteGraphML(f, g.Graph, g.States())
	}
	return graph.WriteDOT(f, g.Graph, g.States())
}
