package picture

import (
	"image/color"
	"io"
	"math"

	"github.com/formic-lab/formic/internal/rgb"
)

var (
	titleColour = rgb.Of(0x1a1f2b)
	labelColour = rgb.Of(0x4a5263)
	majorColour = rgb.Of(0xd3d7df)
	minorColour = rgb.Of(0xf0f2f5)
	lineColour  = rgb.Of(0x1f5fbf)
	markColour  = rgb.Of(0xd41f1f)
)

// A chart is a [Curve] laid out, as parts that pixels and vectors both draw.
type chart struct {
	shapes []shape
	line   stroke
	texts  []text

	em        float64 // the size of ordinary text, from which all others follow
	x, y      axis
	low, high vec // the corners of the plot
}

func (ch *chart) draw(cv canvas) {
	cv.paint(ch.shapes)
	ch.line.draw(cv)
	for _, t := range ch.texts {
		t.draw(cv)
	}
}

func (ch *chart) write(out io.Writer) {
	writeShapes(out, ch.shapes)
	ch.line.write(out)
	for _, t := range ch.texts {
		t.write(out)
	}
}

func plottable(v float64) bool { return v > 0 && v <= math.MaxFloat64 }

// powersOf returns the logarithms of the points that have them, and axes that
// hold those and the mark.
func powersOf(c Curve) (powers []vec, x, y axis) {
	low, high := vec{math.Inf(1), math.Inf(1)}, vec{math.Inf(-1), math.Inf(-1)}
	for _, p := range c.Points {
		if plottable(p[0]) && plottable(p[1]) {
			v := vec{math.Log10(p[0]), math.Log10(p[1])}
			powers = append(powers, v)
			low, high = vec{min(low.x, v.x), min(low.y, v.y)}, vec{max(high.x, v.x), max(high.y, v.y)}
		}
	}
	if plottable(c.Mark) {
		low.x, high.x = min(low.x, math.Log10(c.Mark)), max(high.x, math.Log10(c.Mark))
	}
	return powers, newAxis(low.x, high.x), newAxis(low.y, high.y)
}

func newChart(c Curve, size vec) *chart {
	em := math.Round(max(10, 4+min(size.x/56, size.y/44)))
	ch := &chart{em: em, shapes: []shape{{rectangle(vec{}, size), white, true}}}
	var places []vec
	places, ch.x, ch.y = powersOf(c)

	// The Y label lies above its axis, where it can be read without turning.
	room, top, bottom := size.x-2*em, 0.5*em, size.y-2.2*em
	if c.Title != "" {
		top += 2 * em
		ch.texts = append(ch.texts, text{c.Title, vec{em, top - 0.3*em}, 1.35 * em, alignStart, titleColour}.fitted(0.9*room))
	}
	if c.YLabel != "" {
		top += 1.6 * em
		ch.texts = append(ch.texts, text{c.YLabel, vec{em, top - 0.2*em}, em, alignStart, titleColour}.fitted(0.9*room))
	}
	if c.XLabel != "" {
		bottom -= 1.6 * em
	}
	ch.low.y = math.Round(top + 0.7*em)
	ch.high.y = max(math.Round(bottom), ch.low.y+1)
	rows := ch.y.ticks(ch.high.y-ch.low.y, 1.8*em)
	ch.low.x = math.Round(1.5*em + ch.widest(rows))
	ch.high.x = max(math.Round(size.x-1.7*em), ch.low.x+1)
	width := ch.high.x - ch.low.x
	ch.addGrid(ch.x.ticks(width, ch.widest(ch.x.ticks(width, 0))+0.9*em), rows)
	ch.texts = append(ch.texts, text{c.XLabel, vec{ch.low.x + width/2, ch.high.y + 2.9*em}, em, alignMiddle, titleColour}.fitted(width))

	for i, v := range places {
		places[i] = ch.place(v)
	}
	ch.line = stroke{thinned(places), em / 6, lineColour}
	if plottable(c.Mark) {
		ch.addMark(math.Log10(c.Mark), c.MarkLabel)
	}
	if len(places) > 0 {
		ch.shapes = append(ch.shapes, shape{circle(places[len(places)-1], em/4), lineColour, false})
	}
	return ch
}

// place returns where a pair of powers of ten falls.
func (ch *chart) place(powers vec) vec {
	size := ch.high.sub(ch.low)
	return vec{ch.low.x + size.x*ch.x.share(powers.x), ch.high.y - size.y*ch.y.share(powers.y)}
}

func (ch *chart) widest(ticks []tick) (width float64) {
	for _, t := range ticks {
		width = max(width, text{words: t.label, size: ch.em}.width())
	}
	return width
}

// addRule adds a level or upright line, on whole pixels so that it is sharp.
func (ch *chart) addRule(from, to vec, width float64, colour color.RGBA) {
	snap := func(v vec) vec { return vec{math.Round(v.x - width/2), math.Round(v.y - width/2)} }
	ch.shapes = append(ch.shapes, shape{rectangle(snap(from), snap(to).add(vec{width, width})), colour, true})
}

func (ch *chart) addGrid(columns, rows []tick) {
	for pass, colour := range []color.RGBA{minorColour, majorColour} {
		major := pass == 1
		for _, t := range columns {
			if x := ch.place(vec{x: t.power}).x; major == (t.label != "") {
				ch.addRule(vec{x, ch.low.y}, vec{x, ch.high.y}, 1, colour)
				ch.texts = append(ch.texts, text{t.label, vec{x, ch.high.y + 1.35*ch.em}, ch.em, alignMiddle, labelColour})
			}
		}
		for _, t := range rows {
			if y := ch.place(vec{y: t.power}).y; major == (t.label != "") {
				ch.addRule(vec{ch.low.x, y}, vec{ch.high.x, y}, 1, colour)
				ch.texts = append(ch.texts, text{t.label, vec{ch.low.x - ch.em/2, y + 0.35*ch.em}, ch.em, alignEnd, labelColour})
			}
		}
	}
	origin := vec{ch.low.x, ch.high.y}
	ch.addRule(ch.low, origin, 1, labelColour)
	ch.addRule(origin, ch.high, 1, labelColour)
}

// addMark adds a dashed line, and labels it in the corner beside it that has
// room and is clearest of the curve.
func (ch *chart) addMark(power float64, words string) {
	x, em := ch.place(vec{x: power}).x, ch.em
	for y := ch.low.y; y < ch.high.y; y += em {
		ch.addRule(vec{x, y}, vec{x, min(y+em/2, ch.high.y)}, math.Round(em/10), markColour)
	}
	if words == "" {
		return
	}
	before, after := x-ch.low.x-em, ch.high.x-x-em
	label := text{words: words, size: em, colour: markColour}.fitted(0.9 * max(before, after))
	best, fewest := label, math.MaxInt
	var plate polygon
	for _, y := range []float64{ch.low.y + 1.3*em, ch.high.y - 0.7*em} {
		for _, side := range []struct {
			align   alignment
			x, room float64
		}{{alignEnd, x - em/2, before}, {alignStart, x + em/2, after}} {
			label.at, label.align = vec{side.x, y}, side.align
			low, high := vec{label.left() - em/4, y - em}, vec{label.left() + label.width() + em/4, y + em/3}
			crossings := 0
			ch.line.pieces(func(a, _ vec) {
				if low.x <= a.x && a.x <= high.x && low.y <= a.y && a.y <= high.y {
					crossings++
				}
			})
			if label.width() <= 0.9*side.room && crossings < fewest {
				best, fewest, plate = label, crossings, rectangle(low, high)
			}
		}
	}
	if plate != nil {
		ch.shapes, ch.texts = append(ch.shapes, shape{plate, white, true}), append(ch.texts, best)
	}
}
