//go:build !amd64 || purego

package live

func composite(dst, ink, clip []uint8, mix uint8) bool { return compositeWide(dst, ink, clip, mix) }

func blend(out []uint8, a, b []uint32, weightA, weightB uint16, rest wide) {
	blendPortable(out, a, b, weightA, weightB, rest)
}
