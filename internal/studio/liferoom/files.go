package liferoom

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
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

const patternExtensions = ".rle,.mc,.gz,.mcl,.lif,.life,.txt,.cells,.png,.pbm,.pgm,.ppm"

// A keptStart is a pattern that stays a file, since it is more than a link or the room's settings can hold.
type keptStart struct {
	kit.Handed
	*pattern.Pattern
}

func (r *room) openStart(from *stage.Handed) error {
	file, err := kit.Hand(from, "start", ".txt,"+patternExtensions)
	if err != nil {
		return err
	}
	if r.Name == kit.OnGrid || path.Ext(file.Input.Name) != ".txt" {
		err = r.openPattern(from)
	} else {
		err = r.readNodes(bytes.NewReader(from.Data), file.Title)
	}
	if err != nil {
		return err
	}
	r.startTitle = file.Title
	r.Soup.Value = 0
	r.follow()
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

func (r *room) readPattern(from *stage.Handed) (*keptStart, error) {
	file, err := kit.Hand(from, "start", patternExtensions)
	if err != nil {
		return nil, err
	}
	palette, err := picture.NewPalette(strings.TrimPrefix(r.palette, pagePalette), r.states())
	if err != nil {
		return nil, err
	}
	options := pattern.Options{Colours: r.states(), Palette: palette.Colours, MaxCells: 4 * mostEdits, Trees: true}
	read, err := pattern.Read(bytes.NewReader(from.Data), file.Title, options)
	if err == nil && read.Box.Size().Z > 1 {
		err = fmt.Errorf("%s has layers, but the grid is flat: keep one", file.Title)
	}
	return &keptStart{file, read}, err
}

func (r *room) keepStart(from *stage.Handed) error {
	if r.Name != kit.OnGrid {
		return errors.New("a pattern needs the grid")
	}
	file, err := r.readPattern(from)
	if err == nil {
		r.kept = file
	}
	return err
}

// dropStartFile leaves a blank plane.
func (r *room) dropStartFile() {
	if r.lacksRuleFile() {
		r.Rule = life.Conway.String()
	}
	r.kept = nil
	r.lens = kit.Lens{}
}

// openPattern takes a file's cells, and as the command does, its rule and its edges.
func (r *room) openPattern(from *stage.Handed) error {
	file, err := r.readPattern(from)
	if err != nil {
		return err
	}
	p := r.plan
	p.Name, p.World = kit.OnGrid, "plane"
	p.kept, p.odd = file, false
	name, _, _ := strings.Cut(file.Rule, ":")
	if p.table(name) == nil { // a file's name may end in History
		name = cmp.Or(rle.RuleOf(file.Pattern), p.Rule)
	}
	// A pattern that names no rule takes the one in use, unless that is a table and so can hardly be meant.
	if file.Rule == "" && (hasStates(file.Format) && p.table(name) != nil || r.lacksRuleFile()) {
		name = life.Conway.String()
	}
	p.Rule, err = p.readRule(name)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Title, err)
	}
	edits, err := p.takeAsEdits(r.flatSizing())
	if err != nil {
		return fmt.Errorf("%s: %w", file.Title, err)
	}
	if r.kept != nil && r.kept.ID != file.ID || r.kept == nil && p.kept != nil && len(r.edits) > 0 {
		r.host.Lose(placedCells)
	}
	r.plan = p
	r.replaceEdits(edits)
	return nil
}

// hasStates reports whether a format reads the same under any rule and palette, as pictures and text do not.
func hasStates(f pattern.Format) bool {
	return slices.Contains([]pattern.Format{pattern.RLE, pattern.Macrocell, pattern.Lif, pattern.MCell}, f)
}

// takeAsEdits turns the kept file into settings and edits, unless it is better kept.
func (p *plan) takeAsEdits(limits kit.Sizing) ([]edit, error) {
	keepable := hasStates(p.kept.Format)
	if p.lacksRuleFile() {
		return nil, nil
	}
	rule, err := p.parseRule()
	if err != nil {
		return nil, err
	}
	start, err := rle.Decode(p.kept.Pattern, rule.OnGrid, true)
	if err != nil {
		return nil, err
	}
	box, small := start.Box, *p
	side := func(low, high int64) int { return int(kit.Clamp(3*max(-low, high), 48, int64(limits.Most))) &^ 1 }
	small.Flat = kit.Size{Width: side(box.Min.X, box.Max.X), Height: side(box.Min.Y, box.Max.Y)}
	fits := withinReach(box.Min) && withinReach(box.Max) && small.bound(start.Edges, limits) == nil
	switch {
	case keepable && (!fits || p.kept.Population > mostLinkedEdits || start.Tree != nil):
		return nil, nil
	case !fits || p.kept.Population > mostEdits:
		return nil, fmt.Errorf("it has over %s: use RLE, or the command line", words.Count(mostEdits, "live cell"))
	}
	small.kept = nil
	small.odd = start.Topology == life.Plane && start.Generation&1 == 1
	*p = small
	return liveCells(start, rule.OnGrid)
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
