package ant

import (
	"sync"

	"github.com/formic-lab/formic/grid"
)

// A Tracer does what [World.Trace] does, by whatever means.
type Tracer func(w *World, trace []uint32) (taken int)

// Trace steps an ant that is [World.Alone], and fills trace with each step's place in the table of its
// [Machine]. [World.CheckSteps] must allow that many. It leaves the caller to tidy the cells, and stops
// early when they need it, though not before its first step.
func (w *World) Trace(trace []uint32) (taken int) {
	a, m, g := &w.setup.Ants[0], w.forwards[0], w.cells
	at, row := g.Seek(a.At), m.Row(a.State, a.Heading)
	for {
		var n int
		at.Index, row, n = traceChunk(m.Table, at.Chunk.Cells, at.Index, row, trace[taken:])
		taken += n
		if taken == len(trace) {
			break
		}
		at, _ = g.Cross(at)
		if g.Untidy() {
			break
		}
	}
	w.setup.Steps += int64(taken)
	w.settle(a, m, at, row)
	return taken
}

// traceChunk is [walkPortable] with a trace. It returns the steps that it took.
func traceChunk(table []Entry, cells []uint8, index int, row uint32, trace []uint32) (int, uint32, int) {
	colour := cells[index]
	for i := range trace {
		trace[i] = row + uint32(colour)
		e := &table[row:][colour]
		cells[index], row = e.Colour, e.Row
		index += int(e.Offset)
		colour = cells[index]
		if colour == grid.Fence {
			return index, row, i + 1
		}
	}
	return index, row, len(trace)
}

// Read returns the colour that is read by the step at that place in the table.
func (m *Machine) Read(place uint32) uint8 { return uint8(place) & m.colourMask() }

// A TraceRoom holds some thousands of steps.
type TraceRoom [4096]uint32

var traceRooms = sync.Pool{New: func() any { return new(TraceRoom) }}

// BorrowTrace returns room for a trace. To make it anew would cost a search as much as to fill it.
func BorrowTrace() *TraceRoom {
	room, _ := traceRooms.Get().(*TraceRoom)
	return room
}

// Return lets the room be borrowed again.
func (r *TraceRoom) Return() { traceRooms.Put(r) }
