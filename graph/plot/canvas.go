package plot

import (
	"image"
	"image/color"
	"math"

	"github.com/formic-lab/formic/graph"
)

// A Canvas paints one scene many times, as the colours of its nodes change. It finds
// the shape on top at each sample once, so a frame costs only looking up colours, and
// only where they have changed.
type Canvas struct {
	scene   Scene
	view    View
	fine    int          // samples along a pixel's side
	shapes  []int32      // for each sample, an index into colours
	colours []color.RGBA // the ground's, the nodes', then the strokes'
	picture *image.RGBA

	// A still needs none of these, so they wait for the second painting.
	painted bool
	reach   []image.Rectangle // the pixels that each node touches
	kept    *image.RGBA       // the picture as it was before the caller had it
}

// Render returns a new picture of s.
func Render(s Scene, v View) *image.RGBA { return NewCanvas(s, v).Paint() }

// NewCanvas fixes the shapes of s.
func NewCanvas(s Scene, v View) *Canvas {
	c := &Canvas{scene: s, view: v, fine: 3, colours: make([]color.RGBA, 1+s.Graph.Len())}
	for c.fine > 1 && v.Width*v.Height*c.fine*c.fine > 1<<24 {
		c.fine--
	}
	c.colours[0], c.shapes = s.Ground, make([]int32, v.Width*v.Height*c.fine*c.fine)
	c.picture = image.NewRGBA(image.Rect(0, 0, v.Width, v.Height))
	under, over := s.layers(v)
	c.strokes(under)
	var corners []graph.Point
	for node := 0; node < s.Graph.Len() && s.Fill != nil; node++ {
		if s.Graph.Outlines == nil {
			c.disc(c.sample(s.Graph.Positions[node]), v.thickness(discWidth)*float64(c.fine)/2, int32(1+node))
			continue
		}
		corners = corners[:0]
		for _, p := range s.Graph.Outlines[node] {
			corners = append(corners, c.sample(p))
		}
		c.polygon(corners, int32(1+node))
	}
	c.strokes(over)
	return c
}

// Paint asks the scene for its nodes' colours. The picture is valid until the next call.
func (c *Canvas) Paint() *image.RGBA {
	var stale []image.Rectangle
	area := 0
	for node := 0; node < c.scene.Graph.Len() && c.scene.Fill != nil; node++ {
		colour := c.scene.Fill(node)
		if c.kept != nil && colour != c.colours[1+node] {
			box := c.reach[node]
			stale, area = append(stale, box), area+box.Dx()*box.Dy()
		}
		c.colours[1+node] = colour
	}
	if !c.painted {
		c.painted = true
		c.blend(c.picture, c.picture.Rect)
		return c.picture
	} else if c.kept == nil || area > c.view.Width*c.view.Height/2 {
		stale = []image.Rectangle{c.picture.Rect}
	}
	if c.kept == nil {
		c.kept = image.NewRGBA(c.picture.Rect)
		c.findReach()
	}
	c.blend(c.kept, stale...)
	copy(c.picture.Pix, c.kept.Pix)
	return c.picture
}

func (c *Canvas) findReach() {
	c.reach = make([]image.Rectangle, c.scene.Graph.Len())
	across := c.view.Width * c.fine
	for y := range c.view.Height * c.fine {
		row := c.shapes[y*across:][:across]
		for x := 0; x < across; {
			from := x
			for x < across && row[x] == row[from] {
				x++
			}
			if node := int(row[from]) - 1; node >= 0 && node < len(c.reach) {
				c.reach[node] = c.reach[node].Union(image.Rect(from/c.fine, y/c.fine, (x-1)/c.fine+1, y/c.fine+1))
			}
		}
	}
}

// blend gives each pixel in the boxes the mean colour of its samples.
func (c *Canvas) blend(to *image.RGBA, boxes ...image.Rectangle) {
	// The three channels are summed at once, in the fields of one word.
	wide := make([]uint64, len(c.colours))
	for i, k := range c.colours {
		wide[i] = uint64(k.R) | uint64(k.G)<<16 | uint64(k.B)<<32
	}
	w, share := c.view.Width, uint64(1<<16/(c.fine*c.fine)+1)
	room := make([]uint64, w)
	for _, box := range boxes {
		sums := room[:box.Dx()]
		for y := box.Min.Y; y < box.Max.Y; y++ {
			clear(sums)
			for line := y * c.fine; line < (y+1)*c.fine; line++ {
				row := c.shapes[(line*w+box.Min.X)*c.fine:][:len(sums)*c.fine]
				for i := range c.fine {
					for x := range sums {
						sums[x] += wide[row[x*c.fine+i]]
					}
				}
			}
			for x, sum := range sums {
				p := to.Pix[4*(y*w+box.Min.X+x):][:4]
				p[0], p[1], p[2], p[3] = uint8(sum&0xffff*share>>16), uint8(sum>>16&0xffff*share>>16), uint8(sum>>32*share>>16), 255
			}
		}
	}
}

func (c *Canvas) sample(p graph.Point) graph.Point {
	p = c.view.Pixel(p)
	return graph.Point{X: p.X * float64(c.fine), Y: p.Y * float64(c.fine)}
}

func (c *Canvas) strokes(strokes []Stroke) {
	for _, s := range strokes {
		shape, r := int32(len(c.colours)), c.view.thickness(s.Width)*float64(c.fine)/2
		c.colours = append(c.colours, s.Colour)
		for _, segment := range s.Segments {
			a, b := c.sample(segment[0]), c.sample(segment[1])
			if c.disc(a, r, shape); a != b {
				k := r / math.Hypot(b.X-a.X, b.Y-a.Y)
				x, y := (a.Y-b.Y)*k, (b.X-a.X)*k
				c.disc(b, r, shape)
				c.polygon([]graph.Point{{X: a.X + x, Y: a.Y + y}, {X: b.X + x, Y: b.Y + y}, {X: b.X - x, Y: b.Y - y}, {X: a.X - x, Y: a.Y - y}}, shape)
			}
		}
	}
}

// after returns the first sample whose centre is past a place, along a side of so many pixels.
func (c *Canvas) after(place float64, pixels int) int {
	return int(min(max(math.Ceil(place-0.5), 0), float64(pixels*c.fine)))
}

func (c *Canvas) span(y int, left, right float64, shape int32) {
	row := c.shapes[y*c.view.Width*c.fine:]
	for x, end := c.after(left, c.view.Width), c.after(right, c.view.Width); x < end; x++ {
		row[x] = shape
	}
}

func (c *Canvas) disc(at graph.Point, r float64, shape int32) {
	for y, end := c.after(at.Y-r, c.view.Height), c.after(at.Y+r, c.view.Height); y < end; y++ {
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
	for y, end := c.after(top, c.view.Height), c.after(bottom, c.view.Height); y < end; y++ {
		level, left, right := float64(y)+0.5, math.Inf(1), math.Inf(-1)
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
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
