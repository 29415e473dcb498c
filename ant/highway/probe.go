package highway

import (
	"context"
	"slices"
	"sync"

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

// traceSlice is the steps between looks at the context and the memory.
const traceSlice = 4096

// traceRoom keeps the room for short traces, since a search takes millions.
var traceRoom = sync.Pool{New: func() any { return new([traceSlice]Symbol) }}

// Trace takes n steps of an ant that is [ant.World.Alone], and shows their symbols
// to see, some thousands at a time. It must not keep them.
func Trace(ctx context.Context, w *ant.World, n int64, see func([]Symbol)) (ant.Stop, error) {
	if err := w.CheckSteps(n); err != nil {
		return ant.Done, err
	}
	room := traceRoom.Get().(*[traceSlice]Symbol) //nolint:errcheck // the pool holds nothing else
	defer traceRoom.Put(room)
	for ; n > 0; n -= traceSlice {
		if ctx.Err() != nil {
			return ant.Interrupted, nil //nolint:nilerr // that is what Interrupted means
		}
		symbols := room[:min(n, traceSlice)]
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
	for done := 0; done < len(symbols); {
		var taken int
		at, _ = cells.Cross(at)
		at.Index, row, taken = recordRows(m.Table, at.Chunk.Cells, at.Index, row, symbols[done:])
		done += taken
	}
	for i, s := range symbols {
		state, heading := m.Mode(uint32(s >> 8))
		symbols[i] = Symbol(state)<<16 | Symbol(heading)<<8 | s&0xFF
	}
	a.At = cells.Where(at)
	a.State, a.Heading = m.Mode(row)
	w.Jump(int64(len(symbols)), a)
}

// recordRows takes at least one step, and stops on a fence byte. It notes each row above the colour read.
func recordRows(table []ant.Entry, cells []uint8, index int, row uint32, notes []Symbol) (int, uint32, int) {
	colour := cells[index]
	for i := range notes {
		notes[i] = Symbol(row<<8 | uint32(colour))
		e := &table[row:][colour]
		cells[index], row = e.Colour, e.Row
		index += int(e.Offset)
		if colour = cells[index]; colour == grid.Fence {
			return index, row, i + 1
		}
	}
	return index, row, len(notes)
}

// Probe takes n steps, and returns the symbols of the last period if they end
// with the same steps twice or more. That is a guess: [Orbit.Reach] is the proof.
func Probe(ctx context.Context, w *ant.World, n int64) (period []Symbol, stop ant.Stop, err error) {
	var trace []Symbol
	stop, err = Trace(ctx, w, n, func(symbols []Symbol) {
		if n > traceSlice {
			trace = append(slices.Grow(trace, int(n)-len(trace)), symbols...)
			symbols = trace
		}
		if int64(len(symbols)) == n {
			period = slices.Clone(symbols[len(symbols)-finalPeriod(symbols):])
		}
	})
	if stop != ant.Done || err != nil {
		return nil, stop, err
	}
	return period, stop, nil
}

// finalPeriod returns the least period of the longest ending of trace that holds two periods, or 0.
//
// It is the Z algorithm, read from the end: matches[p] is how many of the last symbols are the same p
// earlier. Chaos fails within three symbols, which costs no branch that is hard to foresee, and leaves 0.
func finalPeriod(trace []Symbol) (period int) {
	var room [shortestProbe/2 + 1]int32
	last := len(trace) - 1
	matches := slices.Grow(room[:0], len(trace)/2+1)[:len(trace)/2+1]
	longest := 0
	for p, from, reach := 1, 0, 0; p < len(matches) && longest <= last; p++ {
		if p >= 3 {
			a, b := (*[3]Symbol)(trace[last-2:]), (*[3]Symbol)(trace[last-p-2:])
			if (a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2]) != 0 {
				continue
			}
		}
		matched := 0
		if p < reach { // the match of the shift from covers this one's start
			matched = min(int(matches[p-from]), reach-p)
		}
		for p+matched <= last && trace[last-matched] == trace[last-p-matched] {
			matched++
		}
		matches[p] = int32(matched)
		if p+matched > reach {
			from, reach = p, p+matched
		}
		if matched >= p && p+matched > longest {
			period, longest = p, p+matched
		}
	}
	return period
}

// NewOrbit lays out the steps of one period, which must not be empty.
func NewOrbit(rule *ant.Rule, period []Symbol) *Orbit {
	o, l := &Orbit{Period: int64(len(period))}, rule.Lattice()
	o.State, o.Heading, _ = period[0].Parts()
	places := newPointSet(len(period))
	o.Cells = make([]Cell, 0, cap(places.points))
	for _, s := range period {
		state, heading, colour := s.Parts()
		i := places.add(o.Drift)
		if i == len(o.Cells) {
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
