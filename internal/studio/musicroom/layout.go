package musicroom

import (
	"image"
	"math"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/music"
)

// A ruler lays steps along a box.
type ruler struct {
	box         image.Rectangle
	from, steps int
}

func (r ruler) x(step float64) int {
	return r.box.Min.X + int((step-float64(r.from))*float64(r.box.Dx())/float64(r.steps))
}

func (r ruler) stepAt(x int) int {
	return r.from + min(max((x-r.box.Min.X)*r.steps/max(r.box.Dx(), 1), 0), r.steps-1)
}

// A layout has the board of cells beside a page of the piano roll, and the whole piece under both.
type layout struct {
	ratio       float64
	cell        int
	board       image.Rectangle
	roll, whole ruler
	roomy       bool // there is space to name the pitches and voices
}

// px returns a length on the page in pixels of the picture.
func (l layout) px(length float64) int { return max(int(math.Round(length*l.ratio)), 1) }

func newLayout(v stage.View, step int, p *music.Piece) layout {
	steps := p.Steps
	l := layout{ratio: v.Ratio, roomy: float64(v.Width) >= 600*v.Ratio}
	margin, gutter, strip := l.px(10), l.px(10), l.px(36)
	if l.roomy {
		margin, gutter, strip = l.px(18), l.px(52), l.px(60)
	}
	// The page's caption and full-screen button lie over the top.
	inside := image.Rectangle{Min: image.Pt(margin, l.px(54)), Max: image.Pt(v.Width-margin, v.Height-margin)}
	across := inside.Dx() * 5 / 8
	if l.roomy {
		across = inside.Dx() * 12 / 25
	}
	l.cell = max(min(across/music.Width, (inside.Dy()-strip-margin)/music.Height), 1)
	side := l.cell * music.Width
	strip = min(max(inside.Dy()-side-margin, strip), 2*strip)
	top := inside.Min.Y + max(inside.Dy()-side-margin-strip, 0)/2
	l.board = image.Rect(0, 0, side, side).Add(image.Pt(margin, top))
	l.roll.box = image.Rectangle{Min: image.Pt(l.board.Max.X+gutter, top), Max: image.Pt(inside.Max.X, l.board.Max.Y)}
	l.whole = ruler{box: image.Rect(margin, 0, inside.Max.X, strip).Add(image.Pt(0, l.board.Max.Y+margin)), steps: steps}
	for l.roll.steps = p.Metre.BarSteps(); l.roll.steps < steps && 2*l.roll.steps*l.px(4) <= l.roll.box.Dx(); {
		l.roll.steps *= 2
	}
	l.roll.from = step - step%l.roll.steps
	return l
}

// cellAt returns the cell at a pixel, or one just off the board.
func (l layout) cellAt(p image.Point) image.Point {
	along := func(pixels, cells int) int { return min(max(pixels+l.cell, 0)/l.cell-1, cells) }
	return image.Pt(along(p.X-l.board.Min.X, music.Width), along(p.Y-l.board.Min.Y, music.Height))
}

func (l layout) square(x, y int) image.Rectangle {
	return image.Rect(0, 0, l.cell, l.cell).Add(l.board.Min).Add(image.Pt(x, y).Mul(l.cell))
}
