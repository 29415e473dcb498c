//go:build !purego

package life

import "golang.org/x/sys/cpu"

// step is stepPortable, four words at a time where the processor can.
func (l *lookup) step(next, west, mid, east []uint64, stride int) {
	n := len(next)
	if n < 4 || !cpu.X86.HasAVX2 {
		l.stepPortable(next, west, mid, east, stride)
		return
	}
	last := n + 2*stride - 1
	_, _, _ = west[last], mid[last], east[last] // the assembly checks no bounds
	lookupAVX2(l, &next[0], &west[0], &mid[0], &east[0], stride, n&^3)
	if done := n &^ 3; done < n {
		l.stepPortable(next[done:], west[done:], mid[done:], east[done:], stride)
	}
}

//go:noescape
func lookupAVX2(l *lookup, next, west, mid, east *uint64, stride, n int)

//go:noescape
func renewByLookupAVX2(l *lookup, old, west, mid, east *column, due uint64) (changed patch)
