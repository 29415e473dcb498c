package live

import "math"

// TrailOpacity is how much of a cell the trail covers where it glows fully.
const TrailOpacity = 0.6

// An Ink is a layer's red, green and blue, which are premultiplied, and a fourth
// value. For the source that is its alpha. For Over it is how much of the clip is
// added: the output is ink.rgb + clip.rgb × ink[3]. All are from 0 to 1.
type Ink [4]float64

// A Look is all that a painter or a shader needs beside the field.
//
// A cell's ink is Cells[colour mod Colours], moved towards Trail by a share of
// TrailOpacity × exp(-(Now − Visited) / Decay); or Ant, where an ant is shown. It
// fills a square that is inset by Gap/2 of a cell on each side, and the rest is
// Cells[0]. A pixel is the average ink over its area. For Over, the output's alpha is
// the clip's, moved towards 1 by Mix.
type Look struct {
	Variant    Variant
	Colours    int
	Cells      [256]Ink
	Trail, Ant Ink
	Decay      float64 // 0 for no trail
	Gap, Mix   float64
	ShowAnts   bool

	from lookSource
}

type lookSource struct {
	variant Variant
	colours int
	values  [8]float64
	own     colourTexts
}

type rgb [3]float64

func hex(v uint32) rgb {
	return rgb{float64(v>>16) / 255, float64(v>>8&255) / 255, float64(v&255) / 255}
}

type palette struct {
	ramp       []rgb
	trail, ant rgb
	wheel      bool // the ramp's end is its start
}

var palettes = [...]palette{
	{[]rgb{hex(0xC8FFD0), hex(0x38D860), hex(0x0A6428)}, hex(0x10E040), hex(0xFF4818), false},
	{[]rgb{hex(0xFFF4B0), hex(0xFF9820), hex(0x900C08)}, hex(0xFF7410), hex(0xA8DCFF), false},
	{[]rgb{hex(0xF0FAFF), hex(0x58B0F8), hex(0x102C98)}, hex(0x2070FF), hex(0xFF9420), false},
	{[]rgb{hex(0xFFFFFF), hex(0xFFFFFF)}, hex(0x808080), hex(0xFF0000), false},
	{[]rgb{hex(0xFF0000), hex(0xFFFF00), hex(0x00FF00), hex(0x00FFFF), hex(0x0000FF), hex(0xFF00FF), hex(0xFF0000)},
		hex(0x8C98AC), hex(0xFFFFFF), true},
}

// Follow brings the look up to date, and reports whether that changed it.
func (l *Look) Follow(s *Settings, f *Field) (changed bool) {
	from := lookSource{variant: s.variant, colours: f.Colours(), own: s.colours}
	for i, id := range [...]ID{Gap, Palette, Trail, ShowAnts, ClipColour, Backdrop, Mix} {
		from.values[i] = s.values[id]
	}
	if from == l.from {
		return false
	}
	*l = Look{
		Variant: s.variant, Colours: from.colours, Decay: s.values[Trail], Gap: s.values[Gap],
		Mix: s.values[Mix], ShowAnts: s.on(ShowAnts), from: from,
	}
	ink := func(c rgb, clipShare float64) Ink {
		if s.variant == Source {
			return Ink{c[0], c[1], c[2], 1}
		}
		own := l.Mix * (1 - clipShare)
		return Ink{c[0] * own, c[1] * own, c[2] * own, 1 - own}
	}
	palette := s.palette()
	l.Trail, l.Ant = ink(palette.trail, 0), ink(palette.ant, s.values[ClipColour])
	if s.variant == Over {
		l.Cells[0] = ink(rgb{}, s.values[Backdrop])
	}
	gaps := float64(max(1, l.Colours-2))
	if palette.wheel {
		gaps = float64(l.Colours - 1)
	}
	for colour := 1; colour < l.Colours; colour++ {
		l.Cells[colour] = ink(along(palette.ramp, float64(colour-1)/gaps), s.values[ClipColour])
	}
	return true
}

func along(ramp []rgb, share float64) (c rgb) {
	place := share * float64(len(ramp)-1)
	i := max(0, min(int(math.Floor(place)), len(ramp)-2))
	from, to := ramp[i], ramp[min(i+1, len(ramp)-1)]
	for k := range c {
		c[k] = from[k] + (to[k]-from[k])*(place-float64(i))
	}
	return c
}
