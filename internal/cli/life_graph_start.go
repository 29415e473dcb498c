package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// opensPattern tells PNG, NetPBM, RLE and drawings in text from a list of nodes.
var opensPattern = regexp.MustCompile(`^\x{FEFF}?(?:.PNG|#Life 1\.0|P[1-7]\s+(?:#|\d+\s+\d+\s|WIDTH)|(?:#.*\n|\s)*x\s*=|(?:!.*\n|\s)*(?:\.[.#*oO\d]*|[#*oO][#*oO\d]*\.[.#*oO\d]*|#+)\s*(?:\n[.#*oO!]|$))`)

// opensBits knows a drawing in 0 and 1 by a row that is no node's number.
var opensBits = regexp.MustCompile(`^\x{FEFF}?(?:[01]*\s*\n)*0[01]+\s*\n[01\s]*$|^\x{FEFF}?(?:[01]*\s*\n)+0[01]+$`)

// A graphStart is what --start holds: a pattern, or else a list of nodes, which
// cannot be understood until there is a graph.
type graphStart struct {
	pattern    *pattern.Pattern
	*rle.Start // what the pattern says
	list       []byte
}

// startGraph makes the world from --soup, then --start, then --cell.
func (f *lifeFlags) startGraph(r *graphRun, start graphStart) (err error) {
	states := make([]uint8, r.graph.Len())
	if f.soup.given || !f.start.given && len(f.cells) == 0 {
		states = graph.Soup(len(states), f.soup.or(lifeSoup), f.graphSeed(r))
	}
	if f.start.given {
		if err := r.paintStart(start, f.start.v, states); err != nil {
			return failed(err)
		}
	}
	if start.Start != nil && start.Inverted {
		for v := range states {
			states[v] ^= 1
		}
	}
	find := r.graph.Finder()
	for _, text := range f.cells {
		if err := r.paint(text, find, states); err != nil {
			return fmt.Errorf("--cell %.60q: %w", text, err)
		}
	}
	r.world, err = graph.NewWorld(r.graph, r.rule, states)
	return failed(err)
}

// readGraphStart reads --start. As on a grid, an RLE file brings its rule unless one was
// typed, and to the square tiling its edges too.
func (f *lifeFlags) readGraphStart(r *graphRun, typed bool) (start graphStart, err error) {
	palette, err := picture.NewPalette(f.palette, r.rule.States)
	if err != nil || !f.start.given {
		return start, err
	}
	name := f.start.v
	opened, err := openLifeStart(name)
	if err != nil {
		return start, err
	}
	defer opened.close()
	file := opened.in
	head, err := io.ReadAll(io.LimitReader(file, 1<<16))
	if err != nil {
		return start, failed(err)
	}
	in := io.MultiReader(bytes.NewReader(head), file)
	if drawn := opensPattern.Match(head) || isTiling(r.name) && opensBits.Match(head); !drawn && safefile.Extension(name) != ".rle" {
		start.list, err = io.ReadAll(io.LimitReader(in, graph.MaxFileBytes+1))
		return start, failed(err)
	}
	start.pattern, err = pattern.Read(in, name, pattern.Options{Colours: r.rule.States, Palette: palette.Colours, MaxCells: 1 << 24})
	if err != nil {
		return start, failed(err)
	}
	if rule := rle.RuleOf(start.pattern); rule != "" && !typed {
		if r.rule, err = graph.ParseRule(rule); err != nil {
			return start, faultInFileRule(name, err)
		}
	}
	onGrid, _ := life.ParseRule(r.rule.String()) // a rule that only graphs have has no ground
	start.Start, err = f.decode(start.pattern, onGrid, strings.EqualFold(r.name, "square") && f.keepsEdges())
	if err == nil && start.Topology != life.Plane {
		f.adoptEdges(start.Edges)
	}
	return start, err
}

// adoptEdges lets a pattern's bounded grid stand for any --world and --size not given.
func (f *lifeFlags) adoptEdges(edges rle.Edges) {
	if !f.world.given && edges.Topology == life.Torus {
		f.world.v = "torus"
	}
	if !f.size.given {
		f.size.v = []int64{edges.Size.X, edges.Size.Y}
	}
}

func (r *graphRun) paintStart(start graphStart, name string, states []uint8) error {
	if start.pattern == nil {
		listed, err := graph.ReadStates(bytes.NewReader(start.list), name, r.graph)
		for v, state := range listed {
			if state != 0 {
				states[v] = state
			}
		}
		return err
	} else if !r.inRows() {
		return r.overlay(start.Start, states)
	}
	for at, state := range grid.CellsOf(start.Runs) {
		v, ok := r.nodeAt(at)
		if !ok {
			return fmt.Errorf("%s does not fit the graph: give a larger --size", name)
		}
		states[v] = state
	}
	return nil
}

// inRows reports whether each of the graph's nodes is a cell x,y.
func (r *graphRun) inRows() bool {
	return r.tiling.Name != "" && r.tiling.Name != "penrose" && r.tiling.Name != "sphere"
}

// nodeAt returns the node of a cell, counted from the middle one. Without rows, that is
// the nearest node to a place in the drawing.
func (r *graphRun) nodeAt(p grid.Point) (v int, ok bool) {
	if !r.inRows() {
		low, high := graphBounds(r.graph)
		x, y, best := (low.X+high.X)/2+float64(p.X), (low.Y+high.Y)/2+float64(p.Y), 2.0
		for u, q := range r.graph.Positions {
			if d := math.Hypot(q.X-x, q.Y-y); d < best-1e-6 {
				v, best, ok = u, d, true
			}
		}
		return v, ok
	}
	size := r.size()
	box := grid.Centred(size)
	if r.tiling.Name == "hex" { // from the grid's slanting rows
		p.Y += (-box.Min.X&1 - p.X - (p.X-box.Min.X)&1) / 2
	}
	at := p.Sub(box.Min)
	return int((at.Z*size.Y+at.Y)*size.X + at.X), p.In(box)
}

func (r *graphRun) size() grid.Point {
	return grid.Point{X: int64(r.tiling.Width), Y: int64(r.tiling.Height), Z: int64(max(r.tiling.Depth, 1))}
}

func graphBounds(g *graph.Graph) (low, high graph.Point) {
	low, high = g.Positions[0], g.Positions[0]
	for _, p := range g.Positions {
		low, high = graph.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, graph.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

// overlay stretches a pattern over the drawing, and gives each node the cell above it.
func (r *graphRun) overlay(p *rle.Start, states []uint8) error {
	if err := r.graph.LayOut(context.Background()); err != nil {
		return err
	}
	low, high := graphBounds(r.graph)
	along := func(x, low, high float64, cells int64) int64 {
		return min(int64((x-low)/max(high-low, 1e-300)*float64(cells)), cells-1)
	}
	under, size := map[grid.Point][]int{}, p.Box.Size()
	for v, q := range r.graph.Positions {
		at := p.Box.Min.Add(grid.Point{X: along(q.X, low.X, high.X, size.X), Y: along(q.Y, low.Y, high.Y, size.Y)})
		under[at] = append(under[at], v)
	}
	for at, state := range grid.CellsOf(p.Runs) {
		for _, v := range under[at] {
			states[v] = state
		}
	}
	return nil
}

// paint reads a --cell: a place on a tiling, or a node's name, and perhaps a state.
func (r *graphRun) paint(text string, find func(string) (int, bool), states []uint8) error {
	v, found := find(strings.TrimSpace(text))
	rest, lattice := "", r.lattice()
	switch comma := strings.LastIndex(text, ","); {
	case found:
	case r.tiling.Name != "":
		var at grid.Point
		if at, rest, found = parse.Place(lattice, text); !found {
			return fmt.Errorf("write %s or %[1]s,state, or a node's number from 0 to %d", parse.PlaceForm(lattice), len(states)-1)
		} else if v, found = r.nodeAt(at); !found {
			return errors.New("no cell is there: count from the middle, or give a larger --size")
		}
	case comma >= 0:
		v, found = find(strings.TrimSpace(text[:comma]))
		rest = strings.TrimSpace(text[comma+1:])
	}
	if !found {
		return fmt.Errorf("write NAME or NAME,state, with one of the graph's names, such as %.40q", r.graph.NameLike(text))
	} else if states[v] = 1; rest == "" {
		return nil
	}
	state, err := parse.Count(0, int64(r.rule.States-1))(rest)
	if states[v] = uint8(state); err != nil {
		return fmt.Errorf("for the state, %w", err)
	}
	return nil
}

func (r *graphRun) lattice() grid.Lattice {
	if r.tiling.Name == "cube" {
		return grid.Cube
	}
	return grid.Square
}
