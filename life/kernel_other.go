//go:build !amd64 || purego

package life

func (c *circuit) step(next, west, mid, east []uint64, stride int) {
	c.stepPortable(next, west, mid, east, stride)
}

func (c *circuit) renew(old, west, mid, east *column, due uint64) patch {
	return c.renewPortable(old, west, mid, east, due)
}
