package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/formic-lab/formic/grid"
)

// DefaultMemory is the bytes that cells may take unless a [Setup] says otherwise.
const DefaultMemory = 2 << 30

// A Topology says what happens at a world's edges.
type Topology uint8

const (
	// Plane has no edge. Under a B0 rule it holds the cells that differ from the
	// endless ground, as Golly does.
	Plane Topology = iota
	// Field is dead beyond its edges.
	Field
	// Torus joins opposite edges.
	Torus
)

func (t Topology) String() string {
	return map[Topology]string{Plane: "plane", Field: "field", Torus: "torus"}[t]
}

// A Setup says what world to make.
type Setup struct {
	Rule     Rule
	Topology Topology
	// Size is that of a field or torus, whose cell Size/2 is the origin. Z is ignored. One side
	// may be 0, for endless: that makes a strip or a tube, which holds its cells as the plane does.
	Size grid.Point
	// Shift slides a torus's top edge along its bottom one by X, or its left along its right by Y, as in Golly.
	Shift  grid.Point
	Memory int64 // the most bytes for cells; 0 is DefaultMemory
	// Generation is the number of steps that came before the first. Under a B0 rule it
	// says which ground the plane starts on.
	Generation int64
}

// A store holds a world's cells.
type store interface {
	// advance takes one step, or all that are asked for if they cost nothing.
	advance(most int64) (steps, work int64, err error)
	// open returns a cell's word, to be changed.
	open(grid.Point) (word, error)
	// words yields, in reading order, at least the painted words that meet a box.
	words(grid.Box) iter.Seq[word]
	population() int64
	clone() store
}

// A World is cells under a rule. It is a [grid.View] whose colours are the states.
// It is not safe for concurrent use.
type World struct {
	setup       Setup
	extent      grid.Box
	cells       store
	steps, work int64
	opened      word // by the last Set, since patterns come a row at a time
	leaper
}

// New returns a world of dead cells. The error is [grid.ErrTooLarge] if they do
// not fit the memory.
func New(s Setup) (*World, error) {
	s.Size.Z, s.Memory = 1, cmp.Or(s.Memory, DefaultMemory)
	if err := s.Rule.Check(); err != nil {
		return nil, err
	}
	narrow, wide := min(s.Size.X, s.Size.Y), max(s.Size.X, s.Size.Y)
	switch rule, onBytes := s.Rule.Definition.(ByteRule); {
	case s.Topology > Torus:
		return nil, errors.New("unknown topology")
	case s.Topology == Plane && s.Rule.Birth&1 == 1 && s.Rule.States > 2:
		return nil, errors.New("a Generations rule with B0 would fill the endless plane: use a field or a torus")
	case s.Topology != Plane && (narrow < 0 || wide < 1 || wide > grid.Reach):
		return nil, fmt.Errorf("a %v cannot be %d×%d", s.Topology, s.Size.X, s.Size.Y)
	case s.Topology != Plane && narrow == 0, s.Shift != grid.Point{}:
		return newSeamedWorld(s)
	case onBytes:
		return newByteWorld(s, rule)
	case s.Topology == Plane:
		return &World{setup: s, extent: grid.Shape{}.Extent(), cells: newPlane(s)}, nil
	case boundedBytes(s.Rule, s.Size) > float64(s.Memory):
		return nil, fmt.Errorf("a %d×%d %v: %w", s.Size.X, s.Size.Y, s.Topology, grid.ErrTooLarge)
	}
	outside := Dead
	if s.Topology == Torus {
		outside = Wrapped
	}
	return &World{setup: s, extent: grid.Centred(s.Size), cells: newBounded(s.Rule, s.Size, outside)}, nil
}

// Setup returns what the world was made from.
func (w *World) Setup() Setup { return w.setup }

// Edges returns the box of a field or torus, and an empty one for an endless world.
func (w *World) Edges() grid.Box {
	if w.setup.Endless() {
		return grid.Box{}
	}
	return w.extent
}

// Steps returns the number of steps taken.
func (w *World) Steps() int64 { return w.steps }

// Work returns the cost of those steps, in words of 64 cells.
func (w *World) Work() int64 { return w.work }

// Clone returns a copy that changes apart from w.
func (w *World) Clone() *World {
	c := *w
	c.cells, c.opened = w.cells.clone(), word{}
	if c.memo = nil; w.on {
		leaves, _ := leavesOf(w.setup.Rule) // kernels have scratch space, so each memo has its own
		c.memo, c.surveyAt = w.memo.Clone(leaves), 0
	}
	return &c
}

// Step takes n steps, on the plane by HashLife where that pays. It stops at a whole one if ctx
// ends, with [grid.ErrTooLarge] once the plane has outgrown its memory, or with [ErrEdge].
// The work of an unfinished leap is kept, so many short calls for all that is left
// cost no more than one long one.
func (w *World) Step(ctx context.Context, n int64) error {
	if n < 0 {
		return errors.New("steps cannot be undone")
	}
	if n > math.MaxInt64-w.steps {
		return errors.New("too many steps to count")
	}
	w.opened = word{}
	for n > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		steps, work, err := w.advance(ctx, n)
		w.steps, w.work, n = w.steps+steps, w.work+work, n-steps
		if err != nil {
			return err
		}
	}
	return nil
}

// Set gives a cell a state.
func (w *World) Set(p grid.Point, state uint8) error {
	return w.SetRun(grid.Run{Start: p, Length: 1, Colour: state})
}

// SetRun gives one state to a run of cells, 64 at a time.
func (w *World) SetRun(r grid.Run) error {
	// Most runs of a file lie in the word of the last.
	o, x := &w.opened, uint64(r.Start.X-w.opened.at.X)
	inWord := o.exists() && r.Start.Y == o.at.Y && r.Start.Z == 0 && x < 64 && uint64(r.Length) <= 64-x
	if inWord && int(r.Colour) < w.setup.Rule.States && o.at.X >= w.extent.Min.X && o.at.X+64 <= w.extent.Max.X {
		o.set((1<<r.Length-1)<<x, r.Colour, w.setup.Rule.States)
		return nil
	}
	return w.setAnyRun(r)
}

func (w *World) setAnyRun(r grid.Run) error {
	states := w.setup.Rule.States
	if p, out := r.Outside(w.extent); out {
		return fmt.Errorf("the cell at %d,%d is outside the %v", p.X, p.Y, w.setup.Topology)
	}
	if int(r.Colour) >= states {
		return fmt.Errorf("the cell at %d,%d has state %d, but %v has only 0 to %d",
			r.Start.X, r.Start.Y, r.Colour, w.setup.Rule, states-1)
	}
	if w.on {
		return w.memo.SetRun(r)
	}
	for p, end := r.Start, r.Start.X+r.Length; p.X < end; {
		o, err := w.wordAt(p)
		if err != nil {
			return err
		}
		o.set(o.span(p.X, end), r.Colour, states)
		p.X = o.at.X + 64
	}
	return nil
}

// wordAt opens the word of a cell in the tiles.
func (w *World) wordAt(p grid.Point) (o *word, err error) {
	if o = &w.opened; !o.exists() || p.Y != o.at.Y || uint64(p.X-o.at.X) >= 64 {
		*o, err = w.cells.open(p)
	}
	return o, err
}

// Fits reports whether a blank world would have the memory for some runs, which are in
// reading order. It costs the same however long they are, and nothing if a frame that holds them fits.
// An empty frame stands for none.
func (w *World) Fits(frame grid.Box, runs iter.Seq[grid.Run]) bool {
	within := func(tiles int64) bool {
		size := frame.Size()
		return !frame.Empty() && size.X/tileSide+2 <= tiles/(size.Y/tileSide+2) || tilesUnder(runs) <= tiles
	}
	cells := w.cells
	if s, joined := cells.(*seamed); joined {
		cells = s.store
	}
	if b, onBytes := cells.(*byteStore); onBytes {
		return !w.Edges().Empty() || within(int64(b.most)*(b.side/tileSide)*(b.side/tileSide))
	}
	p, endless := cells.(*plane)
	return !endless || within(int64(p.most))
}

// Expect prepares a blank world for some runs in a frame. If they are few and long, they are set
// in the memo, where a run costs its ends and not its length.
func (w *World) Expect(frame grid.Box, runs iter.Seq[grid.Run]) {
	const longRun = 64 * tileSide
	if w.setup.Topology != Plane || w.setup.Memory < leastMemo || frame.Size().X < longRun {
		return
	}
	var count, cells int64
	for r := range runs {
		count, cells = count+1, cells+min(r.Length, 1<<40)
		if count > 1<<12 {
			return
		}
	}
	if cells > max(count, 16)*longRun && !w.on && w.toMemo(w.setup.Memory/4) == nil {
		w.lendToMemo(float64(tilesUnder(runs)))
	}
}

// Invert swaps the dead and the living on a field or torus of two states.
func (w *World) Invert() {
	edges := w.Edges()
	for word := range w.cells.words(edges) {
		*word.alive ^= word.span(edges.Min.X, edges.Max.X)
	}
}
