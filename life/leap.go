package life

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life/memo"
)

// ErrEdge means that cells would pass [grid.MaxCoordinate].
var ErrEdge = memo.ErrEdge

const (
	// leastMemo is the memory without which the memo is not tried.
	leastMemo = 1 << 20
	// firstStride is the length of a trial's first leap. Fewer steps are not worth a trial.
	firstStride = 32
	firstTrial  = 1 << 16 // credit
	// The work of moving a word of bits, or of bytes, to the memo and back.
	moveCost     = 40
	byteMoveCost = 160
)

// A leaper chooses where the plane's cells are: in tiles, which are quicker while all is new,
// or in the memo, which is quicker by any factor once things recur.
//
// The memo lives on credit. It is given a share of the work that tiles do, and earns what tiles
// would have cost for the steps that it takes. When it has spent that, the cells go back. So a
// run costs at worst a few times what it would on tiles alone. The choice never changes a cell.
type leaper struct {
	memo   *memo.Plane // nil until it is needed
	on     bool        // whether it has the cells
	stride int64       // the longest leap to take next, a power of two

	credit  float64 // infinite once tiles have proved too large
	trialAt float64 // the credit at which to try the memo again
	staked  float64 // all credit that was given for the steps ahead

	tileWork, tileSteps float64 // so far
	lately, longer      float64 // mean work of a step, over about the last sixteenth of those and the last half
	perStep             float64 // what a step on tiles would cost now
	perSquare           float64 // the same, for each square that is not blank
	surveyAt            int64   // the memo's work at which to count those again
}

// advance takes some steps, perhaps none, in the way that seems cheapest.
func (w *World) advance(ctx context.Context, most int64) (steps, work int64, err error) {
	l := &w.leaper
	if l.on {
		return w.leap(ctx, most)
	}
	steps, work, err = w.cells.advance(most)
	switch {
	case w.setup.Topology != Plane || w.setup.Memory < leastMemo:
	case err != nil && w.toMemo(w.setup.Memory/4) == nil:
		l.stride, l.credit = 1, math.Inf(1)
		return 0, 0, nil
	case err == nil && most-steps >= firstStride:
		l.perStep = float64(work) / float64(steps)
		l.earn(float64(work), float64(most), w.leastStake())
		if l.credit > max(l.trialAt, firstTrial) {
			w.tryMemo()
		}
	}
	return steps, work, err
}

// earn credits the memo with a little of the tiles' work. The longer the run that lies ahead, the
// surer the memo is to win, and the more of its cost is staked, at a few times the tiles' pace.
func (l *leaper) earn(work, steps, least float64) {
	l.tileWork += work
	l.tileSteps++
	l.lately += (work - l.lately) * min(1, 16/l.tileSteps)
	l.longer += (work - l.longer) * min(1, 2/l.tileSteps)
	// A soup grows cheaper as it settles. What does not is likely to be a machine, which repeats itself.
	pace := 2.0
	if l.tileSteps >= 2*firstStride && l.lately >= l.longer {
		steps = max(steps, l.tileSteps) // as a run in short calls is likely to go on
		pace, least = 12, max(least, min(steps/(1<<16), 0.25))
	}
	// Steps that cost well over the mean are taken to go on growing dearer at that rate.
	growth := max(l.perStep-1.25*l.tileWork/l.tileSteps, 0) / l.tileSteps
	long := min(steps*steps/(1<<34), 1)
	stake := l.perStep*steps*long*long/2 + growth*steps*steps*min(steps/(1<<16), 0.25)
	stake = max(stake, l.perStep*steps*least)
	more := min(max(stake-l.staked, 0), pace*work)
	l.staked += more
	l.credit += more + work/64
}

// leastStake returns the share of even a short run that is staked. Bytes are slow to step, and their
// largest patterns are mostly machines, whose wires and tapes are the same all along.
func (w *World) leastStake() float64 {
	if b, onBytes := w.cells.(*byteStore); onBytes && len(b.tiles) > 1<<13 {
		return 0.25
	}
	return 0
}

func (w *World) tryMemo() {
	l, cost := &w.leaper, 0.0
	switch cells := w.cells.(type) {
	case *plane:
		cost = float64(len(cells.tiles)) * tileSide * moveCost
	case *byteStore:
		cost = float64(len(cells.tiles)) * tileSide * byteMoveCost
	}
	l.trialAt = 2 * l.credit
	if l.credit < 2*cost || w.toMemo(w.setup.Memory/4) != nil {
		return
	}
	l.credit -= cost
	l.perSquare = min(l.perStep, 2*l.longer) / l.memo.Squares() // steps just after an edit are dear
}

// leap takes one leap in the memo, or finds out that it should not.
func (w *World) leap(ctx context.Context, most int64) (steps, work int64, err error) {
	l, before := &w.leaper, w.memo.Work()
	if before >= l.surveyAt {
		l.perStep = l.perSquare * l.memo.Squares()
		l.surveyAt = before + before/2 + firstTrial
	}
	// Leaps that end on multiples of their length meet the same squares again.
	steps = most
	if most > l.stride {
		steps = l.stride - w.steps&(l.stride-1)
	}
	if w.phase() == 1 && w.setup.Rule.HasGround() {
		steps = 1
	}
	worth := float64(steps) * l.perStep
	err = l.memo.Step(ctx, steps, w.phase(), int64(min(l.credit+worth, 1<<62)))
	work = l.memo.Work() - before
	l.credit -= float64(work)
	switch {
	case err == nil:
		l.credit += worth
		if most > l.stride {
			l.stride = min(2*l.stride, 1<<60)
		}
		return steps, work, nil
	case errors.Is(err, memo.ErrBudget):
		if w.toTiles() != nil {
			l.credit = math.Inf(1)
		}
		return 0, work, nil
	case steps > 1 && (errors.Is(err, ErrEdge) || errors.Is(err, grid.ErrTooLarge)):
		l.stride = 1 << (bits.Len64(uint64(steps)) - 2)
		return 0, work, nil
	case errors.Is(err, grid.ErrTooLarge) && !math.IsInf(l.credit, 1):
		err = w.toTiles()
	}
	return 0, work, err
}

// phase returns the parity of the present generation.
func (w *World) phase() int { return int((w.setup.Generation ^ w.steps) & 1) }

// blankTiles returns tiles without cells, for the present step.
func (w *World) blankTiles() store {
	s := w.setup
	s.Generation = int64(w.phase())
	blank, _ := New(s) // it made w
	return blank.cells
}

var errNoMemo = errors.New("the memo cannot run this rule")

func (w *World) needMemo() error {
	if w.memo == nil {
		leaves, ok := leavesOf(w.setup.Rule)
		if !ok {
			return errNoMemo
		}
		w.memo = memo.New(leaves, w.setup.Memory)
	}
	return nil
}

func (w *World) dropMemo() {
	w.memo.Discard()
	w.memo = nil
}

// useMemo notes that the memo has the cells.
func (w *World) useMemo() {
	w.cells, w.opened = w.blankTiles(), word{}
	w.on, w.stride, w.surveyAt = true, firstStride, 0
}

// lendToMemo gives cells that start in the memo the credit that moving so many squares would cost.
func (l *leaper) lendToMemo(squares float64) {
	l.perSquare, l.credit = tileSide, firstTrial+4*moveCost*tileSide*squares
}

// toMemo moves the cells there, if they take no more than some bytes.
func (w *World) toMemo(bytes int64) error {
	if err := w.needMemo(); err != nil {
		return err
	}
	if err := w.load(w.memo, bytes); err != nil {
		w.dropMemo()
		return err
	}
	w.useMemo()
	return nil
}

// load copies the tiles' cells to a memo. Words that start at a world's edge move west, to a multiple of 64.
func (w *World) load(m *memo.Plane, bytes int64) error {
	return m.Load(bytes, func(yield func(grid.Point, []byte) bool) {
		row := make([]byte, 64)
		for word := range w.cells.words(everywhere) {
			cells := word.painted()
			if cells == 0 {
				continue
			}
			if m.Bits() {
				binary.LittleEndian.PutUint64(row, cells)
			} else {
				for clear(row); cells != 0; cells &= cells - 1 {
					bit := bits.TrailingZeros64(cells)
					row[bit] = word.state(bit, w.setup.Rule.States)
				}
			}
			if !yield(grid.Point{X: word.at.X &^ 63, Y: word.at.Y}, row) {
				return
			}
		}
	})
}

// toTiles moves the cells there, unless they would be cramped.
func (w *World) toTiles() error {
	if !w.on {
		return nil
	}
	squareBytes := tileBytes(w.setup.Rule)
	if b, onBytes := w.cells.(*byteStore); onBytes {
		squareBytes = b.tileBytes()
	}
	if 2*w.memo.Squares()*float64(squareBytes) > float64(w.setup.Memory) {
		return grid.ErrTooLarge
	}
	tiles := World{setup: w.setup, extent: everywhere, cells: w.blankTiles()}
	if err := tiles.copyFrom(w.memo); err != nil {
		return err
	}
	w.cells, w.opened, w.on, w.credit = tiles.cells, word{}, false, min(w.credit, 0)
	if w.memo.Bytes() > w.setup.Memory/16 {
		w.dropMemo()
	}
	return nil
}

// copyFrom paints the cells of a memo on blank tiles.
func (w *World) copyFrom(m *memo.Plane) error {
	for at, row := range m.Rows(everywhere) {
		if !m.Bits() {
			for x, state := range row {
				if state == 0 {
					continue
				}
				if err := w.Set(at.Add(grid.Point{X: int64(x)}), state); err != nil {
					return err
				}
			}
			continue
		}
		for cells := uint64(binary.LittleEndian.Uint16(row)); cells != 0; {
			first := bits.TrailingZeros64(cells)
			at.X, cells = at.X+int64(first), cells>>first
			o, err := w.wordAt(at)
			if err != nil {
				return err
			}
			bit := at.X - o.at.X
			o.set(cells<<bit, 1, 2)
			at.X, cells = o.at.X+64, cells>>(64-bit)
		}
	}
	return nil
}
