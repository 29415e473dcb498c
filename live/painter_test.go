package live

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// plainInk is the ink of one pixel, straight from the description of Look.
func plainInk(l *Look, f *Field, size image.Point, px, py int) (sum Ink) {
	overlap := func(cell, pixel, cells, pixels int) float64 {
		span := float64(cells) / float64(pixels)
		return max(0, min(float64(pixel+1)*span, float64(cell+1)-l.Gap/2)-max(float64(pixel)*span, float64(cell)+l.Gap/2)) / span
	}
	sum = l.Cells[0]
	for y := py * f.Rows / size.Y; y <= min((py+1)*f.Rows/size.Y, f.Rows-1); y++ {
		for x := px * f.Columns / size.X; x <= min((px+1)*f.Columns/size.X, f.Columns-1); x++ {
			ink, glow := l.Cells[int(f.Cells[y*f.Columns+x])%l.Colours], 0.0
			if l.Decay > 0 {
				glow = TrailOpacity * math.Exp(-float64(f.Now-f.Visited[y*f.Columns+x])/l.Decay)
			}
			if l.ShowAnts && slices.ContainsFunc(f.Ants, func(a Ant) bool { return int(a.X) == x && int(a.Y) == y }) {
				ink, glow = l.Ant, 0
			}
			for c := range sum {
				sum[c] += (ink[c] + (l.Trail[c]-ink[c])*glow - l.Cells[0][c]) * overlap(x, px, f.Columns, size.X) * overlap(y, py, f.Rows, size.Y)
			}
		}
	}
	return sum
}

func randomClip(r *rand.Rand, size image.Point, straight bool) *image.RGBA {
	clip, opaque := image.NewRGBA(image.Rectangle{Max: size}), r.IntN(2) == 0
	for i := 0; i < len(clip.Pix); i += 4 {
		alpha := uint8(255)
		if !opaque && r.IntN(40) == 0 {
			alpha = uint8(r.IntN(256))
		}
		for c := range 3 {
			if clip.Pix[i+c] = uint8(r.IntN(256)); !straight {
				clip.Pix[i+c] = times(clip.Pix[i+c], alpha)
			}
		}
		clip.Pix[i+3] = alpha
	}
	return clip
}

func premultiplied(pixel []uint8, straight bool) (k Ink) {
	for c := range k {
		if k[c] = float64(pixel[c]) / 255; straight && c < 3 {
			k[c] *= float64(pixel[3]) / 255
		}
	}
	return k
}

func TestPainterEqualsPlain(t *testing.T) {
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 0))
		in, p := New(Variant(r.IntN(2))), Painter{Straight: r.IntN(2) == 0}
		s, size := &in.Settings, image.Pt(1+r.IntN(130), 8+r.IntN(90))
		s.Set(CellSize, float64(16+r.IntN(60)))
		s.Set(Pattern, Soup)
		var dst, clip *image.RGBA
		for frame := range 12 {
			if id := ID(r.IntN(2 * int(controlCount))); id < controlCount && id != CellSize && id != RoundsPerBeat {
				c := id.Control(s.variant)
				s.Set(id, c.FromSlider(r.Float64()*0.8))
			} else if r.IntN(30) == 0 {
				size.X++
			}
			clip = randomClip(r, size, p.Straight)
			in.Advance(Frame{Seconds: float64(frame) / 9, Width: size.X, Height: size.Y})
			if dst = image.NewRGBA(clip.Rect); seed%3 == 0 {
				copy(dst.Pix, clip.Pix)
				p.Draw(dst, s, in.Field(), dst)
			} else {
				p.Draw(dst, s, in.Field(), clip)
			}
		}
		fresh, again := Painter{Straight: p.Straight}, image.NewRGBA(clip.Rect)
		if fresh.Draw(again, s, in.Field(), clip); !bytes.Equal(again.Pix, dst.Pix) {
			t.Fatalf("seed %d: redrawing only the changes gives another picture", seed)
		}
		if s.variant == Source && !bytes.Equal(p.Layer(s, in.Field(), size).Pix, dst.Pix) {
			t.Fatalf("seed %d: the layer is not the picture", seed)
		}
		var look Look
		look.Follow(s, in.Field())
		for i := range size.X * size.Y {
			want := plainInk(&look, in.Field(), size, i%size.X, i/size.X)
			if under := premultiplied(clip.Pix[4*i:], p.Straight); s.variant == Over {
				want = Ink{want[0] + under[0]*want[3], want[1] + under[1]*want[3], want[2] + under[2]*want[3], under[3] + (1-under[3])*look.Mix}
			}
			for c, got := range premultiplied(dst.Pix[4*i:], p.Straight) {
				if math.Abs(got-want[c]) > 3.5/255 {
					t.Fatalf("seed %d: channel %d of pixel %d is %.1f, want %.1f", seed, c, i, 255*got, 255*want[c])
				}
			}
		}
	}
}

func TestCompositeKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		size, mix := image.Pt(1+r.IntN(70), 1), uint8(r.IntN(256))
		ink, clip := randomClip(r, size, true).Pix, randomClip(r, size, false).Pix
		for i := 3; i < len(ink); i += 4 {
			ink[i] = uint8(r.IntN(256))
		}
		got, want := make([]uint8, len(ink)), make([]uint8, len(ink))
		wide := make([]uint8, len(want))
		opaque := compositePortable(want, ink, clip, mix)
		if composite(got, ink, clip, mix) != opaque || compositeWide(wide, ink, clip, mix) != opaque || !bytes.Equal(got, want) || !bytes.Equal(wide, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestBlendKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		n, weightA := 1+r.IntN(40), uint16(r.IntN(257))
		a, b, weightB := make([]uint32, n), make([]uint32, n), uint16(r.IntN(257-int(weightA)))
		for i := range a {
			a[i], b[i] = r.Uint32(), r.Uint32()
		}
		got, want, rest := make([]uint8, 4*n), make([]uint8, 4*n), widen(r.Uint32())*wide(256-weightA-weightB)
		blend(got, a, b, weightA, weightB, rest)
		if blendPortable(want, a, b, weightA, weightB, rest); !bytes.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestRowKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	var k inker
	for round := range 400 {
		if round%20 == 0 {
			look := Look{Colours: 1 + r.IntN(9), Decay: math.Pow(maxTrail, 1-float64(round)/300), Trail: Ink{1, 1, 0, 1}}
			for i := range look.Colours {
				look.Cells[i] = Ink{r.Float64(), r.Float64(), r.Float64(), r.Float64()}
			}
			k.restyle(&look)
		}
		n := 1 + r.IntN(70)
		cells, visited, inks := make([]uint8, n), make([]uint32, n), make([]uint32, n, n+spareInks)
		k.now = stampsRunOut
		for i := range n {
			cells[i], visited[i] = uint8(r.Uint32()), k.now-r.Uint32N(k.now)>>r.IntN(32)
			inks[i] = k.ink(cells[i], visited[i]) + r.Uint32N(2)
		}
		plainInks, changed, plainChanged := slices.Clone(inks), make([]uint16, 5), make([]uint16, 5)
		inkRow(inks, changed, cells, visited, &k.fade)
		inkRowPortable(plainInks, plainChanged, cells, visited, &k.fade)
		if !slices.Equal(inks, plainInks) || !slices.Equal(changed, plainChanged) {
			t.Fatalf("inks %x change at %x, want %x at %x", inks, changed, plainInks, plainChanged)
		}

		var a axis
		a.shape(n, n+r.IntN(3)*r.IntN(90), r.Float64()/2)
		left := r.IntN(len(a.pixels))
		line, plainLine := make([]uint32, len(a.pixels)-left), make([]uint32, len(a.pixels)-left)
		stretch(line, inks, &a, left, k.ground)
		if stretchPortable(plainLine, inks, &a, left, k.ground); !slices.Equal(line, plainLine) {
			t.Fatalf("the line is %x, want %x", line, plainLine)
		}

		row := make([]uint8, 4*n)
		for i := range row {
			row[i] = uint8(r.Uint32())
		}
		plainRow := slices.Clone(row)
		straightenRow(row)
		if straightenPortable(plainRow); !bytes.Equal(row, plainRow) {
			t.Fatalf("straightened to %v, want %v", row, plainRow)
		}
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	for _, v := range []Variant{Source, Over} {
		in, p, seconds := New(v), Painter{Straight: true}, 0.0
		clip, spectrum := randomClip(rand.New(rand.NewPCG(2, 2)), image.Pt(320, 180), true), make([]float32, 64)
		dst, give := image.NewRGBA(clip.Rect), func() image.Image { return clip }
		if n := testing.AllocsPerRun(200, func() {
			for _, c := range [...]ID{Speed, Trail, Gap} {
				in.Settings.Set(c, c.Control(v).FromSlider(0.4))
			}
			seconds += 1.0 / 60
			in.Advance(Frame{Seconds: seconds, Width: 320, Height: 180, Clip: give, Spectrum: spectrum})
			p.Draw(dst, &in.Settings, in.Field(), clip)
		}); n > 0 {
			t.Errorf("%s: %v allocations a frame", v, n)
		}
	}
}
