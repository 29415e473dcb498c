package view

import (
	"fmt"
	"image"
	"image/color"
	"math/bits"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/words"
)

var (
	paper      = rgb.Of(0xffffff)
	textInk    = rgb.Of(0x4a5263)
	ruleInk    = rgb.Of(0xe3e5ea)
	seamInk    = rgb.Of(0xe4dcc6)
	foodInk    = rgb.Of(0x2f9e44)
	loadInk    = rgb.Of(0x51e05f)
	colourInks = [2]color.RGBA{rgb.Of(0xd41f1f), rgb.Of(0x14161c)}
	trailInks  = [2]color.RGBA{rgb.Of(0xd9912f), rgb.Of(0x5c8fd6)}
	markerInks = [colony.Markers]color.RGBA{rgb.Of(0xe69f00), rgb.Of(0x56b4e9), rgb.Of(0xcc79a7), rgb.Of(0x0072b2), rgb.Of(0x9c6b30), rgb.Of(0x8b5cf6)}
)

func groundInk(t colony.Terrain) color.RGBA {
	switch t {
	case colony.Rocky:
		return rgb.Of(0x77726a)
	case colony.RedHill:
		return rgb.Of(0xf6bdb2)
	case colony.BlackHill:
		return rgb.Of(0xb4bccb)
	}
	return rgb.Of(0xf5efdf)
}

// The lengths, in pixels, that a board's longer side is brought near.
const (
	stillSide = 1200
	filmSide  = 1000
)

const (
	captionHeight = 48
	captionWidth  = 520 // the least
	margin        = 8
)

// Options say what a position's picture has besides the board, the food and the ants.
type Options struct {
	Names   [2]string // of the brains
	Markers Layer
}

// Board returns a picture of a world: its rock, hills and food.
func Board(b *colony.Board) Picture {
	l := newLayout(b, stillSide, false)
	return Picture{l.size, func(s sheet) {
		l.paintGround(s)
		for i, t := range b.Terrain {
			l.paintFood(s, b.Point(i), t.Food())
		}
	}}
}

// Position returns a picture of a game as it stands when the picture is rendered or written.
func Position(g *colony.Game, opts Options) Picture {
	l := newLayout(g.Board, stillSide, true)
	return Picture{l.size, func(s sheet) {
		l.paintGround(s)
		l.paintPlay(s, g, opts)
	}}
}

// Frames returns a function that draws g as it then stands, each time over the same pixels.
func Frames(g *colony.Game, opts Options) func() *image.RGBA {
	l := newLayout(g.Board, filmSide, true)
	r := newRaster(l.size)
	l.paintGround(r)
	r.covered = []oldPixel{}
	return func() *image.RGBA {
		r.wipe()
		l.paintPlay(r, g, opts)
		return r.img
	}
}

// A layout puts each cell's centre on a whole pixel, so that one mask serves them all.
type layout struct {
	*shapes
	board        *colony.Board
	width, pitch int // of a cell, and from row to row
	origin, size image.Point
}

func newLayout(b *colony.Board, side int, captioned bool) layout {
	l := layout{board: b, width: min(max(side/max(b.Width, b.Height)&^1, 2), 48)}
	l.pitch = (l.width*866 + 500) / 1000
	l.shapes = newShapes(float64(l.width), float64(l.pitch))
	extent := image.Pt(b.Width*l.width+l.width/2, b.Height*l.pitch+l.pitch/3)
	l.size, l.origin.Y = extent.Add(image.Pt(2*margin, 2*margin)), margin+2*l.pitch/3
	if captioned {
		l.size, l.origin.Y = image.Pt(max(l.size.X, captionWidth), l.size.Y+captionHeight), l.origin.Y+captionHeight
	}
	l.size = l.size.Add(image.Pt(l.size.X%2, l.size.Y%2)) // as video codecs like
	l.origin.X = (l.size.X - extent.X + l.width) / 2
	return l
}

func (l layout) centre(p colony.Point) image.Point {
	return l.origin.Add(image.Pt(p.X*l.width+p.Y%2*l.width/2, p.Y*l.pitch))
}

func (l layout) paintGround(s sheet) {
	s.box(image.Rectangle{Max: l.size}, paper)
	seams := l.width >= 16
	for i, t := range l.board.Terrain {
		if at := l.centre(l.board.Point(i)); seams && t != colony.Rocky {
			s.stamp(&l.cell, at, seamInk)
			s.stamp(&l.floor, at, groundInk(t))
		} else {
			s.stamp(&l.cell, at, groundInk(t))
		}
	}
}

func (l layout) paintFood(s sheet, p colony.Point, food int) {
	if food > 0 {
		s.stamp(&l.heap[min(bits.Len(uint(food)), heaps)-1], l.centre(p), foodInk)
	}
}

func (l layout) paintPlay(s sheet, g *colony.Game, opts Options) {
	shown := opts.Markers.Shown(colony.Cell{Marks: [2]uint8{255, 255}})
	for i := range g.Cells {
		if cell := &g.Cells[i]; cell.Marks[opts.Markers.Colour]&shown != 0 || cell.Food > 0 {
			p := g.Board.Point(i)
			l.paintMarkers(s, p, *cell, opts.Markers)
			l.paintFood(s, p, int(cell.Food))
		}
	}
	for _, a := range g.Ants {
		if a.Dead {
			continue
		}
		if s.stamp(&l.ant[a.Direction], l.centre(a.At), colourInks[a.Colour]); a.HasFood {
			s.stamp(&l.load[a.Direction], l.centre(a.At), loadInk)
		}
	}
	l.paintCaption(s, g, opts)
}

func (l layout) paintMarkers(s sheet, p colony.Point, cell colony.Cell, layer Layer) {
	if d, ok := layer.Arrow(cell); ok {
		s.stamp(&l.arrow[d], l.centre(p), trailInks[layer.Colour])
		return
	}
	for marker, ink := range markerInks {
		if layer.Shown(cell)>>marker&1 == 1 {
			s.stamp(&l.marker[marker], l.centre(p), ink)
		}
	}
}

func (l layout) paintCaption(s sheet, g *colony.Game, opts Options) {
	const roundWidth, tallyWidth = 175, 150
	right := l.size.X - margin
	for colour, tally := range g.Score() {
		name := fitted(label(colony.Colour(colour), opts.Names), right-margin-roundWidth-tallyWidth)
		line := fmt.Sprintf("%s: %s food, %s", name, words.Number(int64(tally.Food)), words.Count(int64(tally.Alive), "ant"))
		s.text(text{line, image.Pt(margin, 22+22*colour), alignStart, colourInks[colour]})
	}
	s.text(text{"round " + words.Number(int64(g.Round)), image.Pt(right, 22), alignEnd, textInk})
	if opts.Markers.Markers != nil {
		s.text(text{"markers " + opts.Markers.String(), image.Pt(right, 44), alignEnd, textInk})
	}
}

func label(c colony.Colour, names [2]string) string {
	if names[c] == "" {
		return c.String()
	}
	return names[c] + " (" + c.String() + ")"
}
