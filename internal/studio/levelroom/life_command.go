package levelroom

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
)

// mostCellFlags is how many edits are shorter as flags than as a file.
const mostCellFlags = 6

func (m *lifeMode) command(string) (stage.Command, error) {
	c := stage.Command{Args: []string{"life"}}
	if m.Rule != life.Conway.String() {
		c.Add(m.Rule)
	}
	m.addGraph(&c)
	step, soupy := m.step, true
	edits := editsUpTo(m.edits, step)
	switch {
	case m.made.problem != nil:
		return c, m.made.problem
	case len(edits) == 0 && !m.odd:
	case !m.ready() || m.history.applied != len(edits):
		return c, errors.New("the run is on its way to that step")
	case m.name == onGrid && !m.odd && len(edits) <= mostCellFlags && edits[len(edits)-1].step == 0:
		soupy = m.cellFlags(&c, edits) == 0 || m.Soup.Value > 0
	default:
		c.AddInput("start", startFile(m.history.edited))
		step -= m.history.edited.Steps()
		soupy = false
	}
	c.AddIf(m.name == onGrid && m.edges() != "field" || m.edges() == "torus", "world", m.edges())
	c.AddIf(m.name != fromFile && (soupy || m.edges() != "plane"), "size", m.size().String())
	flags := m.Table().Without("world")
	if !soupy || m.Soup.Value == lifetool.UsualSoup && len(edits) == 0 {
		flags = flags.Without("soup")
	}
	if !soupy && m.name != "voronoi" {
		flags = flags.Without("seed")
	}
	defaults := lifetool.Defaults()
	c.AddChanged(flags, defaults.Table())
	c.AddIf(step != lifetool.UsualSteps, "steps", fmt.Sprint(step))
	rule, err := m.forTool().ParseRule()
	c.Add("--palette", schemeOf(m.host.View()).lifePalette(m.palette, rule.States))
	return c, err
}

// cellFlags adds the edits that are within the world, and returns how many.
func (m *lifeMode) cellFlags(c *stage.Command, edits []edit) (added int) {
	for _, e := range edits {
		if !m.history.has(e.at) {
			continue
		}
		text := fmt.Sprintf("%d,%d", e.at.X, e.at.Y)
		if state := min(int(e.state), m.made.result.states-1); state != 1 {
			text += fmt.Sprint(",", state)
		}
		c.AddChanged(setting.Table{field(&text, "cell", setting.Words(""))}, nil)
		added++
	}
	return added
}

// startFile returns a world's cells as a file for --start.
func startFile(cells lifetool.World) stage.Input {
	if g, onGrid := cells.(lifetool.Grid); onGrid {
		box := cmp.Or(g.Edges(), g.Bounds().Union(grid.BoxAt(grid.Point{})))
		return stage.Input{Name: "start.rle", Write: func(w io.Writer) error { return rle.Write(w, g.World, box) }}
	}
	g := cells.(*lifetool.Graph)
	write := func(w io.Writer) error { return graph.WriteStates(w, g.Graph, g.States()) }
	return stage.Input{Name: "start.txt", Write: write}
}
