//go:build !amd64 || purego

package live

func composite(dst, ink, clip []uint8, mix uint8) bool { return compositeWide(dst, ink, clip, mix) }

func blend(out []uint8, a, b []uint32, weightA, weightB uint16, rest wide) {
	blendPortable(out, a, b, weightA, weightB, rest)
}

func inkRow(inks []uint32, changed []uint16, cells []uint8, visited []uint32, d *fade) {
	inkRowPortable(inks, changed, cells, visited, d)
}

func stretch(line, inks []uint32, a *axis, left int, ground uint32) {
	stretchPortable(line, inks, a, left, ground)
}

func straightenRow(row []uint8) { straightenPortable(row) }
