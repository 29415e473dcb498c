package lang

import "slices"

// longRun is how many ops may pass between two instructions before a spinner watches them.
const longRun = 10_000

// A spinner tells a loop that is endless from one that is only long. What a machine does
// follows from its memory, so a loop is endless if that repeats. As in Brent's method,
// the memory is compared with a copy, which is taken afresh at ever longer intervals.
type spinner struct {
	copied         memory
	laps, interval int // since the copy; from it to the next
	loop           *op // the outermost that has gone round since the copy
	depth          int // of calls, at that loop
}

// watch looks at the op that is about to run.
func (s *spinner) watch(m *machine) {
	o := m.op()
	if o.code == opTailCall || o.code == opJump && o.n < m.frame().pc {
		s.lap(m, o)
	}
	if s.loop != nil {
		o = s.loop
	}
	m.checkWork(o.at)
}

func (s *spinner) lap(m *machine, o *op) {
	depth := len(m.frames)
	if s.loop == nil || depth < s.depth || depth == s.depth && o.code == opJump && o.n < s.loop.n {
		s.loop, s.depth = o, depth
	}
	if slices.Equal(m.frames, s.copied.frames) {
		const valuesPerOp = 16 // are compared in about the time of one op
		m.work += (len(m.stack) + len(m.known)) / valuesPerOp
		if slices.Equal(m.stack, s.copied.stack) && slices.Equal(m.known, s.copied.known) {
			err := errorAt(s.loop.at,
				"this can loop without an instruction, so an ant would never end its turn: add a wait")
			err.Notes = m.circumstances()
			panic(err)
		}
	}
	s.laps++
	if s.laps > s.interval {
		copied := memory{slices.Clone(m.known), slices.Clone(m.frames), slices.Clone(m.stack)}
		*s = spinner{copied: copied, interval: 2*s.interval + 1, loop: o, depth: depth}
	}
}
