package picture

import (
	"image/color"
	"slices"

	"github.com/formic-lab/formic/internal/rgb"
)

// A theme is a recipe for palettes of every length.
type theme struct {
	name           string
	ground, marker color.RGBA
	solo           color.RGBA   // the second of two colours
	set            []color.RGBA // taken in order, while there are enough
	ramp           []color.RGBA // spread over more colours than the set holds
	striped        bool         // neighbours on the ramp alternate in brightness
	ages           []color.RGBA // oldest to newest; nil is the ramp backwards
}

// themes lists the named palettes, the default first.
var themes = []theme{
	{
		name: "paper", ground: white, marker: red, solo: black,
		set: rgb.List(0x1b2f52, 0x2a9d8f, 0xf4b63f, 0x3b74c9, 0xa5d8e6, 0x6d4a9c, 0x8cc56b, 0x17605b,
			0xf1dda0, 0xb79ad6, 0x566379, 0x58c4dd, 0xa8802f, 0xc9ced8, 0x3d8b40),
		ramp:    rgb.List(0x23306b, 0x2f6fc0, 0x25a5a0, 0x7cc05c, 0xf2b93b, 0xb48ad0, 0x5b3a8e),
		striped: true,
		ages:    rgb.List(0xf3d673, 0x9fd070, 0x3cb39a, 0x2585b8, 0x31479e, 0x1a1443),
	},
	{
		name: "mono", ground: black, marker: red, solo: white,
		ramp: rgb.List(0xffffff, 0x484848),
	},
	{
		name: "phosphor", ground: rgb.Of(0x030a05), marker: rgb.Of(0xff5a26), solo: rgb.Of(0x6dff96),
		ramp: rgb.List(0xd2ffdc, 0x4cf07c, 0x17a347, 0x0a5226),
	},
	{
		name: "heat", ground: rgb.Of(0x0c0506), marker: rgb.Of(0x9fdcff), solo: rgb.Of(0xffc04a),
		ramp: rgb.List(0xfff4c0, 0xffc53d, 0xf57a1a, 0xc92f1c, 0x6b0f1d),
	},
	{
		name: "ice", ground: rgb.Of(0x040814), marker: rgb.Of(0xff9124), solo: rgb.Of(0xbfe8ff),
		ramp: rgb.List(0xf0faff, 0x8fd6f7, 0x3a93e0, 0x2152b5, 0x182a75),
	},
	{
		name: "spectrum", ground: rgb.Of(0x0b0c12), marker: white, solo: rgb.Of(0xff4545),
		ramp: rgb.List(0xff4545, 0xff9a2e, 0xf7e23b, 0x4ddb5a, 0x2fd6dc, 0x3f7bff, 0x9a55ff, 0xf04fd0),
	},
	{
		name: "dusk", ground: rgb.Of(0x120d24), marker: rgb.Of(0x4dffd2), solo: rgb.Of(0xffc59e),
		ramp: rgb.List(0xffeccb, 0xffab7a, 0xee5f86, 0xa03ca6, 0x46308f),
	},
}

func (t theme) palette(colours int) Palette {
	switch painted := colours - 1; {
	case painted == 1:
		return t.paletteOf([]color.RGBA{t.solo})
	case painted <= len(t.set):
		return t.paletteOf(t.set[:painted])
	default:
		inks := ramp(t.ramp, painted)
		for i := 1; t.striped && i < painted; i += 2 {
			inks[i] = mix(inks[i], t.ground, 0.4)
		}
		return t.paletteOf(inks)
	}
}

func (t theme) agePalette(newest int) Palette {
	newestFirst := t.ramp
	if t.ages != nil {
		newestFirst = slices.Clone(t.ages)
		slices.Reverse(newestFirst)
	}
	inks := ramp(newestFirst, newest)
	slices.Reverse(inks)
	return t.paletteOf(append(inks, slices.Repeat(inks[newest-1:], 255-newest)...))
}

// paletteOf puts the ground before inks and moves repeated colours apart.
func (t theme) paletteOf(inks []color.RGBA) Palette {
	colours := append([]color.RGBA{t.ground}, inks...)
	taken := map[color.RGBA]bool{t.marker: true}
	for i, c := range colours {
		colours[i] = nearestFree(c, taken)
		taken[colours[i]] = true
	}
	return Palette{Colours: colours, Marker: t.marker}
}

// nearestFree searches ever larger cubes about c for a colour not yet taken.
func nearestFree(c color.RGBA, taken map[color.RGBA]bool) color.RGBA {
	for reach := 0; ; reach++ {
		low := func(v uint8) int { return max(int(v)-reach, 0) }
		high := func(v uint8) int { return min(int(v)+reach, 255) }
		for g := low(c.G); g <= high(c.G); g++ {
			for r := low(c.R); r <= high(c.R); r++ {
				for b := low(c.B); b <= high(c.B); b++ {
					if near := (color.RGBA{uint8(r), uint8(g), uint8(b), 255}); !taken[near] {
						return near
					}
				}
			}
		}
	}
}
