//go:build !amd64 || purego

package life

func (l *lookup) step(next, west, mid, east []uint64, stride int) {
	l.stepPortable(next, west, mid, east, stride)
}
