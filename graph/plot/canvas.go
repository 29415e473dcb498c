package plot

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/formic-lab/formic/graph"
)

// A Canvas paints one scene many times, as the colours of its nodes change. It keeps the shape on top at each
// sample, so a frame costs only looking up colours where they have changed, and finding shapes where strokes have.
type Canvas struct {
	scene       Scene
	under, over []Stroke
	view        View
	fine        int     // samples along a pixel's side
	shapes      []int32 // for each sample, an index into colours
	colours     []wide  // the ground's, the nodes', then the strokes'
	picture     *image.RGBA
	stale       staleTiles
	painted     bool // until then everything is stale, whatever is marked
}

// A wide is a colour with 16 bits a channel, so that all three are summed at once.
type wide uint64

func widen(k color.RGBA) wide { return wide(k.R) | wide(k.G)<<16 | wide(k.B)<<32 }

// Render returns a new picture of s.
func Render(s Scene, v View) *image.RGBA { return NewCanvas(s, v).Paint() }

// NewCanvas fixes the shapes of s.
func NewCanvas(s Scene, v View) *Canvas {
	c := &Canvas{scene: s, view: v, fine: 3, colours: make([]wide, 1+s.Graph.Len()), stale: newStaleTiles(v)}
	for c.fine > 1 && v.Width*v.Height*c.fine*c.fine > 1<<24 {
		c.fine--
	}
	c.colours[0], c.shapes = widen(s.Ground), make([]int32, v.Width*v.Height*c.fine*c.fine)
	c.picture = image.NewRGBA(image.Rect(0, 0, v.Width, v.Height))
	c.under, c.over = s.layers(v)
	c.findShapes()
	return c
}

// Change puts a scene in place of the one that was painted, from which it may differ only in its nodes' colours
// and in its Strokes. It reads the last scene's strokes, so they must not have been altered.
func (c *Canvas) Change(s Scene) {
	last := c.over
	c.scene = s
	c.under, c.over = s.layers(c.view)
	for i := range max(len(last), len(c.over)) {
		var before, now Stroke
		if i < len(last) {
			before = last[i]
		}
		if i < len(c.over) {
			now = c.over[i]
		}
		c.markChanges(before, now)
	}
	for y := range c.view.Height * c.fine {
		c.span(y, 0, math.Inf(1), 0)
	}
	c.findShapes()
}

// markChanges marks the segments that two strokes do not share. It looks only a short way for each one's
// twin, as to miss one costs only time.
func (c *Canvas) markChanges(before, now Stroke) {
	mark := func(width float64, segments ...[2]graph.Point) {
		for _, segment := range segments {
			c.stale.add(c.tiles(segment[:], width))
		}
	}
	look, rest := 64, before.Segments
	if before.Width != now.Width || before.Colour != now.Colour {
		look = 0
	}
	for _, segment := range now.Segments {
		if at := slices.Index(rest[:min(look, len(rest))], segment); at >= 0 {
			mark(before.Width, rest[:at]...)
			rest = rest[at+1:]
		} else {
			mark(now.Width, segment)
		}
	}
	mark(before.Width, rest...)
}

// tiles returns those that a line of some width through the points may touch.
func (c *Canvas) tiles(points []graph.Point, width float64) image.Rectangle {
	box, reach := image.Rectangle{}, int(c.view.thickness(width)/2)+1
	for _, p := range points {
		p = c.view.Pixel(p)
		x, y := after(p.X, c.view.Width), after(p.Y, c.view.Height)
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	box = box.Inset(-reach).Intersect(c.picture.Rect)
	return image.Rectangle{box.Min.Div(tileSide), box.Max.Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)}
}

func (c *Canvas) nodeTiles(node int) image.Rectangle {
	if g := c.scene.Graph; g.Outlines == nil {
		return c.tiles(g.Positions[node:node+1], discWidth)
	}
	return c.tiles(c.scene.Graph.Outlines[node], 0)
}

// Paint asks the scene for its nodes' colours. The picture must not be changed, and is valid until the next call.
func (c *Canvas) Paint() *image.RGBA {
	for node := 0; node < c.scene.Graph.Len() && c.scene.Fill != nil; node++ {
		colour := widen(c.scene.Fill(node))
		if c.painted && colour != c.colours[1+node] {
			c.stale.add(c.nodeTiles(node))
		}
		c.colours[1+node] = colour
	}
	sums := make([]wide, c.view.Width)
	for y := range c.view.Height {
		if !c.painted {
			c.blend(0, y, sums)
			continue
		}
		for from, to := range c.stale.within(y, 0, c.view.Width, tileSide) {
			c.blend(from, y, sums[from:to])
		}
	}
	c.painted = true
	clear(c.stale.marks)
	return c.picture
}

// blend gives each pixel from a place rightwards, one for each of the sums, the mean colour of its samples.
func (c *Canvas) blend(left, y int, sums []wide) {
	colours, fine := c.colours, c.fine
	clear(sums)
	for line := y * fine; line < (y+1)*fine; line++ {
		row := c.shapes[(line*c.view.Width+left)*fine:][:len(sums)*fine]
		if fine == 3 { // all but the largest pictures
			for x := range sums {
				three := row[3*x : 3*x+3]
				sums[x] += colours[three[0]] + colours[three[1]] + colours[three[2]]
			}
			continue
		}
		for i := range fine {
			for x := range sums {
				sums[x] += colours[row[x*fine+i]]
			}
		}
	}
	pixels, share := c.picture.Pix[c.picture.PixOffset(left, y):], wide(1<<16/(fine*fine)+1)
	for x, sum := range sums {
		r, g, b := sum&0xffff*share>>16, sum>>16&0xffff*share>>16, sum>>32*share>>16
		binary.LittleEndian.PutUint32(pixels[4*x:4*x+4], uint32(r|g<<8|b<<16|255<<24))
	}
}
