package live

import "encoding/binary"

// times returns a×b/255, rounded to within 0.51, as one vector instruction does it.
func times(a, b uint8) uint8 { return uint8((uint32(a)*(uint32(b)*257>>1) + 1<<14) >> 15) }

// compositePortable lays ink on a row of a premultiplied clip, and reports whether
// that was opaque.
func compositePortable(dst, ink, clip []uint8, mix uint8) (opaque bool) {
	all := uint8(255)
	for i := 0; i+4 <= len(dst); i += 4 {
		d, k, c := (*[4]uint8)(dst[i:]), (*[4]uint8)(ink[i:]), (*[4]uint8)(clip[i:])
		for n := range 3 {
			d[n] = uint8(min(uint32(k[n])+uint32(times(c[n], k[3])), 255))
		}
		all &= c[3]
		d[3] = mix + times(c[3], 255-mix)
	}
	return all == 255
}

// compositeWide is compositePortable with the channels side by side in one word, and
// so without the inner loop and branches that are slow in WebAssembly.
func compositeWide(dst, ink, clip []uint8, mix uint8) (opaque bool) {
	const half, lows = 1 << 14, 0x1_0001_0001
	all, rest := uint64(255), uint64(255-mix)*257>>1
	for ; len(dst) >= 4 && len(ink) >= 4 && len(clip) >= 4; dst, ink, clip = dst[4:], ink[4:], clip[4:] {
		k, c := uint64(binary.LittleEndian.Uint32(ink)), uint64(binary.LittleEndian.Uint32(clip))
		share := k >> 24 * 257 >> 1
		redBlue := ((c&255|c&0xFF0000<<16)*share + (half<<32 | half)) >> 15 & (255<<32 | 255)
		sum := (redBlue | (c>>8&255*share+half)>>15<<16) + (k&255 | k&0xFF00<<8 | k&0xFF0000<<16)
		sum |= sum >> 8 & lows * 255
		alpha := uint64(mix) + (c>>24*rest+half)>>15
		binary.LittleEndian.PutUint32(dst, uint32(sum&255|sum>>8&0xFF00|sum>>16&0xFF0000|alpha<<24))
		all &= c >> 24
	}
	return all == 255
}

func compositeStraight(dst, ink, clip []uint8, mix uint8) {
	for i := 0; i < len(dst); i += 4 {
		alpha := clip[i+3]
		dst[i], dst[i+1], dst[i+2], dst[i+3] = times(clip[i], alpha), times(clip[i+1], alpha), times(clip[i+2], alpha), alpha
	}
	composite(dst, ink, dst, mix)
	if mix < 255 {
		straightenRow(dst)
	}
}

// reciprocals holds 255/alpha, in 16.16 fixed point.
var reciprocals = func() (table [256]uint32) {
	for alpha := 1; alpha < len(table); alpha++ {
		table[alpha] = (255<<16 + uint32(alpha)/2) / uint32(alpha)
	}
	return table
}()

// straightenPortable undoes the premultiplication of pixels.
func straightenPortable(row []uint8) {
	for ; len(row) >= 4; row = row[4:] {
		pixel := binary.LittleEndian.Uint32(row)
		by := reciprocals[pixel>>24]
		channel := func(shift int) uint32 { return min((pixel>>shift&255*by+1<<15)>>16, 255) << shift }
		binary.LittleEndian.PutUint32(row, channel(0)|channel(8)|channel(16)|pixel&0xFF000000)
	}
}
