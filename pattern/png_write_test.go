package pattern

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// blotted returns any kind of picture, as a part of a larger one. It may be empty.
func blotted(random *rand.Rand) image.Image {
	palette, opaque := make(color.Palette, 1+random.IntN(1<<random.IntN(9))), random.IntN(2) == 0
	for i := range palette {
		v := random.Uint32()
		c := color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), [...]uint8{0, 255, uint8(v >> 24)}[v%3]}
		if opaque {
			c.A = 255
		}
		palette[i] = c
	}
	all := image.Rect(-3, -2, 70, 9)
	img := [...]interface {
		draw.Image
		SubImage(image.Rectangle) image.Image
	}{image.NewRGBA(all), image.NewNRGBA(all), image.NewPaletted(all, palette), image.NewGray(all)}[random.IntN(7)/2]
	for blot := all; blot == all || random.IntN(30) > 0; {
		draw.Draw(img, blot, image.NewUniform(palette[random.IntN(len(palette))]), image.Point{}, draw.Src)
		blot = image.Rect(0, 0, 1+random.IntN(9), 1+random.IntN(4)).Add(image.Pt(random.IntN(60), random.IntN(8)))
	}
	return img.SubImage(image.Rect(random.IntN(3), -1, random.IntN(70), random.IntN(9)))
}

func TestWritePNGGivesThePixelsOfTheStandardWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range needs.Cases(25, 400) {
		var ours, plain bytes.Buffer
		img := blotted(random)
		if err, want := WritePNG(&ours, img), png.Encode(&plain, img); !errors.Is(err, want) {
			t.Fatalf("picture %d: got %v, want %v", i, err, want)
		}
		got, _ := png.Decode(&ours)
		if want, _ := png.Decode(&plain); !reflect.DeepEqual(got, want) {
			t.Fatalf("picture %d: got %v, want %v", i, got, want)
		}
	}
}

// A fullDisk fails one write, after so many.
type fullDisk int

func (d *fullDisk) Write(data []byte) (int, error) {
	if *d--; *d == -1 {
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

func TestWritePNGReportsEachFailedWrite(t *testing.T) {
	img := image.NewPaletted(image.Rect(0, 0, 9, 9), color.Palette{color.Transparent})
	for disk := range fullDisk(6) {
		if err := WritePNG(&disk, img); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
	}
}
