package ant

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// A record keeps a stamp for each cell that ants have painted, at no cost to a step.
//
// For a while the ants go by tables that set a tag in the spare high bits of each colour that they
// paint, and that ignore it in each that they read. Afterwards the chunks that they entered are
// searched for tags, which are taken off and turned into stamps. No tag outlasts a call of a kernel.
type record struct {
	stamps *grid.Grid
	owners int // the ants that are told apart, after which the tags start again
	stamp  func(colour uint8, owner int) uint8
	fresh  int64 // counts the stamps put on cells that had none

	tagging map[tagged]*Machine
}

type tagged struct {
	machine *Machine
	owner   int
}

const (
	// stepsToAChunk is the number of observed steps that take as long as the search of one chunk.
	stepsToAChunk = 64
	// largestTagged bounds the entries of a table that is laid out again with tags.
	largestTagged = 1 << 12
)

// suits reports whether tags fit the colours of w, and repay their search within that many rounds.
func (r *record) suits(w *World, rounds int64) bool {
	ants := len(w.setup.Ants)
	chunks := min(ants, w.cells.Thawed()+1)
	if (r.owners+1)<<w.forwards[0].rowBits > MaxColours || rounds <= int64(stepsToAChunk*chunks/ants) {
		return false
	}
	for _, m := range w.forwards {
		if len(m.Table) > largestTagged {
			return false
		}
	}
	return true
}

// step is [World.Step], which also stamps the cells and heeds an alarm.
func (r *record) step(ctx context.Context, w *World, n int64, a *alarm) (Stop, error) {
	if r.suits(w, max(n, -n)) {
		return w.run(ctx, n, watchers{record: r, alarm: a})
	}
	return w.run(ctx, n, watchers{see: r.see, alarm: a})
}

// see stamps the cell of one step. It reports whether the stamps still fit their memory.
func (r *record) see(s *Step) bool {
	r.set(s.Cell, r.stamp(s.Wrote, s.Ant%r.owners))
	return r.fits()
}

func (r *record) set(p grid.Point, stamp uint8) {
	cell := cellAt(r.stamps.Seek(p))
	if *cell == 0 {
		r.fresh++
	}
	*cell = stamp
}

func (r *record) fits() bool { return !r.stamps.Untidy() || r.stamps.Tidy() }

// machine returns the form of m with which an ant leaves tags, or m itself if r is nil.
func (r *record) machine(m *Machine, ant int) *Machine {
	if r == nil {
		return m
	}
	key := tagged{m, ant % r.owners}
	if r.tagging[key] == nil {
		if r.tagging == nil {
			r.tagging = map[tagged]*Machine{}
		}
		r.tagging[key] = m.withTag(key.owner+1, r.owners+1)
	}
	return r.tagging[key]
}

// withTag returns a machine that reads colours with so many tags, counting none, and paints them with one.
func (m *Machine) withTag(tag, tags int) *Machine {
	r := &Rule{lattice: m.rule.lattice}
	for state := range m.rule.States() {
		moves := make([]Move, tags<<m.rowBits)
		for colour := range moves {
			moves[colour] = m.rule.Move(uint8(state), uint8(colour)&m.colourMask())
			moves[colour].Colour |= uint8(tag << m.rowBits)
		}
		r.table = append(r.table, moves)
	}
	return newMachine(r, r.Colours())
}

// colourMask has the bits of a cell that hold its colour.
func (m *Machine) colourMask() uint8 { return uint8(1<<m.rowBits - 1) }

// collect turns the tags in w into stamps. It reports whether they fit their memory.
func (r *record) collect(w *World) (fits bool) {
	m := w.forwards[0]
	mask := m.colourMask()
	var stampOf [MaxColours]uint8
	for code := 1 << m.rowBits; code < (r.owners+1)<<m.rowBits; code++ {
		stampOf[code] = r.stamp(uint8(code)&mask, code>>m.rowBits-1)
	}
	fits = true
	for chunk := range w.cells.Entered() {
		var stamps []uint8
		for from, to := range w.cells.Rows(chunk) {
			row := chunk.Cells[from:to]
			if first := firstTag(row, mask); first < len(row) {
				if stamps == nil {
					stamps = r.stamps.Seek(chunk.Min).Chunk.Cells
				}
				r.fresh += moveTags(row[first:], stamps[from+first:to], mask, &stampOf)
			}
		}
		fits = r.fits() && fits
	}
	return fits
}

const eachByte = math.MaxUint64 / 255

// firstTag returns the number of cells before the first with a tag, or a little fewer.
func firstTag(cells []uint8, mask uint8) int {
	rest, tags := cells, eachByte*uint64(^mask)
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&tags == 0 {
		rest = rest[32:]
	}
	return len(cells) - len(rest)
}

func word(b []uint8) uint64 { return binary.LittleEndian.Uint64(b) }

// moveTags stamps the cells that have a tag, and takes it off. It counts those that had no stamp.
func moveTags(cells, stamps []uint8, mask uint8, stampOf *[MaxColours]uint8) (fresh int64) {
	move := func(i int) {
		fresh += (int64(stamps[i]) - 1) >> 63 & 1
		stamps[i] = stampOf[cells[i]]
	}
	i, tags := 0, eachByte*uint64(^mask)
	for ; i+8 <= len(cells); i += 8 {
		eight := word(cells[i:])
		for left := eight & tags; left != 0; {
			k := bits.TrailingZeros64(left) / 8 % 8
			move(i + k)
			left &^= 255 << (8 * k)
		}
		binary.LittleEndian.PutUint64(cells[i:], eight&^tags)
	}
	for ; i < len(cells); i++ {
		if cells[i] > mask {
			move(i)
			cells[i] &= mask
		}
	}
	return fresh
}
