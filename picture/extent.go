package picture

import (
	"bytes"
	"math"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// An extent is the rectangle that some cells take up at one pixel a cell.
type extent struct {
	lattice   grid.Lattice
	box       grid.Box
	anchor    grid.Point
	low, high vec // from the anchor's least corner
}

// measure returns the extent of box or, given cells, of its painted part and
// its markers.
func measure(l grid.Lattice, box grid.Box, cells grid.View, markers []Marker) extent {
	if box = box.Intersect(world); box.Empty() {
		box = grid.BoxAt(grid.Point{})
	}
	size := box.Size()
	if l != grid.Hex && l != grid.Cube {
		return extent{lattice: grid.Square, box: box, anchor: box.Min, high: projectPoint(grid.Square, size)}
	}
	e := extent{
		lattice: l,
		box:     box,
		anchor:  box.Min.Add(grid.Point{X: size.X / 2, Y: size.Y / 2, Z: size.Z / 2}),
		low:     vec{math.Inf(1), math.Inf(1)},
		high:    vec{math.Inf(-1), math.Inf(-1)},
	}
	if cells != nil {
		e.includePainted(cells)
		for _, m := range markers {
			e.include(grid.BoxAt(m.At).Intersect(box))
		}
	}
	if e.low.x > e.high.x {
		e.include(box)
	}
	span := e.high.sub(e.low)
	margin := 0.5 + 0.025*max(span.x, span.y)
	e.low, e.high = e.low.sub(vec{margin, margin}), e.high.add(vec{margin, margin})
	return e
}

func (e *extent) include(b grid.Box) {
	if b.Empty() {
		return
	}
	for which := range 8 {
		v := projectPoint(e.lattice, corner(b, which).Sub(e.anchor))
		e.low = vec{min(e.low.x, v.x), min(e.low.y, v.y)}
		e.high = vec{max(e.high.x, v.x), max(e.high.y, v.y)}
	}
}

// includePainted works from a coarse sample, in which only the two ends of
// each row can matter.
func (e *extent) includePainted(cells grid.View) {
	blocks := int64(256)
	if e.lattice == grid.Cube {
		blocks = 96
	}
	r := cells.Sample(e.box, min(ceilDiv(longestSide(e.box), blocks), farthestShrink))
	for z := range r.D {
		for y := range r.H {
			row := r.Colour[r.Index(0, y, z):][:r.W]
			first := slices.IndexFunc(row, func(colour uint8) bool { return colour != 0 })
			if first < 0 {
				continue
			}
			last := r.W - 1
			for row[last] == 0 {
				last--
			}
			e.include(grid.Box{
				Min: grid.Point{X: int64(first), Y: int64(y), Z: int64(z)}.Mul(r.Shrink),
				Max: grid.Point{X: int64(last + 1), Y: int64(y + 1), Z: int64(z + 1)}.Mul(r.Shrink),
			}.Add(e.box.Min).Intersect(e.box))
		}
	}
}

// sparse reports whether a flat pattern leaves nearly all of its box empty.
func (e extent) sparse(cells grid.View) bool {
	const blocks, share = 64, 8
	if e.lattice == grid.Cube {
		return false
	}
	r := cells.Sample(e.box, min(ceilDiv(longestSide(e.box), blocks), farthestShrink))
	return share*(len(r.Colour)-bytes.Count(r.Colour, []byte{0})) < len(r.Colour)
}
