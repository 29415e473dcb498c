package picture

import (
	"image"
	"math"
	"slices"
)

// A polygon lists its corners in order.
type polygon []vec

func rectangle(low, high vec) polygon {
	return polygon{low, {high.x, low.y}, high, {low.x, high.y}}
}

// line returns a stroke between two different places.
func line(a, b vec, width float64) polygon {
	side := b.sub(a).unit().across().mul(width / 2)
	return polygon{a.add(side), b.add(side), b.sub(side), a.sub(side)}
}

// ring returns what lies between two outlines that run the same way.
func ring(outer, inner polygon) polygon {
	both := slices.Concat(outer, outer[:1], inner, inner[:1])
	slices.Reverse(both[len(outer)+1:])
	return both
}

// placed returns p scaled about (0, 0) and then moved.
func (p polygon) placed(at vec, scale float64) polygon {
	moved := make(polygon, len(p))
	for i, v := range p {
		moved[i] = at.add(v.mul(scale))
	}
	return moved
}

// bounds returns a rectangle of the pixels, from (0, 0) to size, that holds all that p touches.
func (p polygon) bounds(size vec) image.Rectangle {
	low, high := size, vec{}
	for _, v := range p {
		low, high = vec{min(low.x, v.x), min(low.y, v.y)}, vec{max(high.x, v.x), max(high.y, v.y)}
	}
	return image.Rectangle{
		Min: image.Pt(int(max(low.x, 0)), int(max(low.y, 0))),
		Max: image.Pt(int(math.Ceil(min(high.x, size.x))), int(math.Ceil(min(high.y, size.y)))),
	}
}

// clipped returns the part of p from (0, 0) to size.
func (p polygon) clipped(size vec) polygon {
	return p.where(func(v vec) float64 { return v.x }).
		where(func(v vec) float64 { return v.y }).
		where(func(v vec) float64 { return size.x - v.x }).
		where(func(v vec) float64 { return size.y - v.y })
}

// where returns the part of p in which a linear function is not negative.
func (p polygon) where(height func(vec) float64) polygon {
	var kept polygon
	for i, a := range p {
		b := p[(i+1)%len(p)]
		if height(a) >= 0 {
			kept = append(kept, a)
		}
		if (height(a) < 0) != (height(b) < 0) {
			// The far end may be too far off to measure from.
			if math.Abs(height(a)) > math.Abs(height(b)) {
				a, b = b, a
			}
			kept = append(kept, a.add(b.sub(a).mul(height(a)/(height(a)-height(b)))))
		}
	}
	return kept
}

// spans visits, from the top down, the runs of pixels whose centres are in p
// and in clip. Polygons that share an edge share no pixel and leave no gap.
func (p polygon) spans(clip image.Rectangle, visit func(y, from, to int)) {
	firstAfter := func(v float64, low, high int) int {
		return int(clamp(math.Ceil(v-0.5), float64(low), float64(high)))
	}
	top, bottom := clip.Max.Y, clip.Min.Y
	for _, v := range p {
		y := firstAfter(v.y, clip.Min.Y, clip.Max.Y)
		top, bottom = min(top, y), max(bottom, y)
	}
	crossings := make([]int, 0, 8)
	for y := top; y < bottom; y++ {
		crossings = crossings[:0]
		level, a := float64(y)+0.5, p[len(p)-1]
		for _, b := range p {
			if (a.y <= level) != (b.y <= level) {
				x := a.x + (level-a.y)*(b.x-a.x)/(b.y-a.y)
				crossings = append(crossings, firstAfter(x, clip.Min.X, clip.Max.X))
			}
			a = b
		}
		slices.Sort(crossings)
		for i := 0; i < len(crossings); i += 2 {
			if crossings[i] < crossings[i+1] {
				visit(y, crossings[i], crossings[i+1])
			}
		}
	}
}

// A mask has a bit for each of a pixel's 4×4 samples.
type mask = uint16

// cover visits the pixels of clip that have samples in p. Clip starts at (0, 0).
func (p polygon) cover(clip image.Rectangle, visit func(x, y int, inside mask)) {
	low, high := clip.Max.X, 0
	for _, v := range p {
		x := int(clamp(v.x, 0, float64(clip.Max.X)))
		low, high = min(low, x), max(high, x+1)
	}
	if low >= high {
		return // clipping may leave no corners
	}
	masks := make([]mask, high-low)
	row, left, right := 0, high, low
	flush := func() {
		for x := left; x < right; x++ {
			if masks[x-low] != 0 {
				visit(x, row, masks[x-low])
				masks[x-low] = 0
			}
		}
		left, right = high, low
	}
	p.placed(vec{}, 4).spans(image.Rectangle{Max: clip.Max.Mul(4)}, func(y, from, to int) {
		if y/4 != row {
			flush()
			row = y / 4
		}
		first, end := max(from/4, low), min((to+3)/4, high)
		left, right = min(left, first), max(right, end)
		for x := first; x < end; x++ {
			columns := mask(1)<<min(to-4*x, 4) - mask(1)<<max(from-4*x, 0)
			masks[x-low] |= columns << (y % 4 * 4)
		}
	})
	flush()
}
