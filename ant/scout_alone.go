package ant

import (
	"context"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

func (s *scout) suitsLoneKernel() bool {
	return s.direction > 0 && s.ahead.AntCount() == 1 && s.ahead.Ant(0).Away == Present
}

// stepAlone does the work of observing n rounds, for a lone ant that goes forwards. A step waits
// for its cell and its entry to load, so a kernel can keep the sum and the visits meanwhile.
// Here the sum leaves out the ant, which is compared as it is.
func (s *scout) stepAlone(ctx context.Context, n int64) Stop {
	w := s.ahead
	for end := w.Steps() + n; w.Steps() < end; {
		if ctx.Err() != nil {
			return Interrupted
		}
		halted := s.walkAlone(min(end-w.Steps(), stepsBetweenLooks))
		switch {
		case w.setup.Ants[0].Away != Present:
			return AllLeft
		case !w.cells.Tidy():
			return OutOfMemory
		case halted:
			return Halted
		}
	}
	return Done
}

// walkAlone is [World.walkAlone], but also stops if the world may have recurred or nothing is left to find.
func (s *scout) walkAlone(n int64) (halted bool) {
	w := s.ahead
	a, m, g := &w.setup.Ants[0], w.forwards[0], w.cells
	at := g.Seek(a.At)
	k := scoutWalk{table: m.Table, row: m.Row(a.State, a.Heading), steps: n, sum: s.sum, markSum: s.markSum}
	var mark Ant
	if s.mark != nil {
		mark = s.mark.Ant(0)
		k.markRow = m.Row(mark.State, mark.Heading)
	} else {
		k.markRow = ^uint32(0)
	}
	var chunk *grid.Chunk
	for open := true; open && k.steps > 0 && !halted && !g.Untidy(); {
		if at.Chunk != chunk {
			chunk, k.key = at.Chunk, placeHash(at.Chunk.Min)
			if s.visited != nil {
				k.visited = s.visited.Seek(chunk.Min).Chunk.Cells
			}
		}
		at.Index = k.walk(chunk.Cells, at.Index)
		at, k.row, open = w.cross(m, at, k.row)
		if s.visited != nil && (at.Chunk != chunk || k.visited[at.Index] == 0) {
			s.visit(g.Where(at), s.rounds(w)+n-k.steps)
			halted = s.finished()
		}
		halted = halted || k.sum == k.markSum && k.row == k.markRow && g.Where(at) == mark.At
		if s.visited == nil {
			k.visited = nil
		}
	}
	s.sum = k.sum
	w.setup.Steps += n - k.steps
	w.settle(a, m, at, k.row)
	return halted
}

// A scoutWalk is the kernel's state.
type scoutWalk struct {
	table        []Entry
	visited      []uint8 // laid out as the chunk's cells are, or nil
	key          uint64  // of the chunk
	steps        int64
	sum, markSum uint64
	row, markRow uint32
}

// walk is [walkPortable], but also stops on a cell not yet visited, and where the sum and row are the mark's.
func (k *scoutWalk) walk(cells []uint8, index int) int {
	table, row, steps, sum := k.table, k.row, k.steps, k.sum
	for colour := cells[index]; ; {
		e := &table[row+uint32(colour)]
		sum += (uint64(e.Colour) - uint64(colour)) * splitmix.Next(k.key+uint64(index))
		cells[index], row = e.Colour, e.Row
		index += int(e.Offset)
		colour = cells[index]
		steps--
		if colour == grid.Fence || steps == 0 || sum == k.markSum && row == k.markRow {
			break
		}
		if index < len(k.visited) && k.visited[index] == 0 {
			break
		}
	}
	k.row, k.steps, k.sum = row, steps, sum
	return index
}
