package highway

import (
	"context"
	"math"
	"math/bits"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A watch finds a period of any length in one pass, by baby steps and giant steps.
//
// Time is cut into strides. A moment's print is a hash of the ant's mode and of all that
// has changed in the stride before, as seen from the ant, so it recurs with the highway.
// Prints are taken at each of a stride's first steps, its opening, and looked up. They
// are stored only in a marked stride, one for each opening's length. Whatever the period,
// some step of some opening is a period after a stored print.
//
// A stride is marked whenever the ant's age has doubled, so one falls soon after the onset.
// Strides grow with the age at first, which spoils the stored prints, and then stay as they are.
const (
	// WatchAge is the age from which a watch is worth its cost.
	WatchAge = 1 << 23

	stridesInAge   = 32
	longestStride  = 1 << 26
	longestOpening = 1 << 16
	openingShare   = 128 // of a stride, at most
)

// An Outcome is how a watch stands.
type Outcome uint8

// The outcomes.
const (
	Watching Outcome = iota
	Proved           // see [Watch.Road]
	GivenUp          // the ant does not behave as one on a long highway or cycle does
	Lost             // the ant needs cells that have been forgotten
)

// A Watch follows an ant that may be on a long highway or cycle. What it finds depends only on the world.
type Watch struct {
	watchState
	past    []*ant.World // for each of Legs
	printed [1 << 12]uint64
}

// A watchState is the part of a watch that is stored as JSON.
type watchState struct {
	Outcome Outcome
	Road    Road // once it is proved; before that, a guess if it has a period

	Born    int64    // the clock reading from which the age counts
	Clock   int64    // up to which it has watched
	Confine grid.Box // the bounds of a suspected cycle; empty for a highway

	Began    int64 // the clock reading at which the watch did
	Stride   int64
	Resized  int64            // the clock reading from which strides have had that length
	Marked   int64            // the clock reading a stride before the last marked one
	MarkedAt grid.Point       // the ant's place then
	Opened   int64            // the clock reading at which the present stride began
	Openings []uint64         // the cells' sums in the last opening
	Samples  []uint64         // and at each opening's length, in the stride before the marked one
	Prints   map[uint64]int64 // and their clock readings
	trailState
}

// NewWatch starts to watch w for a highway, given the clock reading at which its ant set out.
// The ant may turn back by up to depth cells.
func NewWatch(w *ant.World, born, depth int64) *Watch {
	t := &Watch{watchState: watchState{Born: born, Began: w.Steps(), Clock: w.Steps()}}
	t.Depth, t.Home, t.Known = depth, w.Ant(0).At, w.Cells().Shape().Extent()
	t.mark(w)
	return t
}

// NewCycleWatch starts to watch w for a cycle within its present bounds.
func NewCycleWatch(w *ant.World, born int64) *Watch {
	t := NewWatch(w, born, grid.MaxCoordinate)
	t.Confine = w.Cells().Bounds().Union(grid.BoxAt(t.Home))
	return t
}

// ForCycle reports whether the watch is for a cycle.
func (t *Watch) ForCycle() bool { return !t.Confine.Empty() }

func (t *Watch) opening() int64 { return min(t.Stride/openingShare, longestOpening) }

// A Walk takes n steps, and returns a box that holds the ant meanwhile.
type Walk func(ctx context.Context, w *ant.World, n int64) (grid.Box, ant.Stop)

// Advance takes some of the steps up to a clock reading. The watch must be [Watching], and have seen
// all of w's steps. It can go on after any stop.
func (t *Watch) Advance(ctx context.Context, w *ant.World, until int64, walk Walk) (stop ant.Stop) {
	now, opening := w.Steps(), t.opening()
	until = min(until, t.Opened+t.Stride)
	if due := t.Road.From + t.Road.Period; t.Road.Period > 0 {
		until = min(until, due)
	}
	if t.Opened-t.Marked <= t.Stride {
		until = min(until, now+opening-(now-t.Opened)%opening)
	}
	var touched grid.Box
	if now < t.Opened+opening {
		touched = t.open(w, min(until, t.Opened+opening)-now)
	} else {
		touched, stop = walk(ctx, w, until-now)
	}
	t.Clock = w.Steps()
	if t.Clock > now {
		t.arrive(w, touched)
	}
	return stop
}

// arrive does what is due at the present step.
func (t *Watch) arrive(w *ant.World, touched grid.Box) {
	if !t.cover(touched) {
		t.Outcome = Lost
		return
	}
	since := t.Clock - t.Marked
	if since < 2*t.Stride && since%t.opening() == 0 {
		t.sample(w, since/t.opening())
	}
	if t.Clock == t.Opened+t.Stride {
		t.Opened = t.Clock
		t.endStride(w, since == 2*t.Stride)
		if t.Clock-t.Born >= 2*(t.Marked-t.Born) && since > 2*t.Stride {
			t.review(w)
		}
	}
	if t.Road.Period > 0 && t.Clock == t.Road.From+t.Road.Period {
		t.try(w)
	}
}

// review gives up on an ant that has not kept its pace or its bounds, and otherwise makes a new mark.
func (t *Watch) review(w *ant.World) {
	if t.ForCycle() && !w.Cells().Bounds().Within(t.Confine) ||
		!t.ForCycle() && !Travels(w.Ant(0).At.Sub(t.MarkedAt), t.Clock-t.Marked) {
		t.Outcome = GivenUp
		return
	}
	t.mark(w)
}

// Travels reports whether a move in that many steps is far enough for a highway. Patterns that grow as
// the square root of the steps soon fail this, and any highway passes it in the end.
func Travels(move grid.Point, steps int64) bool {
	far := max(move.X, -move.X, move.Y, -move.Y, move.Z, -move.Z)
	return far > min(steps>>16, 16*int64(math.Sqrt(float64(steps))))
}

func (t *Watch) mark(w *ant.World) {
	t.Marked, t.MarkedAt, t.Opened = t.Clock, w.Ant(0).At, t.Clock
	age := max(t.Clock-t.Born, 1<<12)
	if stride := min(int64(1)<<bits.Len64(uint64(age))/2/stridesInAge, longestStride); stride != t.Stride {
		t.Stride, t.Resized, t.Prints = stride, t.Clock, map[uint64]int64{}
		t.Openings, t.Samples = make([]uint64, t.opening()), make([]uint64, stride/t.opening())
		clear(t.printed[:])
	}
	t.sample(w, 0)
}

// print returns the print of a moment, given the cells' sums then and a stride before, and the
// weight of the move from the ant to the origin.
func (t *Watch) print(sum, before, homeward uint64, row uint32) uint64 {
	if t.ForCycle() {
		return (sum*0x9E3779B97F4A7C15 + homeward + uint64(row)) * 0xD6E8FEB86659FD93
	}
	return ((sum-before)*homeward + uint64(row)) * 0xD6E8FEB86659FD93
}

// bit returns a print's place in a filter that spares the map most look-ups.
func (t *Watch) bit(hash uint64) (word *uint64, bit uint64) {
	return &t.printed[hash>>52], 1 << (hash >> 46 & 63)
}

func (t *Watch) store(hash uint64, clock int64) {
	word, bit := t.bit(hash)
	*word |= bit
	t.Prints[hash] = clock
}

// sample takes the sum i openings' lengths after Marked.
func (t *Watch) sample(w *ant.World, i int64) {
	a, sum, count := w.Ant(0), w.Cells().Sum()+t.ForgottenSum, int64(len(t.Samples))
	if i < count {
		t.Samples[i] = sum
		return
	}
	t.store(t.print(sum, t.Samples[i-count], grid.Weight(a.At.Mul(-1)), w.Machine().Row(a.State, a.Heading)), t.Clock)
}

// open takes n steps of an opening, looks up their prints, and returns where the ant has been.
func (t *Watch) open(w *ant.World, n int64) grid.Box {
	a, m, cells := w.Ant(0), w.Machine(), w.Cells()
	var ahead, behind [24]uint64
	for h := range ant.Headings(w.Lattice()) {
		move := ant.Heading(h).Ahead(w.Lattice())
		ahead[h], behind[h] = grid.Weight(move), grid.Weight(move.Mul(-1))
	}
	cells.Touched()
	sum, outward, homeward := cells.Sum()+t.ForgottenSum, grid.Weight(a.At), grid.Weight(a.At.Mul(-1))
	at, row := cells.Seek(a.At), m.Row(a.State, a.Heading)
	sums := t.Openings[t.Clock-t.Opened:][:n]
	for i, before := range sums {
		hash := t.print(sum, before, homeward, row)
		if word, bit := t.bit(hash); *word&bit != 0 && t.Opened > t.Resized {
			t.suspect(hash, t.Clock+int64(i))
		}
		sums[i] = sum
		cell := &at.Chunk.Cells[at.Index]
		e := m.Table[row+uint32(*cell)]
		sum += (uint64(e.Colour) - uint64(*cell)) * outward
		outward, homeward = outward*ahead[e.Heading], homeward*behind[e.Heading]
		*cell, row, at.Index = e.Colour, e.Row, at.Index+int(e.Offset)
		if at.Chunk.Cells[at.Index] == grid.Fence {
			at, _ = cells.Cross(at)
		}
	}
	a.At = cells.Where(at)
	a.State, a.Heading = m.Mode(row)
	w.Jump(n, a)
	return cells.Touched()
}

// suspect guesses a period if a print is a stored one. The guess is tried from the end of
// the marked stride, where the world was kept.
func (t *Watch) suspect(hash uint64, clock int64) {
	then, stored := t.Prints[hash]
	if !stored || then >= clock || t.Road.Period > 0 {
		return
	}
	// Strides of one length lie end to end.
	t.Road = Road{From: then + t.Stride - (then-t.Opened)&(t.Stride-1), Period: clock - then}
}

// try proves the guess or drops it.
func (t *Watch) try(w *ant.World) {
	r := &t.Road
	early := t.past[t.legAt(r.From)]
	r.Drift, r.Hull = w.Ant(0).At.Sub(early.Ant(0).At), t.hull(r.From, t.Clock)
	switch {
	case !t.remembers(r):
		t.Outcome = Lost
	case r.holds(early, w):
		t.Outcome = Proved
		t.keep(w, t.Known, false)
	case r.Period <= 2*t.Stride: // a stretch of regular growth, or a short highway that will end
		t.Outcome = GivenUp
	default:
		for hash, clock := range t.Prints {
			if clock <= r.From {
				delete(t.Prints, hash)
			}
		}
		*r = Road{}
	}
}
