package highway

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A Symbol is what decides a step: the ant's state and heading, and the colour
// that it reads.
type Symbol uint32

// Seen returns the symbol without the ant's state.
func (s Symbol) Seen() Symbol { return s & 0xFFFF }

// Parts returns the state, the heading and the colour.
func (s Symbol) Parts() (state uint8, heading ant.Heading, colour uint8) {
	return uint8(s >> 16), ant.Heading(s >> 8), uint8(s)
}

// Trace takes n steps of an ant that is [ant.World.Alone], and shows their symbols
// to see, some thousands at a time.
func Trace(ctx context.Context, w *ant.World, n int64, see func([]Symbol)) (ant.Stop, error) {
	if err := w.CheckSteps(n); err != nil {
		return ant.Done, err
	}
	for symbols := make([]Symbol, min(n, 4096)); n > 0; n -= int64(len(symbols)) {
		if ctx.Err() != nil {
			return ant.Interrupted, nil //nolint:nilerr // that is what Interrupted means
		}
		symbols = symbols[:min(n, int64(len(symbols)))]
		record(w, symbols)
		if see(symbols); !w.Cells().Tidy() {
			return ant.OutOfMemory, nil
		}
	}
	return ant.Done, nil
}

func record(w *ant.World, symbols []Symbol) {
	a, m, cells := w.Ant(0), w.Machine(), w.Cells()
	at, row := cells.Seek(a.At), m.Row(a.State, a.Heading)
	for i := range symbols {
		cell := &at.Chunk.Cells[at.Index]
		if *cell == grid.Fence {
			at, _ = cells.Cross(at)
			cell = &at.Chunk.Cells[at.Index]
		}
		state, heading := m.Mode(row)
		symbols[i] = Symbol(state)<<16 | Symbol(heading)<<8 | Symbol(*cell)
		e := m.Table[row+uint32(*cell)]
		*cell, row, at.Index = e.Colour, e.Row, at.Index+int(e.Offset)
	}
	a.At = cells.Where(at)
	a.State, a.Heading = m.Mode(row)
	w.Jump(int64(len(symbols)), a)
}

// Probe takes n steps, and returns the symbols of the last period if they end
// with the same steps twice or more. That is a guess: [Orbit.Reach] is the proof.
func Probe(ctx context.Context, w *ant.World, n int64) (period []Symbol, stop ant.Stop, err error) {
	trace := make([]Symbol, 0, n)
	if stop, err = Trace(ctx, w, n, func(s []Symbol) { trace = append(trace, s...) }); stop != ant.Done || err != nil {
		return nil, stop, err
	}
	return slices.Clone(trace[len(trace)-finalPeriod(trace):]), stop, nil
}

// finalPeriod returns the least period of the longest ending of trace that holds
// two periods, or 0. It is the Knuth-Morris-Pratt table, read from the end.
func finalPeriod(trace []Symbol) (period int) {
	last, border := len(trace)-1, make([]int32, len(trace))
	for i, matched := 1, 0; i <= last; i++ {
		for matched > 0 && trace[last-i] != trace[last-matched] {
			matched = int(border[matched-1])
		}
		if trace[last-i] == trace[last-matched] {
			matched++
		}
		if border[i] = int32(matched); 2*matched > i {
			period = i + 1 - matched
		}
	}
	return period
}

// NewOrbit lays out the steps of one period, which must not be empty.
func NewOrbit(rule *ant.Rule, period []Symbol) *Orbit {
	o, l := &Orbit{Period: int64(len(period))}, rule.Lattice()
	o.State, o.Heading, _ = period[0].Parts()
	index := map[grid.Point]int{}
	for _, s := range period {
		state, heading, colour := s.Parts()
		i, known := index[o.Drift]
		if !known {
			i, index[o.Drift] = len(o.Cells), len(o.Cells)
			o.Cells = append(o.Cells, Cell{At: o.Drift, Before: colour})
		}
		move := rule.Move(state, colour)
		o.Cells[i].After, o.Drift = move.Colour, o.Drift.Add(heading.Turned(l, move.Turn).Ahead(l))
	}
	o.link()
	return o
}

// The lengths of probes.
const (
	shortestProbe = 1024
	// MaxPeriod is the longest period that a probe can hold twice.
	MaxPeriod = 1 << 25
)

// A Lookout chooses how long each probe is. Probes cost five times what steps do,
// so they are a sliver of the run unless the ant looks as if it has settled.
type Lookout struct {
	Before grid.Box // the bounds when it last looked
	// Escaped says that the ant was then far outside the bounds of the time before, and Confined that
	// they had not grown although the rule may have a cycle.
	Escaped, Confined bool
}

// Length returns the steps for a probe, given those taken in all. Call it about
// each time that they double.
func (l *Lookout) Length(w *ant.World, steps int64) int64 {
	at := w.Ant(0).At
	now, before := w.Cells().Bounds(), l.Before
	l.Before = now
	size := before.Size()
	slack := grid.Point{X: 1, Y: 1, Z: 1}.Mul(max(size.X, size.Y, size.Z)/2 + 1)
	l.Confined = now == before && !w.NeverRecurs()
	l.Escaped = !at.In(grid.Box{Min: before.Min.Sub(slack), Max: before.Max.Add(slack)})
	length := steps / 2048
	if l.Escaped || l.Confined {
		length = steps / 8
	}
	return min(max(length, shortestProbe), 2*MaxPeriod, w.Cells().Limit()/32)
}
