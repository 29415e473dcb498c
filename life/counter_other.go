//go:build !amd64 || purego

package life

func accumulate(totals, above []uint32, cells []uint8, n int) {
	accumulatePortable(totals, above, cells, n)
}

func (c *counter) decide(next, states []uint8, totals []uint32) {
	c.decidePortable(next, states, totals)
}
