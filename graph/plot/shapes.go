package plot

import (
	"math"

	"github.com/formic-lab/formic/graph"
)

// findShapes draws the scene's shapes over the stale samples, from the bottom up.
func (c *Canvas) findShapes() {
	g := c.scene.Graph
	c.colours = c.colours[:1+g.Len()]
	c.strokes(c.under)
	var corners []graph.Point
	for node := 0; node < g.Len() && c.scene.Fill != nil; node++ {
		switch {
		case c.painted && !c.stale.touch(c.nodeTiles(node)):
		case g.Outlines == nil:
			c.disc(c.sample(g.Positions[node]), c.view.thickness(discWidth)*float64(c.fine)/2, int32(1+node))
		default:
			corners = corners[:0]
			for _, p := range g.Outlines[node] {
				corners = append(corners, c.sample(p))
			}
			c.polygon(corners, int32(1+node))
		}
	}
	c.strokes(c.over)
}

func (c *Canvas) sample(p graph.Point) graph.Point {
	p = c.view.Pixel(p)
	return graph.Point{X: p.X * float64(c.fine), Y: p.Y * float64(c.fine)}
}

func (c *Canvas) strokes(strokes []Stroke) {
	for _, s := range strokes {
		shape, r := int32(len(c.colours)), c.view.thickness(s.Width)*float64(c.fine)/2
		c.colours = append(c.colours, widen(s.Colour))
		for _, segment := range s.Segments {
			if c.painted && !c.stale.touch(c.tiles(segment[:], s.Width)) {
				continue
			}
			a, b := c.sample(segment[0]), c.sample(segment[1])
			if c.disc(a, r, shape); a != b {
				k := r / math.Hypot(b.X-a.X, b.Y-a.Y)
				x, y := (a.Y-b.Y)*k, (b.X-a.X)*k
				c.disc(b, r, shape)
				c.polygon([]graph.Point{
					{X: a.X + x, Y: a.Y + y}, {X: b.X + x, Y: b.Y + y}, {X: b.X - x, Y: b.Y - y}, {X: a.X - x, Y: a.Y - y},
				}, shape)
			}
		}
	}
}

// after returns the first of so many samples whose centre is past a place.
func after(place float64, samples int) int {
	if place >= float64(samples) {
		return samples
	}
	if place > 0.5 {
		return int(math.Ceil(place - 0.5))
	}
	return 0
}

func (c *Canvas) span(y int, left, right float64, shape int32) {
	across := c.view.Width * c.fine
	row, first, end := c.shapes[y*across:], after(left, across), after(right, across)
	switch {
	case first >= end:
	case !c.painted:
		fill(row[first:end], shape)
	default:
		for from, to := range c.stale.within(y, first, end, tileSide*c.fine) {
			fill(row[from:to], shape)
		}
	}
}

func fill(samples []int32, shape int32) {
	for ; len(samples) >= 4; samples = samples[4:] {
		samples[0], samples[1], samples[2], samples[3] = shape, shape, shape, shape
	}
	for i := range samples {
		samples[i] = shape
	}
}

func (c *Canvas) disc(at graph.Point, r float64, shape int32) {
	lines := c.view.Height * c.fine
	for y, end := after(at.Y-r, lines), after(at.Y+r, lines); y < end; y++ {
		dy := float64(y) + 0.5 - at.Y
		half := math.Sqrt(max(r*r-dy*dy, 0))
		c.span(y, at.X-half, at.X+half, shape)
	}
}

// polygon fills a convex shape. Those that share a side leave no gap.
func (c *Canvas) polygon(corners []graph.Point, shape int32) {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, p := range corners {
		top, bottom = min(top, p.Y), max(bottom, p.Y)
	}
	lines := c.view.Height * c.fine
	for y, end := after(top, lines), after(bottom, lines); y < end; y++ {
		level, left, right := float64(y)+0.5, math.Inf(1), math.Inf(-1)
		last := corners[len(corners)-1]
		for _, b := range corners {
			a := last
			last = b
			if a.Y > b.Y {
				a, b = b, a
			}
			if a.Y <= level && level < b.Y {
				x := a.X + (level-a.Y)*(b.X-a.X)/(b.Y-a.Y)
				left, right = min(left, x), max(right, x)
			}
		}
		c.span(y, left, right, shape)
	}
}
