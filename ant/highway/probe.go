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

// SymbolOf returns the symbol of the step at that place in m's table.
func SymbolOf(m *ant.Machine, place uint32) Symbol {
	state, heading := m.Mode(place)
	return Symbol(state)<<16 | Symbol(heading)<<8 | Symbol(m.Read(place))
}

func symbolsOf(m *ant.Machine, trace []uint32, room []Symbol) []Symbol {
	room = slices.Grow(room[:0], len(trace))
	for _, place := range trace {
		room = append(room, SymbolOf(m, place))
	}
	return room
}

// A Tracer takes the steps of a trace or a probe.
type Tracer ant.Tracer

// Trace takes n steps of an ant that is [ant.World.Alone], and shows their symbols
// to see, some thousands at a time.
func Trace(ctx context.Context, w *ant.World, n int64, see func([]Symbol)) (ant.Stop, error) {
	var symbols []Symbol
	return Tracer((*ant.World).Trace).Follow(ctx, w, n, func(trace []uint32) {
		symbols = symbolsOf(w.Machine(), trace, symbols)
		see(symbols)
	})
}

// Follow is [Trace], but shows the steps as [ant.World.Trace] gives them. They must not be kept.
func (t Tracer) Follow(ctx context.Context, w *ant.World, n int64, see func([]uint32)) (ant.Stop, error) {
	if err := w.CheckSteps(n); err != nil {
		return ant.Done, err
	}
	room := ant.BorrowTrace()
	defer room.Return()
	for ; n > 0; n -= int64(len(room)) {
		if ctx.Err() != nil {
			return ant.Interrupted, nil //nolint:nilerr // that is what Interrupted means
		}
		trace := room[:min(n, int64(len(room)))]
		t.fill(w, trace)
		if see(trace); !w.Cells().Tidy() {
			return ant.OutOfMemory, nil
		}
	}
	return ant.Done, nil
}

func (t Tracer) fill(w *ant.World, trace []uint32) {
	for taken := 0; taken < len(trace); {
		taken += t(w, trace[taken:])
	}
}

// Probe takes n steps, and returns the symbols of the last period if they end
// with the same steps twice or more. That is a guess: [Orbit.Reach] is the proof.
func Probe(ctx context.Context, w *ant.World, n int64) (period []Symbol, stop ant.Stop, err error) {
	return Tracer((*ant.World).Trace).Probe(ctx, w, n)
}

// Probe is [Probe] with t's steps.
func (t Tracer) Probe(ctx context.Context, w *ant.World, n int64) (period []Symbol, stop ant.Stop, err error) {
	var whole []uint32
	stop, err = t.Follow(ctx, w, n, func(trace []uint32) {
		if int64(len(trace)) < n {
			whole = append(slices.Grow(whole, int(n)-len(whole)), trace...)
			trace = whole
		}
		if int64(len(trace)) == n {
			period = symbolsOf(w.Machine(), trace[len(trace)-finalPeriod(trace):], nil)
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
func finalPeriod[S ~uint32](trace []S) (period int) {
	var room [shortestProbe/2 + 1]int32
	last := len(trace) - 1
	matches := slices.Grow(room[:0], len(trace)/2+1)[:len(trace)/2+1]
	longest := 0
	for p, from, reach := 1, 0, 0; p < len(matches) && longest <= last; p++ {
		if p >= 3 {
			a, b := (*[3]S)(trace[last-2:]), (*[3]S)(trace[last-p-2:])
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
