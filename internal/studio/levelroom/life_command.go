package levelroom

import (
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/life"
)

// mostCellFlags is how many edits are shorter as flags than as a file.
const mostCellFlags = 6

func (m *lifeMode) command(string) (stage.Command, error) {
	l, step, soupy := newLine("life"), m.step, true
	if m.rule != life.Conway.String() {
		l.Args = append(l.Args, m.rule)
	}
	m.flags(l)
	edits := m.edits
	if later := slices.IndexFunc(edits, func(e edit) bool { return e.step > step }); later >= 0 {
		edits = edits[:later]
	}
	switch {
	case m.made.problem != nil:
		return l.Command, m.made.problem
	case len(edits) == 0 && !m.odd:
	case !m.ready() || m.history.applied != len(edits):
		return l.Command, errors.New("the run is on its way to that step")
	case m.name == onGrid && !m.odd && len(edits) <= mostCellFlags && edits[len(edits)-1].step == 0:
		soupy = m.cellFlags(l, edits) == 0 || m.soup > 0
	default:
		from := m.history.edited
		l.AddInput("start", from.snapshot())
		step, soupy = step-from.Steps(), false
	}
	if m.name == onGrid || m.edges() == "torus" {
		l.flag("world", m.edges(), "field")
	}
	if m.name != fromFile && (soupy || m.edges() != "plane") {
		l.flag("size", m.size().String(), "")
	}
	if soupy && (m.soup != lifeSoup || len(edits) > 0) {
		l.flag("soup", showShare(m.soup), "")
	}
	if soupy || m.name == "voronoi" {
		l.flag("seed", m.seed, "")
	}
	l.flag("steps", fmt.Sprint(step), "500")
	l.flag("palette", m.palette, pagePalette)
	return l.Command, nil
}

// cellFlags adds the edits that are within the world, and returns how many.
func (m *lifeMode) cellFlags(l *line, edits []edit) (added int) {
	for _, e := range edits {
		if !m.history.first.(gridCells).has(e.at) {
			continue
		}
		text := fmt.Sprintf("%d,%d", e.at.X, e.at.Y)
		if state := min(int(e.state), m.made.result.rule.States-1); state != 1 {
			text += fmt.Sprint(",", state)
		}
		l.flag("cell", text, "")
		added++
	}
	return added
}
