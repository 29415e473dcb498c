//go:build !purego

package life

import "golang.org/x/sys/cpu"

// accumulate is accumulatePortable, but may run on into the spare end of the row.
func accumulate(totals, above []uint32, cells []uint8, n int) {
	whole := (n + 7) &^ 7
	if !cpu.X86.HasAVX2 || whole > min(len(totals), len(above), len(cells)) {
		accumulatePortable(totals, above, cells, n)
		return
	}
	accumulateAVX2(&totals[0], &above[0], &cells[0], whole)
}

// decide is decidePortable, many cells at a time where the processor can.
func (c *counter) decide(next, states []uint8, totals []uint32) {
	switch whole := (len(next) + lanes - 1) &^ (lanes - 1); {
	case !cpu.X86.HasAVX2 || whole > len(states):
		c.decidePortable(next, states, totals)
	case whole == len(next):
		decideAVX2(c, &next[0], &states[0], &totals[0], whole)
	default:
		decideAVX2(c, &c.row[0], &states[0], &totals[0], whole)
		copy(next, c.row)
	}
}

//go:noescape
func accumulateAVX2(totals, above *uint32, cells *uint8, n int)

//go:noescape
func decideAVX2(c *counter, next, states *uint8, totals *uint32, n int)
