//go:build !purego

package video

import "golang.org/x/sys/cpu"

// yuvWeights are for pairs of 16-bit channels: red with blue, and green with alpha.
var yuvWeights = [...]int16{yR, yB, yG, 0, uR, uB, vR, vB, uG, 0, vG, 0}

func yuvRows(lumaTop, lumaBottom, u, v, top, bottom []byte) {
	n := 0
	if len(top) >= 32 && cpu.X86.HasAVX2 {
		n = len(top) / 4 &^ 7
		yuvRowsAVX2(&lumaTop[0], &lumaBottom[0], &u[0], &v[0], &top[0], &bottom[0], n, &yuvWeights[0])
	}
	yuvRowsPortable(lumaTop[n:], lumaBottom[n:], u[n/2:], v[n/2:], top[4*n:], bottom[4*n:])
}

//go:noescape
func yuvRowsAVX2(lumaTop, lumaBottom, u, v, top, bottom *byte, pixels int, weights *int16)

func sameLen(a, b []byte) int {
	n := 0
	if len(a) >= 64 && cpu.X86.HasAVX2 {
		n = sameLenAVX2(&a[0], &b[:len(a)][0], len(a)&^63)
		if n < len(a)&^63 {
			return n
		}
	}
	return n + sameLenPortable(a[n:], b[n:])
}

//go:noescape
func sameLenAVX2(a, b *byte, length int) int
