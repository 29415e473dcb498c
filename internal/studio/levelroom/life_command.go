package levelroom

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
)

// mostCellFlags is how many edits are shorter as flags than as a file.
const mostCellFlags = 6

func (m *lifeMode) command(string) (stage.Command, error) {
	l := newLine("life")
	if m.Rule != life.Conway.String() {
		l.Args = append(l.Args, m.Rule)
	}
	m.flags(l)
	step, soupy := m.step, true
	edits := editsUpTo(m.edits, step)
	switch {
	case m.made.problem != nil:
		return l.Command, m.made.problem
	case len(edits) == 0 && !m.odd:
	case !m.ready() || m.history.applied != len(edits):
		return l.Command, errors.New("the run is on its way to that step")
	case m.name == onGrid && !m.odd && len(edits) <= mostCellFlags && edits[len(edits)-1].step == 0:
		soupy = m.cellFlags(l, edits) == 0 || m.Soup.Value > 0
	default:
		l.AddInput("start", startFile(m.history.edited))
		step -= m.history.edited.Steps()
		soupy = false
	}
	if m.name == onGrid || m.edges() == "torus" {
		l.flag("world", m.edges(), "field")
	}
	if m.name != fromFile && (soupy || m.edges() != "plane") {
		l.flag("size", m.size().String(), "")
	}
	flags := m.Table().Without("world")
	if !soupy || m.Soup.Value == lifetool.UsualSoup && len(edits) == 0 {
		flags = flags.Without("soup")
	}
	if !soupy && m.name != "voronoi" {
		flags = flags.Without("seed")
	}
	defaults := lifetool.Defaults()
	l.AddChanged(flags, defaults.Table())
	l.flag("steps", fmt.Sprint(step), fmt.Sprint(lifetool.UsualSteps))
	l.flag("palette", m.palette, pagePalette)
	return l.Command, nil
}

// cellFlags adds the edits that are within the world, and returns how many.
func (m *lifeMode) cellFlags(l *line, edits []edit) (added int) {
	for _, e := range edits {
		if !m.history.has(e.at) {
			continue
		}
		text := fmt.Sprintf("%d,%d", e.at.X, e.at.Y)
		if state := min(int(e.state), m.made.result.states-1); state != 1 {
			text += fmt.Sprint(",", state)
		}
		l.flag("cell", text, "")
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
