package leap

import (
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// RNN counts in base 3/2: each digit turns back one visit in three, and passes on the
// others. Its first k digits repeat only after 3^k counts, yet a carry leaves them every
// (3/2)^k, so no trip comes twice. Such a counter is worked out by arithmetic instead.
//
// The plane is cut into slices across the counter. All that a slice knows of the rest is
// the series of poses in which the ant crosses its two borders. We guess, from a short
// look ahead, that each border's series soon repeats. Then we prove it, a slice at a time:
// fed with the entries of both series, the slice must give their exits, until it is back
// in a state that it has had before. From that cycle, a number of visits from one side
// gives the slice's cells, its steps, and its visits to the next slice, and so on outwards.
//
// The first border is the one behind the ant, and an arm of slices runs each way from it.
// A wrong guess only shortens the leap, which ends before any slice is asked for more
// visits than have been proved.

const (
	watchedCrossings = 96
	watchedSteps     = 1 << 14
	watchedCells     = 256
	widestSlice      = 64  // cells
	mostVisits       = 512 // in which a slice must repeat
	visitCost        = 150 // in steps of the quickest kernel
	approachSteps    = 1024
	// Half the slices give only a root of the leap, so a small credit is overdrawn. An ant that
	// is no such counter fails a proof long before this is spent.
	leastLeapWork = 1 << 23
	tooMany       = math.MaxInt64 / 2
)

// A border is the poses just after each crossing, out and back by turns. After the
// last it goes on from loop, unless that is past the last too.
type border struct {
	poses []pose
	loop  int
}

// A crossing is a place in a border's series.
type crossing struct {
	*border
	index int
}

// next returns the pose, if it is known, and moves on.
func (c *crossing) next() (a pose, known bool) {
	if c.index >= len(c.poses) {
		return a, false
	}
	a = c.poses[c.index]
	c.index++
	if c.index == len(c.poses) {
		c.index = c.loop
	}
	return a, true
}

// expects moves on, and reports whether the crossing is a.
func (c *crossing) expects(a pose) bool {
	want, known := c.next()
	return known && a == want
}

// guessBorder finds the shortest period that fills half of the poses, if there is one.
func guessBorder(poses []pose) *border {
	n := len(poses)
	for period := 2; period <= n/4; period += 2 {
		loop := n - period
		for loop > 0 && poses[loop-1] == poses[loop-1+period] {
			loop--
		}
		if loop <= n/2 {
			return &border{poses[:loop+period], loop}
		}
	}
	return &border{poses, n}
}

// A slice is the cells at one distance along the counter, and their future.
type slice struct {
	cells  []*spot
	stages []stage // after 0, 1, 2... visits from within
	loop   int     // the stage that the last one repeats, or -1
}

type stage struct {
	colours       string // of the cells read so far
	passed, steps int64  // visits to the next slice, and steps in this one
}

// after returns the stage after n visits. Its counts are tooMany if it is not proved.
func (s *slice) after(n int64) stage {
	last := len(s.stages) - 1
	if n <= int64(last) {
		return s.stages[n]
	}
	if s.loop < 0 || n >= tooMany {
		return stage{passed: tooMany, steps: tooMany}
	}
	n -= int64(s.loop)
	period := int64(last - s.loop)
	from, to, now := s.stages[s.loop], s.stages[last], s.stages[int64(s.loop)+n%period]
	now.passed = addTimes(now.passed, n/period, to.passed-from.passed)
	now.steps = addTimes(now.steps, n/period, to.steps-from.steps)
	return now
}

// addTimes returns a + n×b, or tooMany if that is less.
func addTimes(a, n, b int64) int64 {
	if b > 0 && n > (tooMany-a)/b {
		return tooMany
	}
	return a + n*b
}

// An arm is the slices on one side of the first border.
type arm struct {
	first, direction int64 // along the axis
	slices           []slice
	tip              crossing // into the next slice
	reaching         int64    // at most so many visits get that far
}

// steps returns the steps of n visits, or tooMany if they are not all proved.
func (a *arm) steps(n int64) (steps int64) {
	for i := 0; n > 0; i++ {
		if i == len(a.slices) {
			return tooMany
		}
		now := a.slices[i].after(n)
		n, steps = now.passed, min(steps+now.steps, tooMany)
	}
	return steps
}

// paint leaves the cells as n visits would.
func (a *arm) paint(n int64) {
	for _, s := range a.slices {
		now := s.after(n)
		for i, colour := range []byte(now.colours) {
			s.cells[i].colour, s.cells[i].stamp = colour, 1
		}
		n = now.passed
	}
}

// A strip leaps straight counters whose digits each repeat by themselves.
type strip struct {
	patch
	axis int
}

func (m *strip) suits(w *ant.World, work int64) bool { return m.lingers(w, work) }

func (m *strip) run(w *ant.World, steps, work int64) (taken, worked int64, fits bool) {
	work = max(work, leastLeapWork)
	m.work = work
	a, taken := m.approach(m.open(w), steps)
	a, leapt := m.leap(a, steps-taken)
	m.commit(a, taken+leapt)
	return taken + leapt, work - m.work, w.Cells().Tidy()
}

// approach takes the ant past whatever ended the last leap, and on to its busiest cell,
// from which the borders are quickest to watch. It finds the counter's axis on the way.
func (m *strip) approach(a pose, most int64) (end pose, steps int64) {
	busiest, box := m.cell(a.at), grid.Box{}
	for ; steps < min(most, 2*approachSteps) && (steps < approachSteps || a.at != busiest.at); steps++ {
		cell := m.cell(a.at)
		cell.stamp++
		if cell.stamp > busiest.stamp {
			busiest = cell
		}
		a = m.step(a, cell)
	}
	for _, cell := range m.borrowed {
		box = box.Union(grid.BoxAt(cell.at.point()))
	}
	sides := []int64{box.Size().X, box.Size().Y, box.Size().Z}
	m.axis = slices.Index(sides, slices.Max(sides))
	return a, steps
}

// leap takes the ant along both arms and back, as often as is proved and fits in most steps.
func (m *strip) leap(a pose, most int64) (end pose, steps int64) {
	here := a.at.along(m.axis)
	first := guessBorder(append([]pose{a}, m.watch(a, crossing{}, here-1, 1)...))
	ahead := arm{first: here, direction: 1, tip: crossing{first, 0}, reaching: most}
	behind := arm{first: here - 1, direction: -1, tip: crossing{first, 1}, reaching: most}
	for (ahead.reaching > 0 || behind.reaching > 0) && !m.spent() {
		m.extend(&ahead)
		m.extend(&behind)
	}
	total := func(n int64) int64 { return ahead.steps(n) + behind.steps(n) }
	n := int64(0)
	for bit := int64(1) << 60; bit > 0; bit /= 2 {
		if n+bit <= most && total(n+bit) <= most {
			n += bit
			m.work -= patchStepCost * int64(len(ahead.slices)+len(behind.slices))
		}
	}
	ahead.paint(n)
	behind.paint(n)
	crossings := 2 * n
	if loop := int64(first.loop); crossings >= int64(len(first.poses)) {
		crossings = loop + (crossings-loop)%(int64(len(first.poses))-loop)
	}
	return first.poses[crossings], total(n)
}

// extend adds a slice to an arm, if the ant may get that far.
func (m *strip) extend(a *arm) {
	entry := a.tip
	start, known := entry.next()
	if a.reaching == 0 || !known {
		a.reaching = 0
		return
	}
	place := a.first + a.direction*int64(len(a.slices))
	outer := crossing{guessBorder(m.watch(start, entry, place, a.direction)), 0}
	s := m.prove(a.tip, outer, place, a.direction)
	if s.loop < 0 {
		a.reaching = min(a.reaching, int64(len(s.stages)-1))
	}
	a.slices, a.tip, a.reaching = append(a.slices, s), outer, min(s.after(a.reaching).passed, tooMany-1)
}

// watch returns the first crossings of the border beyond the slice at that place. An ant
// that leaves by the inner border, if one is given, is put back as that says.
func (m *strip) watch(a pose, inner crossing, place, direction int64) (crossings []pose) {
	defer m.undo()
	beyond := func(a pose) int64 { return (a.at.along(m.axis) - place) * direction }
	outside := beyond(a) > 0
	room := len(m.borrowed) + watchedCells // an ant that runs off must not fill the patch
	for len(crossings) < watchedCrossings && len(m.tried) < watchedSteps && len(m.borrowed) < room && !m.spent() {
		a = m.try(a)
		switch far := beyond(a); {
		case (far > 0) != outside:
			crossings, outside = append(crossings, a), !outside
		case far < 0 && inner.border != nil:
			known := inner.expects(a)
			a, _ = inner.next()
			if !known || beyond(a) != 0 {
				return crossings
			}
		}
	}
	return crossings
}

// prove runs the slice at that place alone, for as long as it agrees with its borders.
func (m *strip) prove(inner, outer crossing, place, direction int64) slice {
	defer m.undo()
	type state struct {
		colours      string
		inner, outer int
	}
	s, seen, now := slice{loop: -1}, map[state]int{}, stage{}
	for {
		s.stages = append(s.stages, now)
		key := state{now.colours, inner.index, outer.index}
		if loop, ok := seen[key]; ok {
			s.loop = loop
			return s
		}
		seen[key] = len(seen)
		m.work -= visitCost
		if len(seen) > mostVisits || !m.visit(&s, &now, &inner, &outer, place, direction) {
			return s
		}
	}
}

// visit takes a slice to its next stage, and reports whether it agreed with its borders.
func (m *strip) visit(s *slice, now *stage, inner, outer *crossing, place, direction int64) bool {
	a, known := inner.next()
	for known && len(s.cells) <= widestSlice && len(m.tried) < watchedSteps && !m.spent() {
		if cell := m.cell(a.at); !slices.Contains(s.cells, cell) {
			s.cells = append(s.cells, cell)
		}
		a = m.try(a)
		now.steps++
		switch (a.at.along(m.axis) - place) * direction {
		case 1:
			if !outer.expects(a) {
				return false
			}
			a, known = outer.next()
			now.passed++
		case -1:
			colours := make([]byte, len(s.cells))
			for i, cell := range s.cells {
				colours[i] = cell.colour
			}
			now.colours = string(colours)
			return inner.expects(a)
		}
	}
	return false
}
