//go:build !amd64 || purego

package video

func yuvRows(lumaTop, lumaBottom, u, v, top, bottom []byte) {
	yuvRowsPortable(lumaTop, lumaBottom, u, v, top, bottom)
}

func sameLen(a, b []byte) int { return sameLenPortable(a, b) }
