package liferoom

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life/rle"
)

// mostCellFlags is how many edits are shorter as flags than as a file.
const mostCellFlags = 6

// mostListedCells is the most on the plane that a start lists as RLE. A macrocell costs only its nodes.
const mostListedCells = 100_000

func (r *room) Command(file string) (stage.Command, error) {
	c := stage.Command{Args: []string{"life"}}
	r.addRule(&c)
	r.AddGraph(&c)
	step, soupy := r.step, true
	edits := editsUpTo(r.edits, step)
	switch {
	case r.made.Problem != nil:
		return c, r.made.Problem
	case len(edits) == 0 && r.kept != nil:
		c.AddInput("start", r.kept.Input)
		soupy = false
	case len(edits) == 0 && !r.odd:
	case !r.ready() || r.history.applied != len(edits):
		return c, errors.New("the run is on its way to that step")
	case r.Name == kit.OnGrid && !r.odd && r.kept == nil &&
		len(edits) <= mostCellFlags && edits[len(edits)-1].step == 0:
		soupy = r.cellFlags(&c, edits) == 0 || r.Soup.Value > 0
	default:
		c.AddInput("start", startFile(r.history.edited))
		step -= r.history.edited.Steps()
		soupy = false
	}
	if r.kept == nil {
		c.AddIf(r.Name == kit.OnGrid && r.edges() != "field" || r.edges() == "torus", "world", r.edges())
		c.AddIf(r.Name != kit.FromFile && (soupy || r.edges() != "plane"), "size", r.Size().String())
	}
	flags := r.Table().Without("world")
	if !soupy || r.Soup.Value == lifetool.UsualSoup && len(edits) == 0 {
		flags = flags.Without("soup")
	}
	if !soupy && r.Name != "voronoi" {
		flags = flags.Without("seed")
	}
	defaults := lifetool.Defaults()
	c.AddChanged(flags, defaults.Table())
	c.AddIf(step != lifetool.UsualSteps, "steps", fmt.Sprint(step))
	if table := r.table(r.Rule); r.palette != pagePalette || lifetool.ColoursOfFile(table) == "" {
		c.Add("--palette", spellPalette(r.palette, r.host.View().Dark, r.states(), nil))
	}
	_, err := r.parseRule()
	c.Add("-o", file)
	return c, err
}

// cellFlags adds the edits that are within the world, and returns how many.
func (r *room) cellFlags(c *stage.Command, edits []edit) (added int) {
	for _, e := range edits {
		if !r.history.has(e.at) {
			continue
		}
		text := fmt.Sprintf("%d,%d", e.at.X, e.at.Y)
		if state := min(int(e.state), r.made.Result.states-1); state != 1 {
			text += fmt.Sprint(",", state)
		}
		c.AddChanged(setting.Table{kit.Field(&text, "cell", setting.Words(""))}, nil)
		added++
	}
	return added
}

// startFile returns a world's cells as a file for --start.
func startFile(cells lifetool.World) stage.Input {
	if g, onGrid := cells.(lifetool.Grid); onGrid {
		box := cmp.Or(g.Edges(), g.Bounds().Union(grid.BoxAt(grid.Point{})))
		if g.Setup().Endless() && g.Population() > mostListedCells {
			write := func(w io.Writer) error { return rle.WriteMacrocell(w, g.World, box) }
			return stage.Input{Name: "start.mc", Write: write}
		}
		return stage.Input{Name: "start.rle", Write: func(w io.Writer) error { return rle.Write(w, g.World, box) }}
	}
	g := cells.(*lifetool.Graph)
	write := func(w io.Writer) error { return graph.WriteStates(w, g.Graph, g.States()) }
	return stage.Input{Name: "start.txt", Write: write}
}
