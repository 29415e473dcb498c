package picture

import (
	"image/color"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/rgb"
)

func wantDistinct(t *testing.T, spec string, p Palette, n int) {
	t.Helper()
	distinct := map[color.RGBA]bool{p.Marker: true}
	for _, c := range p.Colours {
		distinct[c] = true
	}
	if len(p.Colours) != n || len(distinct) != n+1 {
		t.Errorf("%s: %d colours and a marker make %d distinct ones, want %d", spec, len(p.Colours), len(distinct), n+1)
	}
}

func TestPalettesAreDistinct(t *testing.T) {
	for _, spec := range append(PaletteNames(), "#ff0000,#ff0000", "#000000,#ffffff,#00ff00") {
		for _, n := range []int{1, 2, 3, 4, 9, 16, 17, 100, 255} {
			wantDistinct(t, spec, must(NewPalette(spec, n)), n)
			wantDistinct(t, spec, must(NewPalette(spec, n+1)), n+1)
			wantDistinct(t, spec, must(AgePalette(spec, n)), 256)
		}
	}
}

func TestNamedPalettesStandOutFromTheGround(t *testing.T) {
	for _, name := range PaletteNames() {
		for _, p := range []Palette{must(NewPalette(name, 2)), must(NewPalette(name, 16)), must(NewPalette(name, 256)), must(AgePalette(name, 255))} {
			for _, c := range append([]color.RGBA{p.Marker}, p.Colours[1:]...) {
				if distance(c, p.ground()) < 100 {
					t.Errorf("%s: %v is lost on %v", name, c, p.ground())
				}
			}
		}
	}
}

func TestPaletteSpecs(t *testing.T) {
	for spec, want := range map[string][]color.RGBA{
		"":                          {white, black},
		" MONO ":                    {black, white},
		"#102030, A0b0c0 , #ffffff": rgb.List(0x102030, 0xa0b0c0, 0xffffff),
	} {
		if got := must(NewPalette(spec, len(want))); !slices.Equal(got.Colours, want) || got.Marker != red {
			t.Errorf("%q: got %v, want %v and a red marker", spec, got, want)
		}
	}
	if p := must(NewPalette("#ffffff,#f00000", 2)); distance(p.Marker, red) < 128 {
		t.Errorf("the marker %v is lost among red cells", p.Marker)
	}
}

func TestShortPaletteStartsAgain(t *testing.T) {
	p := Palette{Colours: []color.RGBA{white, black, red}}
	if got := []color.RGBA{p.of(3), p.of(4), (Palette{Colours: p.Colours[:1]}).of(9)}; !slices.Equal(got, []color.RGBA{black, red, black}) {
		t.Errorf("got %v, want black, red and black", got)
	}
}

func TestBadPalettesAreRefused(t *testing.T) {
	for spec, want := range map[string]string{
		"sepia":           "use paper, mono",
		"#ffffff":         "add a colour",
		"#ffffff,#12345":  "colour 2",
		"#gggggg,#000000": "colour 1",
		"#ffffff,":        "colour 2",
	} {
		_, err := NewPalette(spec, 2)
		wantError(t, err, want)
		_, err = AgePalette(spec, 2)
		wantError(t, err, want)
	}
	for _, n := range []int{0, 257} {
		_, err := NewPalette("", n)
		wantError(t, err, "use 1 to 256")
	}
	for _, n := range []int{0, 256} {
		_, err := AgePalette("", n)
		wantError(t, err, "use 1 to 255")
	}
}

func TestASceneWithNoPaletteTellsEveryColourApart(t *testing.T) {
	cells := grid.Map{}
	for colour := range 256 {
		cells[grid.Point{X: int64(colour)}] = uint8(colour)
	}
	box := grid.Box{Max: grid.Point{X: 256, Y: 1, Z: 1}}
	img := Render(Scene{Cells: cells}, must(Frame(grid.Square, box, Framing{Scale: 1})))
	seen := map[color.RGBA]bool{}
	for x := range 256 {
		seen[img.RGBAAt(x, 0)] = true
	}
	if len(seen) != 256 || img.RGBAAt(0, 0) != white || img.RGBAAt(1, 0) != black {
		t.Errorf("there are %d colours, from %v and %v", len(seen), img.RGBAAt(0, 0), img.RGBAAt(1, 0))
	}
}
