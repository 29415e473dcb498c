package picture

import (
	"cmp"
	"fmt"
	"math"

	"github.com/formic-lab/formic/grid"
)

// The limits of a picture from [Frame].
const (
	MaxScale  = 1024    // pixels a cell
	MaxLength = 16384   // pixels a side
	MaxPixels = 1 << 27 // pixels in all

	largestSquare = 11585 // the side of the largest square within MaxPixels
)

// Framing says how large [Frame] makes a picture.
type Framing struct {
	// Scale is pixels a cell. 0 picks the whole number, up to 64, that brings
	// the longer side closest under Target.
	Scale int
	// Target is in pixels; 0 means 1024.
	Target int
	// MaxSide is the length in pixels to which a larger picture is scaled down
	// when Scale is 0; 0 means 4096.
	MaxSide int
	// Tight, if set, crops a hex or cube picture to the cells of this view that
	// are painted, and to Markers. Those fill only part of their box's outline.
	// If those of a flat one are sparse and must be scaled down, it is to Target: more pixels would make them dust.
	Tight   grid.View
	Markers []Marker
}

// Frame returns a camera whose picture is just large enough for box. On the
// square lattice that is exactly the box's size times the scale; the others get
// a narrow margin. An empty box stands for the cell at the origin.
func Frame(l grid.Lattice, box grid.Box, opts Framing) (Camera, error) {
	if opts.Scale < 0 || opts.Target < 0 || opts.MaxSide < 0 {
		return Camera{}, fmt.Errorf("a picture's scale and size cannot be %d: use a positive number, or 0 to have it chosen",
			min(opts.Scale, opts.Target, opts.MaxSide))
	}
	e := measure(l, box, opts.Tight, opts.Markers)
	scale, shrink := opts.Scale, int64(1)
	if scale == 0 {
		maxSide := min(cmp.Or(opts.MaxSide, 4096), largestSquare)
		target := min(cmp.Or(opts.Target, 1024), maxSide)
		scale, _ = e.zoomWithin(target, target)
		_, shrink = e.zoomWithin(maxSide, maxSide)
		if shrink > 1 && maxSide > target && opts.Tight != nil && e.sparse(opts.Tight) {
			_, shrink = e.zoomWithin(target, target)
		}
	} else if err := e.checkScale(scale); err != nil {
		return Camera{}, err
	}
	size := e.pixels(scale, shrink)
	return e.camera(int(size.x), int(size.y), scale, shrink), nil
}

// Fit returns the closest view, up to 64 pixels a cell, that shows all of box
// in the middle of a picture of the given size.
func Fit(l grid.Lattice, box grid.Box, width, height int) Camera {
	return measure(l, box, nil, nil).fit(width, height)
}

// FitScene is [Fit] for the painted cells and the markers of s, cropped as by
// [Framing.Tight]. It ignores the edges.
func FitScene(s Scene, width, height int) Camera {
	return measureScene(s.withDefaults()).fit(width, height)
}

func measureScene(s Scene) extent {
	box := s.Cells.Bounds()
	for _, m := range s.Markers {
		box = box.Union(grid.BoxAt(m.At))
	}
	return measure(s.Lattice, box, s.Cells, s.Markers)
}

func (e extent) fit(width, height int) Camera {
	width, height = max(width, 1), max(height, 1)
	scale, shrink := e.zoomWithin(width, height)
	return e.camera(width, height, scale, shrink)
}

func (e extent) checkScale(scale int) error {
	allowed := func(scale int) bool {
		size := e.pixels(scale, 1)
		return scale <= MaxScale && max(size.x, size.y) <= MaxLength && size.x*size.y <= MaxPixels
	}
	if allowed(scale) {
		return nil
	}
	size := e.pixels(scale, 1)
	problem := fmt.Sprintf("scale %d makes a picture of %.0fx%.0f pixels, which is too large", scale, size.x, size.y)
	if scale > MaxScale {
		problem = fmt.Sprintf("scale %d is too large", scale)
	}
	for smaller := min(scale, MaxScale); smaller > 0; smaller-- {
		if allowed(smaller) {
			return fmt.Errorf("%s: use a scale of at most %d, or leave it out", problem, smaller)
		}
	}
	return fmt.Errorf("%s: leave the scale out to have it scaled down", problem)
}

// zoomWithin returns the closest zoom at which e fits the given size.
func (e extent) zoomWithin(width, height int) (scale int, shrink int64) {
	cells := e.high.sub(e.low)
	if room := min(float64(width)/cells.x, float64(height)/cells.y); room >= 1 {
		return int(min(room, closestScale)), 1
	}
	if e.lattice == grid.Square {
		size := e.box.Size()
		return 1, min(max(ceilDiv(size.X, int64(width)), ceilDiv(size.Y, int64(height))), farthestShrink)
	}
	return 1, int64(min(math.Ceil(max(cells.x/float64(width), cells.y/float64(height))), farthestShrink))
}

// pixels returns the size of e at a zoom, rounded up.
func (e extent) pixels(scale int, shrink int64) vec {
	if e.lattice == grid.Square {
		size := e.box.Size()
		return vec{float64(ceilDiv(size.X, shrink)), float64(ceilDiv(size.Y, shrink))}.mul(float64(scale))
	}
	// The slack absorbs rounding errors in a size that fits exactly.
	length := func(cells float64) float64 { return max(1, math.Ceil(cells*float64(scale)/float64(shrink)-1e-6)) }
	return vec{length(e.high.x - e.low.x), length(e.high.y - e.low.y)}
}

// camera centres e in a picture.
func (e extent) camera(width, height, scale int, shrink int64) Camera {
	c := Camera{Width: width, Height: height, lattice: e.lattice, anchor: e.anchor, scale: scale, shrink: shrink}
	c.depth = float64(longestSide(e.box)) * c.cellPixels()
	if e.lattice == grid.Square {
		c.offset = e.pixels(scale, shrink).mul(-0.5)
	} else {
		c.offset = e.low.add(e.high).mul(-0.5 * c.cellPixels())
	}
	return c.reanchored()
}
