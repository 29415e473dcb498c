package mesh

import "math"

// A Point is a place or a direction in the plane.
type Point struct{ X, Y float64 }

// Plus returns a + b.
func (a Point) Plus(b Point) Point { return Point{a.X + b.X, a.Y + b.Y} }

// Minus returns a - b.
func (a Point) Minus(b Point) Point { return Point{a.X - b.X, a.Y - b.Y} }

// Times returns a scaled by k.
func (a Point) Times(k float64) Point { return Point{a.X * k, a.Y * k} }

// Dot returns the scalar product.
func (a Point) Dot(b Point) float64 { return a.X*b.X + a.Y*b.Y }

// Towards returns the place a share of the way from a to b.
func (a Point) Towards(b Point, share float64) Point { return a.Plus(b.Minus(a).Times(share)) }

// Distance returns how far a is from b.
func (a Point) Distance(b Point) float64 {
	d := a.Minus(b)
	return math.Sqrt(d.Dot(d))
}

// DistanceToLine returns how far a is from the line between two ends.
func (a Point) DistanceToLine(from, to Point) float64 {
	along := to.Minus(from)
	share := a.Minus(from).Dot(along) / max(along.Dot(along), math.SmallestNonzeroFloat64)
	return a.Distance(from.Towards(to, min(max(share, 0), 1)))
}

// Turn returns twice the area of a triangle. It is positive if the corners turn as x does to y.
func Turn(a, b, c Point) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// Area returns what loops enclose, with the sign of their [Turn].
func Area(loops ...[]Point) (area float64) {
	for _, loop := range loops {
		for i, p := range loop {
			area += Turn(loop[0], p, loop[(i+1)%len(loop)]) / 2
		}
	}
	return area
}

// Bounds returns the least and the greatest coordinates of loops.
func Bounds(loops [][]Point) (low, high Point) {
	low = Point{math.Inf(1), math.Inf(1)}
	high = low.Times(-1)
	for _, loop := range loops {
		for _, p := range loop {
			low = Point{min(low.X, p.X), min(low.Y, p.Y)}
			high = Point{max(high.X, p.X), max(high.Y, p.Y)}
		}
	}
	return low, high
}
