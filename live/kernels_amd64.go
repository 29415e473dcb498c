//go:build !purego

package live

import "golang.org/x/sys/cpu"

func composite(dst, ink, clip []uint8, mix uint8) (opaque bool) {
	n := len(dst) &^ 31
	if n == 0 || !cpu.X86.HasAVX2 {
		return compositePortable(dst, ink, clip, mix)
	}
	opaque = compositeAVX2(dst[:n], ink[:n], clip[:n], mix)
	return compositePortable(dst[n:], ink[n:], clip[n:], mix) && opaque
}

//go:noescape
func compositeAVX2(dst, ink, clip []uint8, mix uint8) (opaque bool)

func blend(out []uint8, a, b []uint32, weightA, weightB uint16, rest wide) {
	if len(a) < 8 || !cpu.X86.HasAVX2 {
		blendPortable(out, a, b, weightA, weightB, rest)
		return
	}
	blendAVX2(out[:4*len(a)], a, b[:len(a)], weightA, weightB, rest)
}

//go:noescape
func blendAVX2(out []uint8, a, b []uint32, weightA, weightB uint16, rest wide)

func inkRow(inks []uint32, changed []uint16, cells []uint8, visited []uint32, d *fade) {
	if n := len(inks) &^ (TileSide - 1); n > 0 && cpu.X86.HasAVX2 {
		inkAVX2(inks[:n], changed[:n/TileSide], cells[:n], visited[:n], d)
		inks, changed, cells, visited = inks[n:], changed[n/TileSide:], cells[n:], visited[n:]
	}
	inkRowPortable(inks, changed, cells, visited, d)
}

//go:noescape
func inkAVX2(inks []uint32, changed []uint16, cells []uint8, visited []uint32, d *fade)

func stretch(line, inks []uint32, a *axis, left int, ground uint32) {
	if len(line) < 8 || len(a.pairs) == 0 || !cpu.X86.HasAVX2 {
		stretchPortable(line, inks, a, left, ground)
		return
	}
	stretchAVX2(line, inks[:len(a.starts)+spareInks], a.firsts[left:][:len(line)], a.pairs[left:][:len(line)], ground)
}

//go:noescape
func stretchAVX2(line, inks, firsts, pairs []uint32, ground uint32)

func straightenRow(row []uint8) {
	if n := len(row) &^ 31; n > 0 && cpu.X86.HasAVX2 {
		straightenAVX2(row[:n], &reciprocals)
		row = row[n:]
	}
	straightenPortable(row)
}

//go:noescape
func straightenAVX2(row []uint8, reciprocals *[256]uint32)
