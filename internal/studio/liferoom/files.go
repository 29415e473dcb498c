package liferoom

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
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

func (r *room) openStart(from *stage.Handed) error {
	file, err := kit.Hand(from, "start", ".txt")
	if err != nil {
		return err
	}
	read := r.readNodes
	if r.Name == kit.OnGrid {
		read = r.readPattern
	}
	if err := read(bytes.NewReader(from.Data), file.Title); err != nil {
		return err
	}
	r.startTitle = file.Title
	r.Soup.Value = 0
	r.lens = kit.Lens{}
	r.step = 0
	return nil
}

func (r *room) readNodes(in io.Reader, title string) error {
	if !r.ready() {
		return errors.New("there is no graph yet to start on: choose the file again")
	}
	states, err := graph.ReadStates(in, title, r.made.Result.plotter.Graph)
	if err != nil {
		return err
	}
	var edits []edit
	for v, state := range states {
		if state != 0 {
			edits = append(edits, edit{at: grid.Point{X: int64(v)}, state: state})
		}
	}
	r.replaceEdits(edits)
	return nil
}

// readPattern takes a file's cells, and as the command does, its rule and its edges.
func (r *room) readPattern(in io.Reader, title string) error {
	p := r.plan
	rule, _ := p.ParseRule()
	palette, err := picture.NewPalette(strings.TrimPrefix(r.palette, pagePalette), rule.States)
	if err != nil {
		return err
	}
	options := pattern.Options{Colours: rule.States, Palette: palette.Colours, MaxCells: 4 * mostEdits}
	read, err := pattern.Read(in, title, options)
	if err != nil {
		return err
	}
	if read.Box.Size().Z > 1 || read.Population > mostEdits {
		return fmt.Errorf("%s is too large: use one layer of up to %s", title, words.Count(mostEdits, "live cell"))
	}
	p.Rule, err = readRule(cmp.Or(rle.RuleOf(read), p.Rule))
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	counting, _ := life.ParseRule(p.Rule) // the plan's start refuses a rule that only graphs have
	start, err := rle.Decode(read, counting, true)
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	if !withinReach(start.Box.Min) || !withinReach(start.Box.Max) {
		return fmt.Errorf("%s lies too far from the middle: use the command line", title)
	}
	limits := r.sizing()
	side := func(low, high int64) int { return int(kit.Clamp(3*max(-low, high), 48, int64(limits.Most))) &^ 1 }
	p.Flat = kit.Size{Width: side(start.Box.Min.X, start.Box.Max.X), Height: side(start.Box.Min.Y, start.Box.Max.Y)}
	if err := p.bound(start.Edges, limits); err != nil {
		return fmt.Errorf("%s %w", title, err)
	}
	edits, err := liveCells(start, counting)
	if err != nil {
		return err
	}
	p.odd = start.Topology == life.Plane && start.Generation&1 == 1
	r.plan = p
	r.replaceEdits(edits)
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
