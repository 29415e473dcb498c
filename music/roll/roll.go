// Package roll draws music: a piano roll of a whole piece, and the frames of a film
// that shows the automaton beside the notes as they pass.
package roll

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/music"
)

var (
	ground = color.RGBA{0x12, 0x14, 0x1c, 0xff}
	lane   = color.RGBA{0x1e, 0x22, 0x2e, 0xff}
	rule   = color.RGBA{0x36, 0x3c, 0x4e, 0xff}
	ink    = color.RGBA{0xc8, 0xcc, 0xd8, 0xff}
	white  = color.RGBA{0xff, 0xff, 0xff, 0xff}

	// These are told apart with the common kinds of colour blindness.
	hues = []color.RGBA{
		{0xff, 0xb0, 0x20, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x10, 0xbe, 0x8c, 0xff}, {0xdc, 0x89, 0xb7, 0xff},
		{0xf0, 0xe4, 0x42, 0xff}, {0xf0, 0x6a, 0x20, 0xff}, {0x7a, 0x7c, 0xff, 0xff}, {0xb0, 0xb0, 0xb0, 0xff},
	}
)

const letter = 8 // pixels wide

// A sheet places steps and pitches in a box. Drums have rows of their own, at the foot.
type sheet struct {
	*music.Piece
	low, high int
	drums     []int
	box       image.Rectangle
	from, to  float64 // the steps at its sides
}

func newSheet(p *music.Piece) sheet {
	s := sheet{Piece: p, low: 60, high: 72}
	for _, n := range p.Notes {
		if p.Voices[n.Voice].Role != music.Drums {
			s.low, s.high = min(s.low, n.Pitch-1), max(s.high, n.Pitch+1)
		} else if i, found := slices.BinarySearch(s.drums, n.Pitch); !found {
			s.drums = slices.Insert(s.drums, i, n.Pitch)
		}
	}
	return s
}

// rows counts a drum as two, to leave room for its name.
func (s sheet) rows() int { return s.high - s.low + 2 + 2*len(s.drums) }

func (s sheet) x(step float64) int {
	return s.box.Min.X + int((step-s.from)/(s.to-s.from)*float64(s.box.Dx()))
}

func (s sheet) band(pitch int, drum bool) image.Rectangle {
	row, rows := s.high-pitch, 1
	if drum {
		row, rows = s.rows()-2-2*slices.Index(s.drums, pitch), 2
	}
	y := func(row int) int { return s.box.Min.Y + row*s.box.Dy()/s.rows() }
	return image.Rect(s.box.Min.X, y(row), s.box.Max.X, y(row+rows))
}

// paper draws a lane for each pitch of the scale, their names, and the bars.
func (s sheet) paper(img *image.RGBA) {
	name := func(band image.Rectangle, text string) {
		write(img, band.Min.X-6-letter*len(text), (band.Min.Y+band.Max.Y)/2+4, text, ink)
	}
	for pitch := s.low; pitch <= s.high; pitch++ {
		band := s.band(pitch, false)
		band.Max.Y--
		if pitch%12 == s.Scale.Key {
			fill(img, band, rgb.Blend(lane, rule, 0.5))
			name(band, s.Scale.KeyNameAt(pitch))
		} else if s.Scale.Contains(pitch) {
			fill(img, band, lane)
		}
	}
	for _, key := range s.drums {
		band := s.band(key, true)
		band.Max.Y--
		fill(img, band, lane)
		name(band, map[int]string{music.Kick: "kick", music.Snare: "snare", music.ClosedHat: "hat", music.OpenHat: "open", music.Crash: "crash"}[key])
	}
	bar := s.Metre.BarSteps()
	every := bar
	for float64(every*s.box.Dx()) < 48*(s.to-s.from) {
		every *= 2
	}
	for step := 0; step < s.Bars()*bar && float64(step) < s.to; step += bar {
		starts := slices.ContainsFunc(s.Sections, func(section music.Section) bool { return section.Start == step })
		if x := s.x(float64(step)); float64(step) >= s.from && (step%every == 0 || starts) {
			fill(img, image.Rect(x, s.box.Min.Y-14, x+1, s.box.Max.Y), rule)
			fill(img, image.Rect(x+1, s.box.Min.Y-16, s.box.Max.X, s.box.Min.Y), ground) // over a name that is too long
			write(img, x+4, s.box.Min.Y-4, s.BarName(step), ink)
		}
	}
}

// notes are brighter the louder they are, and nearly white if they sound at step now.
func (s sheet) notes(img *image.RGBA, now float64) {
	for _, n := range s.Notes {
		start, end := float64(n.Start), float64(n.End())
		if start >= s.to {
			break
		} else if end <= s.from {
			continue
		}
		r := s.band(n.Pitch, s.Voices[n.Voice].Role == music.Drums)
		r.Min.X = s.x(start)
		r.Max.X, r.Max.Y = max(s.x(end)-1, r.Min.X+1), max(r.Max.Y-1, r.Min.Y+1)
		shade := rgb.Blend(ground, VoiceColour(n.Voice), 0.4+0.6*float64(n.Velocity)/127)
		if start <= now && now < end {
			shade = rgb.Blend(shade, white, 0.7)
		}
		fill(img, r.Intersect(s.box), shade)
	}
}

// heading writes the title, and the voices in their colours.
func (s sheet) heading(img *image.RGBA) {
	metre := ""
	if s.Metre != (music.Metre{}) {
		metre = ", " + s.Metre.String()
	}
	write(img, 16, 24, fmt.Sprintf("%s   %s%s, %.6g beats a minute", s.Title, s.Scale, metre, s.BPM()), white)
	x := 16
	for i, v := range s.Voices {
		if v.Instrument == music.Silence {
			continue
		}
		fill(img, image.Rect(x, 35, x+10, 45), VoiceColour(i))
		write(img, x+16, 45, v.Label(), ink)
		x += 36 + letter*len(v.Label())
	}
}

// Draw returns a piano roll of the whole piece. A long one wraps, as a score does, into
// at most eight lines.
func Draw(p *music.Piece) *image.RGBA {
	const left, top, width, gap, mostLines = 56, 56, 1536, 32, 8
	s := newSheet(p)
	bar := p.Metre.BarSteps()
	bars := max((p.Steps+bar-1)/bar, 1)
	lines := min((bars+23)/24, mostLines)
	steps, height := (bars+lines-1)/lines*bar, 7*s.rows()
	img := image.NewRGBA(image.Rect(0, 0, left+width+16, top+lines*(height+gap)+8))
	fill(img, img.Rect, ground)
	s.heading(img)
	for line := range lines {
		s.box = image.Rect(0, 0, width, height).Add(image.Pt(left, top+line*(height+gap)+gap-8))
		s.from, s.to = float64(line*steps), float64((line+1)*steps)
		s.paper(img)
		s.notes(img, -1)
	}
	return img
}

func fill(img *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func write(img *image.RGBA, x, baseline int, text string, c color.RGBA) {
	d := font.Drawer{Dst: img, Src: image.NewUniform(c), Face: inconsolata.Regular8x16, Dot: fixed.P(x, baseline)}
	d.DrawString(text)
}

// VoiceColour returns the colour of a voice's notes.
func VoiceColour(voice int) color.RGBA { return hues[voice%len(hues)] }
