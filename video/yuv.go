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

// yuv420Len returns the bytes that [toYUV420] fills for a frame of that size.
func yuv420Len(size image.Point) int { return even(size.X) * even(size.Y) * 3 / 2 }

// toYUV420 fills dst with the planes of yuv420p, in BT.709 with television's range. A hue is the mean of
// its 2x2 pixels, and so is sited at their centre. An odd side has its last pixel twice. Alpha is ignored.
func toYUV420(dst []byte, frame *image.RGBA) {
	width, height := even(frame.Rect.Dx()), even(frame.Rect.Dy())
	luma, u, v := dst, dst[width*height:], dst[width*height*5/4:]
	for y := 0; y < height; y += 2 {
		top, bottom := rowOf(frame, y), rowOf(frame, min(y+1, frame.Rect.Dy()-1))
		hues := y * width / 4
		yuvRows(luma[y*width:], luma[(y+1)*width:], u[hues:], v[hues:], top, bottom)
	}
}

// yuvRowsPortable converts two rows of pixels.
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
