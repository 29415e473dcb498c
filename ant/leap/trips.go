package leap

import (
	"slices"

	"github.com/formic-lab/formic/ant"
)

// Counters are served by a memo of trips. A trip of k cells runs from any step until
// the ant stands on a (k+1)th. Its mode at the start, and the colours that those k
// cells had, decide all of it, wherever it is. So trips form a tree, in which the
// colour of the next cell picks a trip that is one cell longer.
//
// To learn that longer trip, the ant steps off the new cell, and then wanders among the
// k+1 that it has read. The wandering is itself a series of trips, of k cells at most,
// which are recalled or learnt in turn. In a counter, the trip that follows a carry into
// some digit is the same every time, and takes the lower digits through all their values.
// So the work follows a power of the number of digits, and not the count. Trips have no
// shape or centre of their own, so a counter may lie any way, have two ends, or move.
//
// Trips in progress nest, and each has a later stamp than those about it. A cell bears
// the stamp of the last trip to paint it, so it is in a trip just if its stamp is no earlier.

// The work of each part of a trip, in steps of the quickest kernel.
const (
	recallCost = 10  // a cell
	learnCost  = 110 // a trip, and 1 for each cell that is copied
)

const (
	longestTrip = patchRoom / 2 // cells
	cachedBytes = 4 << 20       // beyond this, trips wait on memory
	tripSlice   = 1 << 22       // work between looks at the memory
	tripBytes   = 64
)

type trip struct {
	after   []uint8 // the cells' colours, in the order in which they are first read
	steps   int64
	move    offset
	row     uint32 // at the end
	last    uint8  // the colour that the last cell had
	longer  *trip  // the first of those that read one cell more
	sibling *trip  // the next of those that differ in the last colour alone
}

// extended returns the trip that goes on from t to read that colour, if it is known.
func (t *trip) extended(colour uint8) *trip {
	next := t.longer
	for next != nil && next.last != colour {
		next = next.sibling
	}
	return next
}

// trips is the memo for counters whose lower digits repeat themselves.
type trips struct {
	patch
	empty map[uint32]*trip // the roots, by row
	bytes int64

	ant   pose
	read  []*spot // by each trip in progress, outermost first
	stamp int64   // the latest
	steps int64   // that may still be taken
}

func (m *trips) suits(w *ant.World, work int64) bool {
	m.empty = nil // whatever it knew has stopped paying
	return m.lingers(w, work)
}

func (m *trips) run(w *ant.World, steps, work int64) (taken, worked int64, fits bool) {
	if m.empty == nil || m.bytes > min(w.Cells().Limit()/4, 256<<20) {
		m.empty, m.bytes = map[uint32]*trip{}, 0
	}
	slowness := int64(1)
	if m.bytes > cachedBytes {
		slowness = 3
	}
	work = min(max(work/slowness, 1), tripSlice)
	m.steps, m.work = steps, work
	for m.going() {
		before := m.steps
		m.ant = m.open(w)
		m.travel(0, longestTrip)
		m.commit(m.ant, before-m.steps)
	}
	return steps - m.steps, slowness * (work - m.work), w.Cells().Tidy()
}

func (m *trips) going() bool { return m.steps > 0 && m.work > 0 }

// travel takes one trip, of at most that many cells, among those stamped since then.
// It is cut short if the steps or the work run out.
func (m *trips) travel(since int64, most int) {
	m.stamp++
	stamp, start, steps, first := m.stamp, m.ant.at, m.steps, len(m.read)
	t := m.recall(since, most)
	after := slices.Clip(t.after) // trips share it for as long as they only add to it
	for len(after) < most && m.going() {
		cell := m.cell(m.ant.at)
		if cell.stamp < since {
			break
		}
		colour := cell.colour
		m.read = append(m.read, cell)
		m.ant, cell.stamp = m.step(m.ant, cell), stamp
		m.steps--
		if m.cell(m.ant.at).stamp >= stamp {
			if !m.wander(stamp, len(after)) {
				break
			}
			after = nil
		}
		after = m.addColours(after, m.read[first:])
		t.longer = &trip{after, steps - m.steps, m.ant.at - start, m.ant.row, colour, nil, t.longer}
		t = t.longer
		m.bytes += tripBytes
		m.work -= learnCost
	}
	m.read = m.read[:first]
}

// recall takes the longest trip that is known and allowed, which may be the empty one.
func (m *trips) recall(since int64, most int) *trip {
	t, first := m.empty[m.ant.row], len(m.read)
	if t == nil {
		t = &trip{row: m.ant.row}
		m.empty[t.row] = t
	}
	for len(t.after) < most {
		cell := m.cell(m.ant.at + t.move)
		next := t.extended(cell.colour)
		if cell.stamp < since || next == nil || next.steps > m.steps {
			break
		}
		t, m.read = next, append(m.read, cell)
	}
	for i, cell := range m.read[first:] {
		cell.colour, cell.stamp = t.after[i], m.stamp
	}
	m.ant = pose{m.ant.at + t.move, t.row}
	m.steps -= t.steps
	m.work -= recallCost * int64(len(t.after)+4)
	return t
}

// wander takes trips of at most that many cells until the ant leaves those stamped
// since then, and reports whether it did.
func (m *trips) wander(since int64, most int) bool {
	for m.cell(m.ant.at).stamp >= since {
		if !m.going() {
			return false
		}
		m.travel(since, most)
	}
	return true
}

// addColours extends the colours of the first few cells to those of all.
func (m *trips) addColours(colours []uint8, cells []*spot) []uint8 {
	if len(cells) > cap(colours) {
		colours = slices.Grow(colours, len(cells)-len(colours))
		m.bytes += int64(cap(colours))
		m.work -= int64(len(cells))
	}
	for _, cell := range cells[len(colours):] {
		colours = append(colours, cell.colour)
	}
	return colours
}
