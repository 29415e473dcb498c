package ant

import (
	"cmp"

	"github.com/formic-lab/formic/grid"
)

// Lanes is the number of worlds that [StepSideBySide] takes at once.
//
// One ant spends most of a step waiting for two loads. Ants in different worlds
// wait for nothing of each other's, so taking their steps by turns fills that time.
const Lanes = 6

// A lane is one world's ant, as the kernel sees it.
type lane struct {
	table []Entry
	cells []uint8
	index int
	row   uint32
	trace []uint32 // for each round; of every lane or of none
}

// walkLanesPortable gives each lane a step, for that many rounds or until it comes
// to a lane that is on a fence byte. It returns the rounds left, counting one that
// it has begun, and the lane whose turn it is.
func walkLanesPortable(lanes *[Lanes]lane, rounds int64) (left int64, turn int) {
	for round := range rounds {
		for i := range lanes {
			l := &lanes[i]
			colour := l.cells[l.index]
			if colour == grid.Fence {
				return rounds - round, i
			}
			if l.trace != nil {
				l.trace[round] = l.row + uint32(colour)
			}
			e := l.table[l.row+uint32(colour)]
			l.cells[l.index], l.row = e.Colour, e.Row
			l.index += int(e.Offset)
		}
	}
	return 0, 0
}

// StepSideBySide steps up to [Lanes] worlds, each [World.Alone], for a short while.
// It takes at most steps[i] in worlds[i], which [World.CheckSteps] must allow, and
// subtracts those that it took. It returns as soon as one count is used up, and
// reports the worlds that have outgrown their memory.
func StepSideBySide(worlds []*World, steps []int64) (full [Lanes]bool) {
	return sideBySide(worlds, steps, nil, nil)
}

// TraceSideBySide is [StepSideBySide], but does as [World.Trace] does in each world that has a trace.
// That must have room for its steps.
func TraceSideBySide(worlds []*World, steps []int64, traces [][]uint32) (full [Lanes]bool) {
	var unwanted [1024]uint32
	return sideBySide(worlds, steps, traces, unwanted[:])
}

// sideBySide traces, unless traces is nil. Lanes that have no trace share the unwanted one.
func sideBySide(worlds []*World, steps []int64, traces [][]uint32, unwanted []uint32) (full [Lanes]bool) {
	var lanes [Lanes]lane
	var chunks [Lanes]*grid.Chunk
	var taken [Lanes]int64
	var spot struct {
		table [1]Entry
		cells [1]uint8
	}
	rounds := int64(cmp.Or(len(unwanted), stepsBetweenLooks))
	for i := range lanes {
		if i >= len(worlds) {
			lanes[i] = lane{table: spot.table[:], cells: spot.cells[:], trace: unwanted} // steps on the spot
			continue
		}
		a, m := &worlds[i].setup.Ants[0], worlds[i].forwards[0]
		at := worlds[i].cells.Seek(a.At)
		lanes[i], chunks[i] = lane{m.Table, at.Chunk.Cells, at.Index, m.Row(a.State, a.Heading), unwanted}, at.Chunk
		rounds = min(rounds, steps[i])
	}
	for rounds > 0 {
		for i, trace := range traces {
			if trace != nil {
				lanes[i].trace = trace[taken[i]:]
			}
		}
		left, turn := walkLanes(&lanes, rounds)
		for i := range taken {
			// Lanes before the one whose turn it is have had one more step.
			taken[i] += rounds - left - int64(i-turn)>>63
		}
		if rounds = left - int64(min(turn, 1)); left == 0 {
			break
		}
		l, g := &lanes[turn], worlds[turn].cells
		at, _ := g.Cross(grid.Cursor{Chunk: chunks[turn], Index: l.index})
		l.cells, l.index, chunks[turn] = at.Chunk.Cells, at.Index, at.Chunk
		if g.Untidy() && taken[turn] > 0 {
			break
		}
		if l.cells[l.index] == grid.Fence { // it is the cell's colour
			if traces != nil && traces[turn] != nil {
				traces[turn][taken[turn]] = l.row + grid.Fence
			}
			l.index, l.row, _ = walk(l.table, l.cells, l.index, l.row, 1)
			taken[turn]++
			rounds = left - 1
		}
	}
	for i, w := range worlds {
		w.setup.Steps += taken[i]
		steps[i] -= taken[i]
		at, traced := grid.Cursor{Chunk: chunks[i], Index: lanes[i].index}, traces != nil && traces[i] != nil
		if !traced || steps[i] > 0 {
			at, _ = w.cells.Cross(at) // as it would alone, so that memory runs out at the same step
		}
		w.settle(&w.setup.Ants[0], w.forwards[0], at, lanes[i].row)
		full[i] = !traced && !w.cells.Tidy()
	}
	return full
}
