package levelroom

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"iter"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

type pen struct {
	down bool
	at   image.Point
}

// point flips the cell that is tapped, or paints those that are dragged over.
func (m *lifeMode) point(a stage.Action) error {
	to, state := image.Pt(a.X, a.Y), uint8(1)
	from := to
	if m.tool == "erase" {
		state = 0
	}
	switch {
	case a.Kind == stage.Tap:
		if at, ok := m.cellAt(to); ok && m.history.now.state(at) != 0 {
			state = 0
		}
	case a.Kind == stage.Down:
		m.pen = pen{true, to}
	case m.pen.down && (a.Kind == stage.Drag || a.Kind == stage.Up):
		from, m.pen = m.pen.at, pen{a.Kind == stage.Drag, to}
	default:
		return nil
	}
	if m.catchingUp() {
		return nil
	}
	view, step := m.host.View(), m.history.now.Steps()
	d, done := to.Sub(from), map[grid.Point]bool{}
	parts := 1 + int(float64(max(d.X, -d.X, d.Y, -d.Y))/max(1, m.scale(view)(m.lens.zoom)/3))
	for i := range parts + 1 {
		at, ok := m.cellAt(from.Add(d.Mul(i).Div(parts)))
		if !ok || done[at] || m.history.now.state(at) == state {
			continue
		}
		if len(m.edits) >= mostEdits {
			return errors.New("no more cells can be drawn: clear them, or export them and open that file")
		} else if len(done) == 0 {
			m.forgetEditsAfter(step)
		}
		m.edits, done[at] = append(m.edits, edit{step, at, state}), true
	}
	if !m.playing && len(done) > 0 {
		m.hold(step)
	}
	return nil
}

func (m *lifeMode) openStart(a stage.Action) error {
	if len(a.Data) > mostFileBytes {
		return fmt.Errorf("the file is over %d MiB: use a smaller one, or the command line", mostFileBytes>>20)
	}
	title, read := words.Clip(a.Value, 80), m.readNodes
	if m.name == onGrid {
		read = m.readPattern
	}
	if err := read(a.Data, title); err != nil {
		return err
	}
	if m.startTitle, m.soup, m.lens = title, 0, (lens{}); !m.playing {
		m.hold(0)
	}
	m.restart()
	return nil
}

func (m *lifeMode) readNodes(data []byte, title string) error {
	if !m.ready() {
		return errors.New("there is no graph yet to start on: choose the file again")
	}
	states, err := graph.ReadStates(bytes.NewReader(data), title, m.made.result.plotter.graph)
	if err != nil {
		return err
	}
	m.edits = nil
	for v, state := range states {
		if state != 0 {
			m.edits = append(m.edits, edit{at: grid.Point{X: int64(v)}, state: state})
		}
	}
	return nil
}

// readPattern takes a file's cells, and as the command does, its rule and its edges.
func (m *lifeMode) readPattern(data []byte, title string) error {
	plan := m.lifePlan
	rule, _ := graph.ParseRule(plan.rule)
	spec := strings.TrimPrefix(m.palette, pagePalette)
	palette, err := picture.NewPalette(spec, rule.States)
	if err != nil {
		return err
	}
	p, err := pattern.Read(bytes.NewReader(data), title, pattern.Options{Colours: rule.States, Palette: palette.Colours, MaxCells: 4 * mostEdits})
	if err != nil {
		return err
	} else if p.Box.Size().Z > 1 || p.Population > mostEdits {
		return fmt.Errorf("%s is too large: use one layer of up to %s", title, words.Count(mostEdits, "live cell"))
	}
	if name := rle.RuleOf(p); name != "" {
		if plan.rule, err = readRule(name); err != nil {
			return fmt.Errorf("%s: %w", title, err)
		}
	}
	counting, _ := life.ParseRule(plan.rule) // sowing refuses a rule that only graphs have
	start, err := rle.Decode(p, counting, true)
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	} else if !withinReach(start.Box.Min) || !withinReach(start.Box.Max) {
		return fmt.Errorf("%s lies too far from the middle: use the command line", title)
	}
	limits := m.sizing()
	side := func(low, high int64) int { return int(clamp(3*max(-low, high), 48, int64(limits.most))) &^ 1 }
	plan.flat = size{width: side(start.Box.Min.X, start.Box.Max.X), height: side(start.Box.Min.Y, start.Box.Max.Y)}
	if err := plan.bound(start.Edges, limits); err != nil {
		return fmt.Errorf("%s %w", title, err)
	}
	cells := grid.CellsOf(start.Runs)
	if start.Inverted && start.Topology != life.Plane {
		if cells, err = inverse(start, counting); err != nil {
			return err
		}
	}
	plan.odd = start.Topology == life.Plane && start.Generation&1 == 1
	m.lifePlan, m.edits = plan, editsOf(cells)
	return nil
}

// inverse returns the cells that a start with edges leaves out.
func inverse(start *rle.Start, rule life.Rule) (iter.Seq2[grid.Point, uint8], error) {
	w, err := life.New(life.Setup{Rule: rule, Topology: start.Topology, Size: start.Size})
	if err != nil {
		return nil, err
	}
	for r := range start.Runs {
		if err := w.SetRun(r); err != nil {
			return nil, err
		}
	}
	w.Invert()
	return w.Painted(), nil
}

func editsOf(cells iter.Seq2[grid.Point, uint8]) (edits []edit) {
	for at, state := range cells {
		edits = append(edits, edit{at: at, state: state})
	}
	return edits
}
