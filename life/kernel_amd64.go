//go:build !purego

package life

import "golang.org/x/sys/cpu"

// step is stepPortable, four words at a time where the processor can.
func (c *circuit) step(next, west, mid, east []uint64, stride int) {
	n := len(next) &^ 3
	if n == 0 || c.other != nil || !cpu.X86.HasAVX2 {
		c.stepPortable(next, west, mid, east, stride)
		return
	}
	last := n + 2*stride - 1
	_, _, _ = west[last], mid[last], east[last] // the assembly checks no bounds
	stepAVX2(c, &next[0], &west[0], &mid[0], &east[0], stride, n)
	if n < len(next) {
		c.stepPortable(next[n:], west[n:], mid[n:], east[n:], stride)
	}
}

//go:noescape
func stepAVX2(c *circuit, next, west, mid, east *uint64, stride, n int)

// renew is renewPortable, with the comparing and copying done in the same pass.
func (c *circuit) renew(old, west, mid, east *column, due uint64) patch {
	if !cpu.X86.HasAVX2 {
		return c.renewPortable(old, west, mid, east, due)
	}
	if c.other != nil {
		return renewByLookupAVX2(c.other, old, west, mid, east, due)
	}
	return renewAVX2(c, old, west, mid, east, due)
}

//go:noescape
func renewAVX2(c *circuit, old, west, mid, east *column, due uint64) (changed patch)
