package lifetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/life/rulefile"
)

// startOnGrid makes the world from --soup, then --start, then --cell.
func (c *command) startOnGrid() error {
	// The collector would otherwise let garbage grow as large as the cells. But it need not begin
	// until there are 16 MB, which a small run never has.
	debug.SetGCPercent(400)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 25)
	s, err := c.readStart()
	if err != nil {
		return err
	}
	from := cmp.Or(s.pattern, &rle.Start{Runs: slices.Values([]grid.Run{})})
	size, err := c.chooseEdges(from)
	if err != nil {
		return err
	}
	setup := life.Setup{Rule: c.rule.OnGrid, Size: size, Shift: c.shift, Memory: c.memory, Generation: from.Generation}
	g, err := c.NewGrid(context.Background(), setup)
	if err == nil {
		err = c.paintGrid(g, from)
	}
	if errors.Is(err, grid.ErrTooLarge) {
		err = fmt.Errorf("%w: use fewer, or raise --memory", err)
	}
	if err != nil {
		return err
	}
	c.Now = g
	c.box = g.Edges()
	if c.window == "" {
		return nil
	}
	box, ok := parse.Window(g.Lattice(), c.window)
	if !ok {
		return fmt.Errorf("--window %.60q: write the least and the greatest cell, as in -9,-9,9,9; "+
			"or WxH or x,y,WxH; %s", c.window, parse.Reach)
	}
	c.box = box
	return nil
}

func (c *command) flatSize() grid.Point {
	if c.size == nil {
		return grid.Point{X: usualSide, Y: usualSide, Z: 1}
	}
	return grid.Point{X: c.size[0], Y: c.size[len(c.size)-1], Z: 1}
}

// chooseEdges settles --world, and returns the size of the world or else of the soup.
func (c *command) chooseEdges(from *rle.Start) (grid.Point, error) {
	if c.size != nil || !c.env.Given("steps") && c.start == "" && c.cells == nil {
		c.World = cmp.Or(c.World, "field")
	}
	c.World = cmp.Or(c.World, "plane")
	size := c.flatSize()
	switch {
	case len(c.size) == 3:
		return size, errors.New("--size: the grid is flat; give two lengths, or use --graph cube")
	case c.World == "plane" && c.size != nil && !c.Soup.Given:
		return size, cells.ErrSizeOfPlane
	case c.World != "plane" && c.size == nil:
		size = cells.GrownToHold(grid.Square, size, from.Bounds())
	}
	return size, nil
}

// PaintStart paints a pattern's cells.
func (g Grid) PaintStart(s *rle.Start) error {
	var err error
	if s.Tree != nil && g.Bounds().Empty() {
		err = g.paintTree(s.Tree)
	} else {
		err = g.paintRuns(s.Box, s.Runs)
	}
	if err == nil && s.Inverted {
		g.Invert()
	}
	return err
}

func (g Grid) paintTree(t *grid.Tree) error {
	if edges := g.Edges(); !edges.Empty() && !t.Bounds().Within(edges) {
		return fmt.Errorf("some cells are outside the %v: give a larger --size, or none", g.Setup().Topology)
	}
	return g.SetTree(t)
}

func (g Grid) paintRuns(frame grid.Box, runs iter.Seq[grid.Run]) error {
	if !g.Fits(frame, runs) {
		return grid.ErrTooLarge
	}
	g.Expect(frame, runs)
	for r := range runs {
		switch err := g.SetRun(r); {
		case err == nil:
		case !g.Edges().Empty() && !r.Box().Within(g.Edges()):
			return fmt.Errorf("%w: give a larger --size, or none", err)
		case int(r.Colour) >= g.Setup().Rule.States && !rulefile.Defines(g.Setup().Rule):
			return fmt.Errorf("%w: give a Generations rule, such as B2/S/C%d", err, int(r.Colour)+1)
		default:
			return err
		}
	}
	return nil
}

func (c *command) paintGrid(g Grid, from *rle.Start) error {
	if err := g.PaintStart(from); err != nil {
		return tool.Failed(fmt.Errorf("%s: %w", c.start, err))
	}
	return cells.Paint(c.cells, grid.Square, "state", c.rule.States, c.rule.States-1, g.Set)
}
