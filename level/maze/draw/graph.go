package draw

import (
	"image/color"
	"math"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/level/maze"
)

type segment = [2]graph.Point

// A Look is the colours of a maze on a graph.
type Look struct {
	Ground, Wall, Way, Start, Exit color.RGBA
	Floor                          func(v int) color.RGBA // asked at each painting
}

// Scene returns a finished maze on a graph, and a way through it unless that is nil, in other colours than those for paper.
func Scene(m *maze.Maze, way []int, l Look) plot.Scene {
	s := scene(m, way, palette{blank: l.Ground, wall: l.Wall, untouched: l.Wall, trail: l.Way, start: l.Start, exit: l.Exit})
	plain := s.Fill
	s.Fill = func(v int) color.RGBA {
		if m.Has(v) && m.Floor(v) {
			return l.Floor(v)
		}
		return plain(v)
	}
	return s
}

// scene draws walls where passages can cross the sides of cells, and otherwise the
// passages themselves.
func scene(m *maze.Maze, way []int, colours palette) plot.Scene {
	stroke := func(k ink, width float64, segments ...segment) plot.Stroke {
		return plot.Stroke{Segments: segments, Width: width, Colour: colours[k]}
	}
	g, walled := m.Graph(), hasWalls(m.Graph())
	inks := make([]ink, g.Len())
	for v := range inks {
		switch {
		case !m.Has(v):
		case g.Outlines == nil && floorInk(m, v) == blank:
			inks[v] = wall // a disc must show against the paper
		case !walled && !m.Floor(v):
			inks[v] = untouched
		default:
			inks[v] = floorInk(m, v)
		}
	}
	for _, v := range m.Busy {
		inks[v] = busy
	}
	s := plot.Scene{Graph: g, Ground: colours[blank], Fill: func(v int) color.RGBA { return colours[inks[v]] }}

	var lines, arrows, steps []segment
	for a, b := range g.Edges() {
		if _, touch := plot.Side(g, a, b); !m.Linked(a, b) || touch && walled {
			continue
		} else if p, q := g.Positions[a], g.Positions[b]; walled {
			arrows = append(append(arrows, arrow(p, q)...), arrow(q, p)...)
		} else {
			lines = append(lines, segment{p, q})
		}
	}
	if walled {
		lines = walls(m)
	}
	for i := 1; i < len(way); i++ {
		p, q := g.Positions[way[i-1]], g.Positions[way[i]]
		if side, touch := plot.Side(g, way[i-1], way[i]); !walled {
			steps = append(steps, segment{p, q})
		} else if touch {
			door := graph.Point{X: (side[0].X + side[1].X) / 2, Y: (side[0].Y + side[1].Y) / 2}
			steps = append(steps, segment{p, door}, segment{door, q})
		} else {
			steps = append(steps, segment{p, p}, segment{q, q})
		}
	}
	s.Strokes = []plot.Stroke{stroke(wall, 0.1, lines...), stroke(trail, 0.2, steps...), stroke(wall, 0.05, arrows...)}
	if finished(m) {
		a, b := segment{g.Positions[m.Start], g.Positions[m.Start]}, segment{g.Positions[m.Exit], g.Positions[m.Exit]}
		size := 0.5
		if g.Outlines == nil {
			size = 0.9
		}
		s.Strokes = append(s.Strokes, stroke(start, size, a), stroke(exit, size, b), stroke(blank, size/2, b))
	}
	return s
}

// hasWalls reports whether g has cells, and no neighbours that meet only at a corner.
func hasWalls(g *graph.Graph) bool {
	if g.Outlines == nil {
		return false
	}
	corners := 0
	for a, b := range g.Edges() {
		if _, touch := plot.Side(g, a, b); !touch && slices.ContainsFunc(g.Outlines[a], func(p graph.Point) bool { return slices.Contains(g.Outlines[b], p) }) {
			corners++
		}
	}
	return corners*10 < g.Len() // a few may lie along a seam
}

// walls returns the closed sides of the cells in use, but for any doors.
func walls(m *maze.Maze) (sides []segment) {
	g, doors := m.Graph(), hasDoors(m)
	for v, outline := range g.Outlines {
		if !m.Has(v) {
			continue
		}
		door, widest := -1, 0.0
		for i, p := range outline {
			q := outline[(i+1)%len(outline)]
			beyond := slices.IndexFunc(g.Neighbours(v), func(u int32) bool {
				return m.Has(int(u)) && slices.Contains(g.Outlines[u], p) && slices.Contains(g.Outlines[u], q)
			})
			if beyond >= 0 {
				if u := int(g.Neighbours(v)[beyond]); u < v || m.Linked(v, u) {
					continue
				}
			} else if width := math.Hypot(p.X-q.X, p.Y-q.Y); width > widest && (v == m.Start || v == m.Exit) {
				door, widest = len(sides), width
			}
			sides = append(sides, segment{p, q})
		}
		if doors && door >= 0 && m.OnRim(v) {
			sides = slices.Delete(sides, door, door+1)
		}
	}
	return sides
}

// arrow returns a small arrowhead near one place that points at another.
func arrow(from, to graph.Point) []segment {
	far := math.Hypot(to.X-from.X, to.Y-from.Y)
	x, y := (to.X-from.X)/far, (to.Y-from.Y)/far
	at := func(ahead, aside float64) graph.Point {
		return graph.Point{X: from.X + ahead*x - aside*y, Y: from.Y + ahead*y + aside*x}
	}
	return []segment{{at(0.13, 0.17), at(0.32, 0)}, {at(0.13, -0.17), at(0.32, 0)}}
}
