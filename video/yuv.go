package video

import "image"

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

// of returns the bytes of the next frame. Only the rows that have changed are converted.
func (p *planes) of(frame *image.RGBA) []byte {
	var changed, aboveChanged bool
	last := frame.Rect.Dy() - 1
	p.screen.show(frame, func(y int, before, now []byte) {
		aboveChanged = changed
		if before != nil {
			same := sameLen(before, now)
			changed = copy(before[same:], now[same:]) > 0
		}
		if y%2 == 1 && (changed || aboveChanged) {
			p.convert(y-1, rowOf(frame, y-1), now)
		}
	})
	for y := even(last); y < p.size.Y && changed; y += 2 {
		p.convert(y, rowOf(frame, last), rowOf(frame, last))
	}
	return p.bytes
}

// convert fills row y and the next.
func (p *planes) convert(y int, top, bottom []byte) {
	width, area := p.size.X, p.size.X*p.size.Y
	luma, u, v := p.bytes[y*width:], p.bytes[area+y*width/4:], p.bytes[area*5/4+y*width/4:]
	yuvRows(luma, luma[width:], u, v, top, bottom)
	edge := len(top) - 4
	for x := even(len(top) / 4); x < width; x += 2 {
		yuvRows(luma[x:], luma[width+x:], u[x/2:], v[x/2:], top[edge:], bottom[edge:])
	}
	for x := 0; x < width && p.alpha != nil; x++ {
		at := min(4*x, edge) + 3
		p.alpha[y*width+x], p.alpha[(y+1)*width+x] = top[at], bottom[at]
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
