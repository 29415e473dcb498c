//go:build !amd64 || purego

package life

func (k *bitLeaves) advanceQuickly([]byte, *[4][]byte, int) bool { return false }
