package video

import (
	"image"
	"slices"
)

// The weights of red, green and blue in BT.709 with television's range, in 2^15ths. Those of
// each hue add up to 0, so that a grey has none.
const (
	yR, yG, yB = 5983, 20127, 2032
	uR, uG, uB = -3298, -11094, 14392
	vR, vG, vB = 14392, -13072, -1320

	yBias   = 16<<15 + 1<<14
	hueBias = 128<<17 + 1<<16 // for the sum of four pixels
)

// planes hold the latest frame as yuv420p, in BT.709 with television's range. A hue is the mean of its 2x2
// pixels, and so is sited at their centre.
type planes struct {
	size   image.Point // even, and at least the frames': their right and bottom edges are repeated to fill it
	bytes  []byte
	alpha  []byte // the end of bytes, for yuva420p
	screen screen
}

func newPlanes(size image.Point, alpha bool) *planes {
	area := size.X * size.Y
	if !alpha {
		return &planes{size: size, bytes: make([]byte, area*3/2)}
	}
	all := make([]byte, area*5/2)
	return &planes{size: size, bytes: all, alpha: all[area*3/2:]}
}

// ofWhole returns the bytes of a frame, whatever came before. That is quicker where most of it changes.
func (p *planes) ofWhole(frame *image.RGBA) []byte {
	last := frame.Rect.Dy() - 1
	for y := 0; y < p.size.Y; y += 2 {
		p.convert(y, 0, 4*frame.Rect.Dx(), rowOf(frame, min(y, last)), rowOf(frame, min(y+1, last)))
	}
	return p.bytes
}

// pieceLen is the bytes of a row that are converted if any of them has changed.
const pieceLen = 4 * 128

// of returns the bytes of the next frame. Only what has changed is converted.
func (p *planes) of(update Update) []byte {
	frame := update.RGBA
	last := frame.Rect.Dy() - 1
	var changed, above []int // where the pieces begin
	p.screen.show(update, func(y int, before, now []byte) {
		above = append(above[:0], changed...)
		if before != nil {
			changed = changed[:0]
			for at := sameLen(before, now); at < len(now); at += sameLen(before[at:], now[at:]) {
				at -= at % pieceLen
				changed = append(changed, at)
				at += copy(before[at:], now[at:min(at+pieceLen, len(now))])
			}
		}
		if y%2 == 0 {
			return
		}
		for _, at := range changed {
			p.convert(y-1, at, pieceLen, rowOf(frame, y-1), now)
		}
		for _, at := range above {
			if !slices.Contains(changed, at) {
				p.convert(y-1, at, pieceLen, rowOf(frame, y-1), now)
			}
		}
	})
	for y := even(last); y < p.size.Y; y += 2 {
		for _, at := range changed {
			p.convert(y, at, pieceLen, rowOf(frame, last), rowOf(frame, last))
		}
	}
	return p.bytes
}

// convert fills row y and the next from a piece of two rows.
func (p *planes) convert(y, at, length int, top, bottom []byte) {
	width, area := p.size.X, p.size.X*p.size.Y
	luma, u, v := p.bytes[y*width:], p.bytes[area+y*width/4:], p.bytes[area*5/4+y*width/4:]
	fill := func(x, from, to int) {
		yuvRows(luma[x:], luma[width+x:], u[x/2:], v[x/2:], top[from:to], bottom[from:to])
	}
	end, edge := min(at+length, len(top)), len(top)-4
	fill(at/4, at, end)
	right := even(end / 4)
	for ; end == len(top) && right < width; right += 2 {
		fill(right, edge, end)
	}
	for x := at / 4; x < right && p.alpha != nil; x++ {
		from := min(4*x, edge) + 3
		p.alpha[y*width+x], p.alpha[(y+1)*width+x] = top[from], bottom[from]
	}
}

// yuvRowsPortable converts two rows of pixels. An odd last one counts twice.
func yuvRowsPortable(lumaTop, lumaBottom, u, v, top, bottom []byte) {
	for x := 0; 4*x < len(top); x += 2 {
		var red, green, blue int32
		luma := func(pixel []byte) byte {
			r, g, b := int32(pixel[0]), int32(pixel[1]), int32(pixel[2])
			red, green, blue = red+r, green+g, blue+b
			return byte((yR*r + yG*g + yB*b + yBias) >> 15)
		}
		left, right := 4*x, min(4*x+4, len(top)-4)
		lumaTop[x], lumaTop[x+1] = luma(top[left:]), luma(top[right:])
		lumaBottom[x], lumaBottom[x+1] = luma(bottom[left:]), luma(bottom[right:])
		u[x/2] = byte((uR*red + uG*green + uB*blue + hueBias) >> 17)
		v[x/2] = byte((vR*red + vG*green + vB*blue + hueBias) >> 17)
	}
}
