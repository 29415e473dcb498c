package view

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/bits"

	"github.com/formic-lab/formic/colony"
)

const (
	rowPitch = 0.8660254037844386 // in cell widths
	// From these widths in pixels, cells have seams and ants have legs.
	seamWidth, legWidth = 14, 17
	// Smaller cells than fineWidth are placed to a part of a pixel, so that rows stay straight.
	fineWidth, pixelParts = 32, 4
)

// A Spot is a place on the board, in cell widths from the centre of the first cell.
type Spot struct{ X, Y float64 }

// SpotOf returns the centre of a cell.
func SpotOf(p colony.Point) Spot {
	return Spot{float64(p.X) + float64(p.Y&1)/2, float64(p.Y) * rowPitch}
}

// Extent returns the spot that is as far right and down as the centre of any cell.
func Extent(b *colony.Board) Spot {
	return Spot{float64(b.Width) - 0.5, float64(b.Height-1) * rowPitch}
}

// Gliding returns where an ant would be if it spent the rest after a move in making it.
func Gliding(a colony.Ant) Spot {
	to, from := SpotOf(a.At), SpotOf(a.At.Next(a.Direction.Turned(3)))
	left := float64(a.Resting) / (colony.Rest + 1)
	return Spot{to.X + left*(from.X-to.X), to.Y + left*(from.Y-to.Y)}
}

// A Shot is a part of the board as it fills a screen.
type Shot struct {
	Size   image.Point
	Middle Spot
	Width  float64 // of a cell, in pixels
	Dark   bool
}

// Spot returns what is at a pixel.
func (s Shot) Spot(p image.Point) Spot {
	return Spot{s.Middle.X + (float64(p.X)-float64(s.Size.X)/2)/s.Width, s.Middle.Y + (float64(p.Y)-float64(s.Size.Y)/2)/s.Width}
}

// A Scene is what a [Lens] shows besides the board, the food and the ants.
type Scene struct {
	Markers Layer
	Ringed  int  // an ant, or [colony.NoAnt]
	Glide   bool // ants are where [Gliding] says
}

// A Lens draws games from any distance. It remembers its work, so it is quickest while the shot is the same.
type Lens struct {
	shot        Shot
	board       *colony.Board
	ground, img *image.RGBA
	shapes      *closeShapes
	masks       map[placing]*image.Alpha
	ink         image.Uniform
}

// A placing is a shape, moved by parts of a pixel.
type placing struct {
	shape *shape
	by    image.Point
}

// Draw returns a picture of g, which the next call draws over.
func (l *Lens) Draw(g *colony.Game, shot Shot, scene Scene) *image.RGBA {
	inks := &dayInks
	if shot.Dark {
		inks = &nightInks
	}
	if l.img == nil || shot.Size != l.shot.Size {
		l.ground, l.img = image.NewRGBA(image.Rectangle{Max: shot.Size}), image.NewRGBA(image.Rectangle{Max: shot.Size})
	}
	if shot.Width != l.shot.Width {
		l.shapes, l.masks = newCloseShapes(shot.Width), map[placing]*image.Alpha{}
	}
	if shot != l.shot || g.Board != l.board {
		l.shot, l.board = shot, g.Board
		l.paintGround(inks)
	}
	copy(l.img.Pix, l.ground.Pix)
	l.eachCell(func(p colony.Point) { l.paintCell(SpotOf(p), *g.Cell(p), scene.Markers, inks) })
	for id, a := range g.Ants {
		at := SpotOf(a.At)
		if scene.Glide && !a.Dead {
			at = Gliding(a)
		}
		if id == scene.Ringed {
			l.stamp(l.img, &l.shapes.ring, at, inks.ring)
		}
		if a.Dead {
			continue
		}
		if l.stamp(l.img, &l.shapes.ant[a.Direction], at, inks.ants[a.Colour]); a.HasFood {
			l.stamp(l.img, &l.shapes.load[a.Direction], at, inks.load)
		}
	}
	return l.img
}

// eachCell visits the cells that may be in the shot.
func (l *Lens) eachCell(visit func(colony.Point)) {
	first, last := l.shot.Spot(image.Point{}), l.shot.Spot(l.shot.Size)
	for y := max(int(first.Y/rowPitch)-1, 0); y < min(int(last.Y/rowPitch)+2, l.board.Height); y++ {
		for x := max(int(first.X)-1, 0); x < min(int(last.X)+2, l.board.Width); x++ {
			visit(colony.Point{X: x, Y: y})
		}
	}
}

func (l *Lens) paintGround(inks *screenInks) {
	draw.Draw(l.ground, l.ground.Rect, image.NewUniform(inks.beyond), image.Point{}, draw.Src)
	// Most of the floor is one box, which is much quicker than its cells.
	inside := image.Rectangle{l.pixel(Spot{}, 1), l.pixel(Extent(l.board), 1)}
	draw.Draw(l.ground, inside, image.NewUniform(inks.floor), image.Point{}, draw.Src)
	l.eachCell(func(p colony.Point) {
		if ink := inks.ground(l.board.At(p)); ink != inks.floor || min(p.X, p.Y) == 0 || p.X == l.board.Width-1 || p.Y == l.board.Height-1 {
			l.stamp(l.ground, &l.shapes.cell, SpotOf(p), ink)
		}
	})
	if l.shot.Width >= seamWidth {
		l.eachCell(func(p colony.Point) { l.stamp(l.ground, &l.shapes.seam, SpotOf(p), inks.seam) })
	}
}

func (l *Lens) paintCell(at Spot, cell colony.Cell, layer Layer, inks *screenInks) {
	if shown := layer.Shown(cell); shown != 0 {
		if d, ok := layer.Arrow(cell); ok {
			l.stamp(l.img, &l.shapes.arrow[d], at, inks.trails[layer.Colour])
			shown = 0
		}
		for marker, ink := range markerInks {
			if shown>>marker&1 == 1 {
				l.stamp(l.img, &l.shapes.marker[marker], at, ink)
			}
		}
	}
	if cell.Food > 0 {
		l.stamp(l.img, &l.shapes.heap[min(bits.Len(uint(cell.Food)), heaps)-1], at, inks.food)
	}
}

// pixel returns where a spot is, in so many parts of a pixel.
func (l *Lens) pixel(at Spot, parts float64) image.Point {
	s := l.shot
	x, y := (at.X-s.Middle.X)*s.Width+float64(s.Size.X)/2, (at.Y-s.Middle.Y)*s.Width+float64(s.Size.Y)/2
	return image.Pt(int(math.Round(x*parts)), int(math.Round(y*parts)))
}

func (l *Lens) stamp(on *image.RGBA, s *shape, at Spot, ink color.RGBA) {
	place, key := l.pixel(at, 1), placing{shape: s}
	if l.shot.Width < fineWidth {
		key.by = l.pixel(at, pixelParts).Sub(place.Mul(pixelParts))
	}
	mask := l.masks[key]
	if mask == nil {
		mask = s.moved(func(v vec) vec {
			return vec{v.x + float64(key.by.X)/pixelParts, v.y + float64(key.by.Y)/pixelParts}
		}).mask()
		l.masks[key] = mask
	}
	l.ink.C = ink
	draw.DrawMask(on, mask.Rect.Add(place), &l.ink, image.Point{}, mask, mask.Rect.Min, draw.Over)
}
