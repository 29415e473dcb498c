package picture

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/rgb"
)

// A Palette gives cells their colours. Pictures are opaque: alpha is ignored.
type Palette struct {
	// Colours[0] is the ground. Cell colours past the end start again from 1.
	Colours []color.RGBA
	Marker  color.RGBA

	beyond []color.RGBA // in place of starting again, for the palette of a scene that has none
}

// PaletteNames lists the named palettes, the default first.
func PaletteNames() []string {
	names := make([]string, len(themes))
	for i, t := range themes {
		names[i] = t.name
	}
	return names
}

// NewPalette returns a palette of 1 to 256 colours, which differ from each
// other and from the marker's, so that a picture can be read back.
//
// The spec is a name in any case, "" for the default, or a list of #rrggbb
// with commas between, the ground first. A list that is too short is spread as
// a ramp.
func NewPalette(spec string, colours int) (Palette, error) {
	if colours < 1 || colours > 256 {
		return Palette{}, fmt.Errorf("a palette cannot hold %d colours: use 1 to 256", colours)
	}
	t, err := parseTheme(spec)
	if err != nil {
		return Palette{}, err
	}
	return t.palette(colours), nil
}

// AgePalette returns 256 distinct colours: the ground, then a ramp from the
// oldest (1) to the newest, which later entries resemble. The spec is as for
// [NewPalette].
func AgePalette(spec string, newest int) (Palette, error) {
	if newest < 1 || newest > 255 {
		return Palette{}, fmt.Errorf("a palette cannot hold %d ages: use 1 to 255", newest)
	}
	t, err := parseTheme(spec)
	if err != nil {
		return Palette{}, err
	}
	return t.agePalette(newest), nil
}

// maxOwners is how many owners have hues of their own.
const maxOwners = 10

// Owners returns how many owners a palette for cells of so many colours can tell apart.
func Owners(colours int) int { return min(maxOwners, 255/max(colours-1, 1)-1) }

// WithOwners returns p with its painted colours again for each of its [Owners], as shades of that owner's hue.
func (p Palette) WithOwners() Palette {
	hues := rgb.List(0x1f5fbf, 0xe08a00, 0x1e9150, 0x8a3fc4, 0x11a5b8, 0x8a5a2b, 0xe05fb0, 0x8c9a12, 0x27306b, 0x7d8796)
	inks, painted := slices.Clone(p.Colours[1:]), len(p.Colours)-1
	for _, hue := range hues[:Owners(len(p.Colours))] {
		if opposite(p.ground()) == white {
			hue = mix(hue, white, 0.3)
		}
		inks = append(inks, ramp([]color.RGBA{hue, mix(hue, p.ground(), 0.55)}, painted)...)
	}
	return theme{ground: p.ground(), marker: p.Marker}.paletteOf(inks)
}

func parseTheme(spec string) (theme, error) {
	spec = strings.TrimSpace(spec)
	if strings.ContainsAny(spec, "#,") {
		return parseList(spec)
	}
	for _, t := range themes {
		if spec == "" || strings.EqualFold(spec, t.name) {
			return t, nil
		}
	}
	return theme{}, fmt.Errorf("no palette is called %q: use %s, or a list such as #ffffff,#000000",
		spec, strings.Join(PaletteNames(), ", "))
}

func parseList(spec string) (theme, error) {
	var list []color.RGBA
	for item := range strings.SplitSeq(spec, ",") {
		c, ok := rgb.Parse(strings.TrimSpace(item))
		if !ok {
			return theme{}, fmt.Errorf("colour %d of the palette is %q: write it as #rrggbb, such as #1e90ff, or by its name in CSS, such as navy", len(list)+1, item)
		}
		list = append(list, c)
	}
	if len(list) < 2 {
		return theme{}, fmt.Errorf("the palette %q has only a ground: add a colour for the cells, as in #ffffff,#000000", spec)
	}
	t := theme{ground: list[0], marker: markerFor(list), solo: list[1], set: list[1:], ramp: list[1:]}
	if len(list) == 2 {
		// One colour makes no ramp, so start from a tint of it.
		t.ramp = []color.RGBA{mix(t.ground, t.solo, 0.25), t.solo}
	}
	t.ages = t.ramp
	return t, nil
}

// markerFor returns red, unless the list comes close to it; then the bright
// colour that is farthest from the list.
func markerFor(list []color.RGBA) color.RGBA {
	clearance := func(c color.RGBA) int {
		const plenty = 128
		least := plenty
		for _, listed := range list {
			least = min(least, distance(c, listed))
		}
		return least
	}
	return slices.MaxFunc(rgb.List(0xff0000, 0x00c8ff, 0x00e000, 0xff00ff, 0xffd000),
		func(a, b color.RGBA) int { return clearance(a) - clearance(b) })
}

func (p Palette) ground() color.RGBA { return p.Colours[0] }

// outside returns the tone of the ground beyond a world's edges.
func (p Palette) outside() color.RGBA { return mix(p.ground(), slate, 0.13) }

// of returns the colour of a cell, even one that the palette is too short for.
func (p Palette) of(cell uint8) color.RGBA {
	switch n := len(p.Colours); {
	case int(cell) < n:
		return p.Colours[cell]
	case p.beyond != nil:
		return p.beyond[cell]
	case n == 1:
		return opposite(p.ground())
	default:
		return p.Colours[1+int(cell-1)%(n-1)]
	}
}
