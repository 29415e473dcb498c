package picture

import (
	"encoding/binary"
	"image"
)

// drawSquares draws the backdrop, and the painted cells over it. The backdrop's edges lie between blocks, so
// only the first row of pixels in each row of blocks is drawn, and the others are copied from it.
func drawSquares(cv canvas, c Camera, backdrop []shape, sh sheet) {
	origin := image.Pt(int(c.origin().x), int(c.origin().y))
	firstOf := func(y int) int { return max(0, y-((y-origin.Y)%c.scale+c.scale)%c.scale) }
	firsts := canvas{cv.RGBA, make(spans, c.Height)}
	rows := cv.stale.rows(cv.Rect)
	for y := rows.Min.Y; y < rows.Max.Y; y++ {
		first := &firsts.stale[firstOf(y)]
		*first = first.union(cv.within(y, 0, c.Width))
	}
	for y, part := range firsts.stale {
		if cv.stale != nil && !part.empty() {
			cv.stale[y] = part // for the guides
		}
	}
	firsts.paint(backdrop)
	left := origin.X + sh.blocks.Min.X*c.scale
	inks := make([]pixel, sh.blocks.Dx())
	for y := sh.blocks.Min.Y; y < sh.blocks.Max.Y; y++ {
		top := max(origin.Y+y*c.scale, 0)
		switch part := firsts.within(top, left, left+len(inks)*c.scale); {
		case part.empty():
		case c.scale == 1:
			sh.overlay(cv.row(top)[4*part.from:4*part.to], y, part.from-left)
		default:
			sh.row(inks, y)
			enlarge(cv.row(top)[4*part.from:4*part.to], inks, c.scale, part.from-left)
		}
	}
	for y := rows.Min.Y; y < rows.Max.Y; y++ {
		if first, part := firstOf(y), cv.within(y, 0, c.Width); first != y && !part.empty() {
			copy(cv.row(y)[4*part.from:4*part.to], cv.row(first)[4*part.from:])
		}
	}
}

// enlarge lays inks over pix, each so many pixels wide, less the first few pixels.
func enlarge(pix []byte, inks []pixel, scale, skipped int) {
	for i, ink := range inks {
		if ink == 0 {
			continue
		}
		from := i*scale - skipped
		for x := max(from, 0); x < min(from+scale, len(pix)/4); x++ {
			binary.LittleEndian.PutUint32(pix[4*x:], ink)
		}
	}
}
