package picture

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"
)

func TestACaptionLeavesThePictureAloneAndAddsFewColours(t *testing.T) {
	for _, name := range []string{"paper", "mono"} {
		s, camera := Scene{Palette: must(NewPalette(name, 2)), Markers: []Marker{{}}}, Camera{Width: 300, Height: 200}
		caption, plain := Caption{"Step 11,000", "RL <on> the plane"}, Render(s, camera)
		d := Drawing{Scene: s, Camera: camera, Caption: &caption}
		img := d.Image()
		if !bytes.HasPrefix(img.Pix, plain.Pix) {
			t.Errorf("%s: the picture has changed", name)
		}
		colours := map[color.RGBA]bool{}
		for pixel := range slices.Chunk(img.Pix[len(plain.Pix):], 4) {
			colours[color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}] = true
		}
		if len(colours) != captionShades+1 {
			t.Errorf("%s: the band has %d colours", name, len(colours))
		}
		var svg bytes.Buffer
		if err := d.WriteSVG(&svg); err != nil || !slices.Equal(svgTexts(t, svg.Bytes()), []string{caption.Left, caption.Right}) {
			t.Errorf("%s: %v in %s", name, err, &svg)
		}
	}
}

func TestANarrowCaptionKeepsItsLeft(t *testing.T) {
	words := Caption{"Step 11,000", "RL on the plane"}.under(image.Pt(90, 90), white).words
	if words[0].words != "Step 11,000" || words[1].words != "" {
		t.Errorf("got %q and %q", words[0].words, words[1].words)
	}
}

func TestPalettesTakeColoursAsWebPagesDo(t *testing.T) {
	got, want := must(NewPalette("White, #f80, dodgerblue", 3)), must(NewPalette("#ffffff,#ff8800,#1e90ff", 3))
	if !slices.Equal(got.Colours, want.Colours) {
		t.Errorf("got %v, want %v", got.Colours, want.Colours)
	}
}
