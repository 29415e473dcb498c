package levelroom

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

func (m *lifeMode) openStart(from *stage.Handed) error {
	file, err := hand(from, "start", ".txt")
	if err != nil {
		return err
	}
	read := m.readNodes
	if m.name == onGrid {
		read = m.readPattern
	}
	if err := read(bytes.NewReader(from.Data), file.title); err != nil {
		return err
	}
	m.startTitle = file.title
	m.Soup.Value = 0
	m.lens = lens{}
	m.step = 0
	return nil
}

func (m *lifeMode) readNodes(in io.Reader, title string) error {
	if !m.ready() {
		return errors.New("there is no graph yet to start on: choose the file again")
	}
	states, err := graph.ReadStates(in, title, m.made.result.plotter.graph)
	if err != nil {
		return err
	}
	var edits []edit
	for v, state := range states {
		if state != 0 {
			edits = append(edits, edit{at: grid.Point{X: int64(v)}, state: state})
		}
	}
	m.replaceEdits(edits)
	return nil
}

// readPattern takes a file's cells, and as the command does, its rule and its edges.
func (m *lifeMode) readPattern(in io.Reader, title string) error {
	plan := m.lifePlan
	rule, _ := graph.ParseRule(plan.Rule)
	palette, err := picture.NewPalette(strings.TrimPrefix(m.palette, pagePalette), rule.States)
	if err != nil {
		return err
	}
	options := pattern.Options{Colours: rule.States, Palette: palette.Colours, MaxCells: 4 * mostEdits}
	p, err := pattern.Read(in, title, options)
	if err != nil {
		return err
	}
	if p.Box.Size().Z > 1 || p.Population > mostEdits {
		return fmt.Errorf("%s is too large: use one layer of up to %s", title, words.Count(mostEdits, "live cell"))
	}
	plan.Rule, err = readRule(cmp.Or(rle.RuleOf(p), plan.Rule))
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	counting, _ := life.ParseRule(plan.Rule) // the plan's start refuses a rule that only graphs have
	start, err := rle.Decode(p, counting, true)
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	if !withinReach(start.Box.Min) || !withinReach(start.Box.Max) {
		return fmt.Errorf("%s lies too far from the middle: use the command line", title)
	}
	limits := m.sizing()
	side := func(low, high int64) int { return int(clamp(3*max(-low, high), 48, int64(limits.most))) &^ 1 }
	plan.flat = size{width: side(start.Box.Min.X, start.Box.Max.X), height: side(start.Box.Min.Y, start.Box.Max.Y)}
	if err := plan.bound(start.Edges, limits); err != nil {
		return fmt.Errorf("%s %w", title, err)
	}
	edits, err := liveCells(start, counting)
	if err != nil {
		return err
	}
	plan.odd = start.Topology == life.Plane && start.Generation&1 == 1
	m.lifePlan = plan
	m.replaceEdits(edits)
	return nil
}

// liveCells returns a start's own cells, or if it has edges and a live ground, those that it leaves out.
func liveCells(start *rle.Start, rule life.Rule) ([]edit, error) {
	if !start.Inverted || start.Topology == life.Plane {
		return editsOf(grid.CellsOf(start.Runs)), nil
	}
	w, err := life.New(life.Setup{Rule: rule, Topology: start.Topology, Size: start.Size})
	if err != nil {
		return nil, err
	}
	err = lifetool.Grid{World: w}.PaintStart(start)
	return editsOf(w.Painted()), err
}

func editsOf(cells iter.Seq2[grid.Point, uint8]) (edits []edit) {
	for at, state := range cells {
		edits = append(edits, edit{at: at, state: state})
	}
	return edits
}
