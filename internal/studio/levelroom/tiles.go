package levelroom

import (
	"image"
	"image/color"
	"math"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/export"
)

// A tiling says where tiles go in the picture.
type tiling struct {
	origin image.Point // of tile 0,0
	scale  int
}

// tileScale returns the whole pixels a tile at each zoom. They differ from one zoom to the next until a limit.
func tileScale(m *level.Map, v stage.View) func(zoom int) float64 {
	fit := max(1, min(v.Width/m.Width, v.Height/m.Height))
	return func(zoom int) float64 {
		scale := int(math.Round(float64(fit) * kit.Magnification(zoom)))
		return float64(kit.Clamp(scale, kit.Clamp(fit+zoom, 1, 128), max(fit, 128)))
	}
}

func overTiles(l *kit.Lens, m *level.Map, v stage.View) tiling {
	scale := tileScale(m, v)(l.Zoom)
	corner := func(pixels, tiles int, moved float64) int {
		half := float64(tiles) / 2
		return int(math.Floor(float64(pixels)/2 - (half+kit.Clamp(moved, -half, half))*scale))
	}
	return tiling{image.Pt(corner(v.Width, m.Width, l.X), corner(v.Height, m.Height, l.Y)), int(scale)}
}

// actOnTiles keeps some of the map in sight.
func actOnTiles(l *kit.Lens, a stage.Action, m *level.Map, v stage.View) {
	l.Act(a, v, tileScale(m, v))
	across, down := float64(m.Width)/2, float64(m.Height)/2
	l.MoveTo(kit.Clamp(l.X, -across, across), kit.Clamp(l.Y, -down, down))
}

func (t tiling) centre(p image.Point) graph.Point {
	p = t.origin.Add(p.Mul(t.scale))
	return graph.Point{X: float64(p.X) + float64(t.scale)/2, Y: float64(p.Y) + float64(t.scale)/2}
}

func (t tiling) tileAt(pixel image.Point) image.Point {
	pixel = pixel.Sub(t.origin)
	return pixel.Sub(pixel.Mod(image.Rect(0, 0, t.scale, t.scale))).Div(t.scale)
}

// under returns the tiles that some pixels show.
func (t tiling) under(pixels image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: t.tileAt(pixels.Min), Max: t.tileAt(pixels.Max).Add(image.Pt(1, 1))}
}

func wallsOf(m *level.Map) func(image.Point) bool {
	return func(p image.Point) bool { return m.Wall(p.X, p.Y) }
}

// A tileInk returns the colour of a tile. It is told how many of the nine tiles about it are floor.
type tileInk func(p image.Point, wall bool, floors int) color.RGBA

// paintTiles fills the picture with tiles whose outer corners are rounded.
func (c *canvas) paintTiles(t tiling, wall func(image.Point) bool, paint tileInk) {
	box := t.under(c.Rect).Inset(-2)
	width := box.Dx()
	open, inks := make([]uint8, width*box.Dy()), make([]color.RGBA, width*box.Dy())
	each := func(r image.Rectangle, visit func(p image.Point, i int)) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				visit(image.Pt(x, y), (y-box.Min.Y)*width+x-box.Min.X)
			}
		}
	}
	each(box, func(p image.Point, i int) {
		if !wall(p) {
			open[i] = 1
		}
	})
	each(box.Inset(1), func(p image.Point, i int) {
		row := func(i int) uint8 { return open[i-1] + open[i] + open[i+1] }
		inks[i] = paint(p, open[i] == 0, int(row(i-width)+row(i)+row(i+width)))
	})
	radius := t.scale / 2
	corner := make([]int, radius*radius)
	for i := range corner {
		corner[i] = cover(math.Hypot(float64(radius-i%radius)-0.5, float64(radius-i/radius)-0.5) - float64(radius))
	}
	each(box.Inset(2), func(p image.Point, i int) {
		at := t.origin.Add(p.Mul(t.scale))
		rgb.Fill(c.RGBA, image.Rectangle{Min: at, Max: at.Add(image.Pt(t.scale, t.scale))}, inks[i])
		for _, d := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			// Rock that meets only at a corner stays joined, since nobody can pass there.
			beside, over := i+d.X, i+d.Y*width
			if open[beside] == open[i] || open[over] == open[i] || open[i] == 0 && open[over+d.X] == 0 {
				continue
			}
			tip := at.Add(image.Pt(max(d.X, 0), max(d.Y, 0)).Mul(t.scale - 1))
			ink := kit.Mix(inks[beside], inks[over], 128)
			for k, part := range corner {
				c.tint(tip.X-d.X*(k%radius), tip.Y-d.Y*(k/radius), ink, part)
			}
		}
	})
}

// rough shades a cave's tile: rock is lit by the floor near it, floor is darkened by
// rock, and both are a little uneven.
func (s *scheme) rough(p image.Point, floor color.RGBA, wall bool, floors int) color.RGBA {
	hash := uint32(p.X)*0x9e3779b1 + uint32(p.Y)*0x85ebca6b
	grain := int((hash ^ hash>>15) * 0x2c1b3c6d >> 29)
	if wall {
		return kit.Mix(s.rock, s.rim, min(floors, 1)*70+min(floors, 5)*28+5*grain)
	}
	return kit.Mix(floor, s.rock, (9-floors)*7+grain)
}

func (c *canvas) paintWay(t tiling, way []image.Point, width float64) {
	for i := 1; i < len(way); i++ {
		c.stroke(t.centre(way[i-1]), t.centre(way[i]), max(width*float64(t.scale)/2, 0.6*c.View.Ratio), c.way)
	}
}

func (c *canvas) paintThings(t tiling, m *level.Map) {
	for i, things := range m.Things {
		for _, p := range things.Places {
			c.badge(t.centre(image.Pt(p[0], p[1])), max(0.32*float64(t.scale), 2*c.View.Ratio), export.ThingColour(i))
		}
	}
}

// paintEnds draws the start as a dot and the exit as a ring, as on paper.
func (c *canvas) paintEnds(t tiling, m *level.Map) {
	if m.HasEnds() {
		radius, exit := max(0.45*float64(t.scale), 5*c.View.Ratio), t.centre(m.Exit)
		c.badge(t.centre(m.Start), radius, c.start)
		c.badge(exit, radius, c.exit)
		c.stroke(exit, exit, radius/2, c.ground)
	}
}

// flood returns the fewest moves from one of n places to each, or -1, and the most of those.
func flood(n, from int, beside func(v int, visit func(u int))) (moves []int32, most int) {
	moves = make([]int32, n)
	for v := range moves {
		moves[v] = -1
	}
	moves[from] = 0
	queue := []int{from}
	visit := func(u int) {
		if moves[u] < 0 {
			most = int(moves[queue[0]]) + 1
			moves[u], queue = int32(most), append(queue, u)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		beside(queue[0], visit)
	}
	return moves, most
}

// floodTiles is [flood] from a map's start, over its tiles in reading order.
func floodTiles(m *level.Map) (moves []int32, most int) {
	return flood(m.Width*m.Height, m.Start.Y*m.Width+m.Start.X, func(v int, visit func(int)) {
		for _, d := range cave.Compass {
			if x, y := v%m.Width+d.X, v/m.Width+d.Y; !m.Wall(x, y) {
				visit(y*m.Width + x)
			}
		}
	})
}

const tileFormats = "png svg tmx tmj ldtk json csv txt"

// fileName keeps a level's answer from replacing the level.
func fileName(name string, solved bool) string {
	if solved {
		return name + "-solved"
	}
	return name
}
