//go:build !purego

package life

import "golang.org/x/sys/cpu"

// advanceQuickly is [bitLeaves.Advance] with the whole square in registers, and reports whether it could be.
func (k *bitLeaves) advanceQuickly(out []byte, leaves *[4][]byte, steps int) bool {
	if !k.circuits[0].conway || !k.circuits[1].conway || !cpu.X86.HasAVX2 {
		return false
	}
	type leaf = *[32]byte
	conwayLeavesAVX2(leaf(out), leaf(leaves[0]), leaf(leaves[1]), leaf(leaves[2]), leaf(leaves[3]), steps)
	return true
}

//go:noescape
func conwayLeavesAVX2(out, nw, ne, sw, se *[32]byte, steps int)
