package part

import (
	"math"

	"github.com/formic-lab/formic/shape/mesh"
)

// A Point is in millimetres from the top left corner of the domain, with y down.
type Point = mesh.Point

// A Zone is a box, which may be a line or a point, and all within Radius of it: so a disc is a
// point with a radius. If Painted is set, it is instead the cells there that are 1, with smooth edges.
type Zone struct {
	Low, High Point
	Radius    float64
	Painted   *Field
}

// distance is negative inside the zone. For a painted one it is true only near the edge.
func (z Zone) distance(p Point) float64 {
	if z.Painted != nil {
		value := z.Painted.at(p)
		if value == 0 {
			return math.Inf(1)
		}
		return (0.48 - value) * z.Painted.Cell // under a half, so that cells which meet at a corner are joined
	}
	x, y := max(z.Low.X-p.X, p.X-z.High.X), max(z.Low.Y-p.Y, p.Y-z.High.Y)
	if x > 0 && y > 0 {
		return math.Sqrt(x*x+y*y) - z.Radius
	}
	return max(x, y) - z.Radius
}

// bounds returns the box round the zone, with a margin.
func (z Zone) bounds(margin float64) (low, high Point) {
	if f := z.Painted; f != nil {
		return Point{}, Point{X: float64(f.Width), Y: float64(f.Height)}.Times(f.Cell)
	}
	reach := Point{X: 1, Y: 1}.Times(z.Radius + margin)
	return z.Low.Minus(reach), z.High.Plus(reach)
}

func (z Zone) isBox() bool   { return z.Painted == nil && z.Radius == 0 }
func (z Zone) isPoint() bool { return z.isBox() && z.Low == z.High }
func (z Zone) isFlat() bool  { return z.isBox() && (z.Low.X == z.High.X || z.Low.Y == z.High.Y) }

// holds reports whether all of another zone is in this one, give or take some slack.
func (z Zone) holds(other Zone, slack float64) bool {
	for _, x := range [2]float64{other.Low.X, other.High.X} {
		for _, y := range [2]float64{other.Low.Y, other.High.Y} {
			if z.distance(Point{X: x, Y: y})+other.Radius > slack {
				return false
			}
		}
	}
	return other.Painted == nil
}

// endsNear reports whether p is within reach of a box: a line, or an area with corners.
func (z Zone) endsNear(p Point, reach float64) bool {
	return z.isBox() && math.Abs(z.distance(p)) <= reach
}

// thickened returns a box that is at least so wide each way, and any other zone as it is.
func (z Zone) thickened(width float64) Zone {
	if z.isBox() {
		lack := Point{X: max(0, width-z.High.X+z.Low.X), Y: max(0, width-z.High.Y+z.Low.Y)}.Times(0.5)
		z.Low, z.High = z.Low.Minus(lack), z.High.Plus(lack)
	}
	return z
}

// each visits the points of a lattice, which are cell apart from a first one, within a margin of the zone.
func (z Zone) each(first Point, cell float64, columns, rows int, margin float64, visit func(x, y int)) {
	low, high := z.bounds(margin)
	low, high = low.Minus(first).Times(1/cell), high.Minus(first).Times(1/cell)
	for y := int(max(low.Y, 0)); y <= int(min(high.Y+1, float64(rows-1))); y++ {
		for x := int(max(low.X, 0)); x <= int(min(high.X+1, float64(columns-1))); x++ {
			if z.distance(first.Plus(Point{X: float64(x), Y: float64(y)}.Times(cell))) <= margin {
				visit(x, y)
			}
		}
	}
}

// eachCell visits the cells whose centres are within a margin of the zone.
func (z Zone) eachCell(f *Field, margin float64, visit func(i int)) {
	z.each(f.centre(0), f.Cell, f.Width, f.Height, margin, func(x, y int) { visit(y*f.Width + x) })
}

// rim returns points round the zone, at most so far apart, and in order unless it is painted.
func (z Zone) rim(spacing float64) (points []Point) {
	if f := z.Painted; f != nil {
		for i, value := range f.Values {
			for _, j := range f.beside(make([]int, 0, 4), i) {
				if value > f.Values[j] {
					points = append(points, f.centre(i).Towards(f.centre(j), 0.5))
				}
			}
		}
		return points
	}
	if z.Radius > 0 {
		count := min(max(math.Ceil(2*math.Pi*z.Radius/spacing), 16), 1000)
		for k := range int(count) {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / count)
			points = append(points, z.Low.Plus(Point{X: cos, Y: sin}.Times(z.Radius)))
		}
		return points
	}
	corners := []Point{z.Low, {X: z.High.X, Y: z.Low.Y}, z.High, {X: z.Low.X, Y: z.High.Y}}
	return divided(corners, spacing)
}

// divided returns a loop with points added, so that no two are further apart than spacing.
func divided(loop []Point, spacing float64) (points []Point) {
	for i, from := range loop {
		to := loop[(i+1)%len(loop)]
		count := max(1, math.Ceil(from.Distance(to)/spacing))
		for k := range int(count) {
			points = append(points, from.Towards(to, float64(k)/count))
		}
	}
	return points
}

func anyWithin(zones []Zone, p Point, margin float64) bool {
	for _, z := range zones {
		if z.distance(p) <= margin {
			return true
		}
	}
	return false
}
