package roll

import (
	"image"
	"image/color"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/music"
)

// A Film draws a piece at any moment: its automaton, if it kept its frames, and four
// bars of notes that pass a line.
type Film struct {
	sheet sheet
	img   *image.RGBA
}

// NewFilm prepares frames of 1280×720.
func NewFilm(p *music.Piece) *Film {
	f := &Film{newSheet(p), image.NewRGBA(image.Rect(0, 0, 1280, 720))}
	f.sheet.box = image.Rect(680, 96, 1264, 704)
	if len(p.Frames) == 0 {
		f.sheet.box.Min.X = 56
	}
	return f
}

// At returns the frame for so many seconds into the sound. It is valid until the next call.
func (f *Film) At(seconds float64) *image.RGBA {
	s := f.sheet
	now := max(seconds, 0) * (s.BPM() * music.StepsPerBeat) / 60
	bar := float64(s.Metre.BarSteps())
	s.from, s.to = now-bar, now+3*bar
	fill(f.img, f.img.Rect, ground)
	s.heading(f.img)
	s.paper(f.img)
	s.notes(f.img, now)
	x := s.box.Min.X + s.box.Dx()/4
	fill(f.img, image.Rect(x, s.box.Min.Y, x+2, s.box.Max.Y), white)
	if len(s.Frames) > 0 {
		const side = 19
		frame := &s.Frames[min(int(now), len(s.Frames)-1)]
		for y := range music.Height {
			for x := range music.Width {
				fill(f.img, image.Rect(0, 0, side-1, side-1).Add(image.Pt(16+x*side, 96+y*side)), CellColour(frame, x, y))
			}
		}
	}
	return f.img
}

// CellColour returns the colour of a cell, which is lit where the music comes from.
func CellColour(f *music.Frame, x, y int) color.RGBA {
	switch cell, heard := int(f.Cells[y][x]), f.Heard[y][x]; {
	case cell == 0 && heard:
		return rgb.Blend(lane, white, 0.35)
	case cell == 0:
		return lane
	case heard:
		return white
	default:
		return hues[cell%len(hues)]
	}
}
