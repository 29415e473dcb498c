package musicroom

import (
	"image"
	"image/color"
	"slices"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/typeface"
	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/roll"
)

// A screen keeps the picture of a step, since only the playhead moves within one.
type screen struct {
	layout layout
	pen    pen // on the step's picture
	img    *image.RGBA
	view   stage.View
	piece  *music.Piece
	step   int
}

func (r *room) Draw(v stage.View) *image.RGBA {
	if r.compose() != nil {
		return nil
	}
	s := &r.screen
	if s.view != v {
		box := image.Rect(0, 0, v.Width, v.Height)
		*s = screen{view: v, img: image.NewRGBA(box), pen: pen{light, image.NewRGBA(box), typeface.New(11 * v.Ratio)}}
		if v.Dark {
			s.pen.theme = dark
		}
	}
	if s.piece != r.piece || s.step != r.step() {
		s.piece, s.step = r.piece, r.step()
		s.layout = newLayout(v, r.step(), r.piece)
		s.pen.fill(s.img.Rect, s.pen.ground)
		d := newDrawing(s.pen, s.layout, r.piece, s.step)
		d.cells(r.shown.Frame(), r.Source)
		d.comingCells(r.coming())
		d.lanes()
		d.notes()
		d.overview()
		d.editMarks(r.edits())
		d.legend()
	}
	copy(s.img.Pix, s.pen.img.Pix)
	for _, ruler := range []ruler{s.layout.roll, s.layout.whole} {
		x := ruler.x(r.place)
		rgb.Fill(s.img, image.Rect(x, ruler.box.Min.Y, x+s.layout.px(2), ruler.box.Max.Y), s.pen.accent)
	}
	return s.img
}

// drumNames are the lanes at the foot of the roll, from the top.
var drumNames = []string{"hats", "snare", "kick"}

// A drawing is the picture of one step. Its roll has a lane for each pitch of the scale.
type drawing struct {
	pen
	layout
	piece   *music.Piece
	step    int
	pitches []int // from the top
}

func newDrawing(p pen, l layout, piece *music.Piece, step int) drawing {
	d := drawing{pen: p, layout: l, piece: piece, step: step}
	for pitch := piece.Voices[music.Melody].High; pitch >= piece.Voices[music.Bass].Low; pitch-- {
		if piece.Scale.Contains(pitch) {
			d.pitches = append(d.pitches, pitch)
		}
	}
	return d
}

func (d drawing) row(n music.Note) int {
	switch {
	case n.Voice != int(music.Drums):
		return slices.Index(d.pitches, n.Pitch)
	case n.Pitch == music.Kick:
		return len(d.pitches) + 3
	case n.Pitch == music.Snare:
		return len(d.pitches) + 2
	}
	return len(d.pitches) + 1
}

// band returns a row of a box, in which an empty one parts the pitches from the drums.
func (d drawing) band(box image.Rectangle, row int) image.Rectangle {
	rows := len(d.pitches) + 1 + len(drumNames)
	top := box.Min.Y + row*box.Dy()/rows
	box.Min.Y, box.Max.Y = top, max(box.Min.Y+(row+1)*box.Dy()/rows, top+1)
	return box
}

// parted leaves a gap after a rectangle that is large enough for one.
func (d drawing) parted(r image.Rectangle) image.Rectangle {
	gap := d.px(1)
	if r.Dx() > 2*gap {
		r.Max.X -= gap
	}
	if r.Dy() > 2*gap {
		r.Max.Y -= gap
	}
	return r
}

func (d drawing) cells(f music.Frame, source music.Source) {
	walked := source == music.Ant || source == music.Ants
	for y := range music.Height {
		for x := range music.Width {
			cell, heard, shade := f.Cells[y][x], f.Heard[y][x], d.lane
			switch {
			case source == music.Elementary && x == music.Width-1:
				continue // the ring is one cell short
			case cell != 0 && heard && !walked:
				shade = d.accent
			case cell != 0:
				shade = roll.VoiceColour(int(cell))
			case heard && !walked:
				shade = rgb.Blend(d.lane, d.accent, 0.2)
			}
			square := d.parted(d.square(x, y))
			d.round(square, d.cell/5, shade)
			if heard && walked {
				d.round(square, d.cell, d.accent)
			}
		}
	}
}

// comingCells shows what has been drawn, and is a moment from being heard.
func (d drawing) comingCells(edits []music.Edit) {
	for _, e := range edits {
		for _, c := range e.Cells {
			square := d.parted(d.square(c.X, c.Y))
			d.round(square, d.cell/5, d.ink)
			if e.Kind == music.Erase {
				d.fill(square.Inset(d.px(1.5)), d.lane)
			}
		}
	}
}

// sheet returns the part of the roll that is under the numbers of its bars.
func (d drawing) sheet() image.Rectangle {
	box := d.roll.box
	box.Min.Y += d.px(16)
	return box
}

func (d drawing) lanes() {
	lane := func(row int, name string, shade color.RGBA) {
		band := d.band(d.sheet(), row)
		d.fill(d.parted(band), shade)
		if d.roomy && name != "" && (row < len(d.pitches) || band.Dy() >= d.px(9)) {
			d.write(band.Min.X-d.px(6)-d.width(name), (band.Min.Y+band.Max.Y)/2, name)
		}
	}
	for row, pitch := range d.pitches {
		if scale := d.piece.Scale; pitch%12 == scale.Key {
			lane(row, scale.KeyNameAt(pitch), rgb.Blend(d.lane, d.line, 0.45))
		} else {
			lane(row, "", d.lane)
		}
	}
	for i, name := range drumNames {
		lane(len(d.pitches)+1+i, name, d.lane)
	}
	metre := d.piece.Metre
	for step := d.roll.from; step < d.roll.from+d.roll.steps; step += metre.BeatSteps() {
		x, box := d.roll.x(float64(step)), d.roll.box
		line := image.Rect(x-d.px(1), box.Min.Y, x, box.Max.Y)
		if step%metre.BarSteps() != 0 || step/metre.BarSteps() >= d.piece.Bars() {
			d.fill(line, d.ground)
		} else {
			d.fill(line, d.line)
			d.write(x+d.px(6), box.Min.Y+d.px(6), d.piece.BarName(step))
		}
	}
}

func (d drawing) place(n music.Note, on ruler, box image.Rectangle) image.Rectangle {
	r := d.band(box, d.row(n))
	r.Min.X = on.x(float64(n.Start))
	r.Max.X = max(on.x(float64(n.End())), r.Min.X+1)
	return r
}

// notes are stronger the louder they are, and ringed while they sound.
func (d drawing) notes() {
	for _, n := range d.piece.Notes {
		if n.Start < d.roll.from || n.Start >= d.roll.from+d.roll.steps {
			continue
		}
		r, hue := d.parted(d.place(n, d.roll, d.sheet())), roll.VoiceColour(n.Voice)
		if n.Start <= d.step && d.step < n.End() {
			d.round(r.Inset(-d.px(1)), d.px(4), d.ink)
		} else {
			hue = rgb.Blend(d.lane, hue, 0.5+0.5*float64(n.Velocity)/127)
		}
		d.round(r, d.px(3), hue)
	}
}

// overview draws the whole piece, with the roll's page picked out.
func (d drawing) overview() {
	d.round(d.whole.box, d.px(6), d.lane)
	page := d.whole.box
	page.Min.X = d.whole.x(float64(d.roll.from))
	page.Max.X = d.whole.x(float64(min(d.roll.from+d.roll.steps, d.piece.Steps)))
	d.round(page, d.px(6), rgb.Blend(d.lane, d.accent, 0.12))
	for _, n := range d.piece.Notes {
		d.fill(d.place(n, d.whole, d.whole.box.Inset(d.px(4))), roll.VoiceColour(n.Voice))
	}
}

func (d drawing) editMarks(edits []music.Edit) {
	for _, e := range edits {
		for _, on := range []ruler{d.roll, d.whole} {
			if radius := d.px(3); e.Step >= on.from && e.Step < on.from+on.steps {
				foot := image.Pt(on.x(float64(e.Step)), on.box.Min.Y-d.px(1))
				d.round(image.Rect(-radius, -2*radius, radius, 0).Add(foot), radius, d.ink)
			}
		}
	}
}

func (d drawing) legend() {
	if !d.roomy {
		return
	}
	x, y, radius := d.roll.box.Min.X, d.roll.box.Min.Y-d.px(28), d.px(4)
	for i, v := range d.piece.Voices {
		if v.Instrument == music.Silence {
			continue
		}
		d.round(image.Rect(x, y-radius, x+2*radius, y+radius), radius, roll.VoiceColour(i))
		d.write(x+d.px(13), y, v.Name)
		x += d.px(27) + d.width(v.Name)
	}
}

// thumbnail returns a preset's automaton a little way into its piece, on ground that suits either page.
func thumbnail(preset music.Preset) image.Image {
	const cell = 4
	p := pen{theme: dark, img: image.NewRGBA(image.Rect(0, 0, cell*music.Width, cell*music.Height))}
	preset.Options.Seed = 1
	c, err := music.NewComposer(preset.Options)
	for err == nil && c.Steps() < 2*music.StepsPerBar+6 {
		_, err = c.Step()
	}
	if err == nil {
		drawn := drawing{pen: p, layout: layout{ratio: 1, cell: cell}}
		p.fill(p.img.Rect, p.ground)
		drawn.cells(c.Frame(), preset.Options.Source)
	}
	return p.img
}
