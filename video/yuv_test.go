package video

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestYUVIsBT709(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 9))
	for width := 1; width <= 300; width += 1 + 20*(width/40) {
		size := image.Pt(width, 1+random.IntN(5))
		whole := image.NewRGBA(image.Rect(0, 0, width+3, size.Y))
		for i := range whole.Pix {
			whole.Pix[i] = []uint8{0, 255, uint8(random.Uint32())}[random.IntN(3)]
		}
		frame := whole.SubImage(image.Rectangle{Max: size}).(*image.RGBA)
		w, h := even(size.X)+2*random.IntN(2), even(size.Y)+2*random.IntN(2)
		got := newPlanes(image.Pt(w, h), true).ofWhole(frame)
		var luma, alpha []float64
		u, v := make([]float64, w*h/4), make([]float64, w*h/4)
		for i := range w * h {
			c := frame.RGBAAt(min(i%w, size.X-1), min(i/w, size.Y-1))
			y := 0.2126*float64(c.R) + 0.7152*float64(c.G) + 0.0722*float64(c.B)
			luma, alpha = append(luma, 16+y*219/255), append(alpha, float64(c.A))
			u[i/w/2*w/2+i%w/2] += (128 + (float64(c.B)-y)/1.8556*224/255) / 4
			v[i/w/2*w/2+i%w/2] += (128 + (float64(c.R)-y)/1.5748*224/255) / 4
		}
		for i, want := range slices.Concat(luma, u, v, alpha) {
			if math.Abs(float64(got[i])-want) > 0.51 {
				t.Fatalf("%v: byte %d is %d, want %.2f", size, i, got[i], want)
			}
		}
	}
}

func TestYUVEqualsItsPlainTwin(t *testing.T) {
	random := rand.NewChaCha8([32]byte{3})
	for _, width := range []int{7, 8, 9, 31, 4096} {
		pixels, w := make([]byte, 8*width), even(width)
		_, _ = random.Read(pixels)
		convert := func(rows func(lumaTop, lumaBottom, u, v, top, bottom []byte)) []byte {
			out := make([]byte, 3*w)
			rows(out, out[w:], out[2*w:], out[w*5/2:], pixels[:4*width], pixels[4*width:])
			return out
		}
		if !bytes.Equal(convert(yuvRows), convert(yuvRowsPortable)) {
			t.Errorf("they differ at a width of %d", width)
		}
	}
}
