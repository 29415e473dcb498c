package video_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/video"
)

// playGIF returns the file, and what a viewer shows after each of its frames.
func playGIF(t reporter, path string) (*gif.GIF, []*image.RGBA) {
	data, err := os.ReadFile(path)
	must(t, err)
	g, err := gif.DecodeAll(bytes.NewReader(data))
	must(t, err)
	screen := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	var shown []*image.RGBA
	for i, patch := range g.Image {
		if g.Disposal[i] != gif.DisposalNone {
			t.Fatal("frame ", i, " is not left in place")
		}
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		shown = append(shown, overBlack(screen))
	}
	return g, shown
}

func overBlack(img image.Image) *image.RGBA {
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	fill(flat, flat.Rect, color.Black)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return flat
}

func TestGIFShowsEveryFrameExactly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gif")
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rect := image.Rect(0, 0, rapid.IntRange(1, 100).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
		rect = rect.Add(image.Pt(rapid.IntRange(-1, 1).Draw(t, "corner"), 0))
		frame := rapid.SampledFrom([]draw.Image{
			image.NewRGBA(rect),
			image.NewRGBA(rect.Inset(-3)).SubImage(rect).(draw.Image),
			image.NewNRGBA(rect),
		}).Draw(t, "frame")
		palette := make([]color.NRGBA, rapid.IntRange(1, 254).Draw(t, "colours"))
		for i := range palette {
			c := random.Uint32()
			palette[i] = color.NRGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), uint8(min(255, c>>22))}
		}
		film, err := video.Start(path, video.Options{})
		must(t, err)
		defer film.Abort()
		var want []*image.RGBA
		for _, dabs := range rapid.SliceOfN(rapid.IntRange(0, 2000), 1, 6).Draw(t, "dabs") {
			for range dabs {
				at := rect.Min.Add(image.Pt(random.IntN(rect.Dx()), random.IntN(rect.Dy())))
				frame.Set(at.X, at.Y, palette[random.IntN(len(palette))])
			}
			must(t, film.Add(frame))
			want = append(want, overBlack(frame))
		}
		must(t, film.Finish())
		_, got := playGIF(t, path)
		if !slices.EqualFunc(got, want, func(a, b *image.RGBA) bool { return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) }) {
			t.Fatal("the film differs from its frames")
		}
	})
}

func TestGIFHoldsOnlyTheChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	frame := cells(100, 100, 0)
	film := startWith(t, "a.gif", 0, frame, frame)
	frame.Set(10, 20, color.Gray{1})
	frame.Set(70, 30, color.Gray{2})
	must(t, film.Add(frame))
	must(t, film.Finish())
	g, _ := playGIF(t, "a.gif")
	for i, want := range []image.Rectangle{frame.Rect, image.Rect(0, 0, 1, 1), image.Rect(10, 20, 71, 31)} {
		if got := g.Image[i].Rect; got != want {
			t.Errorf("frame %d covers %v, want %v", i, got, want)
		}
	}
	if _, _, _, alpha := g.Image[2].At(40, 25).RGBA(); alpha != 0 {
		t.Error("an unchanged pixel is not transparent")
	}
}

func TestGIFColours(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name     string
		maxError float64
		at       func(x, y uint8) color.RGBA
	}{
		{"256 greys", 0, func(x, _ uint8) color.RGBA { return color.RGBA{x, x, x, 255} }},
		{"512 shades", 1, func(x, y uint8) color.RGBA { return color.RGBA{x, x, y / 128, 255} }},
		{"gradient", 3.5, func(x, y uint8) color.RGBA { return color.RGBA{x, y, 255 - x/2, 255} }},
		{"noise", 12, func(_, _ uint8) color.RGBA {
			c := random.Uint32()
			return color.RGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), 255}
		}},
	} {
		frame := image.NewRGBA(image.Rect(0, 0, 256, 256))
		for i := range 256 * 256 {
			frame.SetRGBA(i%256, i/256, c.at(uint8(i), uint8(i/256)))
		}
		// After cells, some pixels are unchanged, and transparency takes a colour.
		must(t, startWith(t, "a.gif", 0, frame, cells(256, 256, 0), frame).Finish())
		_, shown := playGIF(t, "a.gif")
		if got := meanError(shown[0], frame); got > c.maxError {
			t.Errorf("%s: mean error %.2f, want at most %v", c.name, got, c.maxError)
		}
		if got := meanError(shown[2], frame); got > max(1, c.maxError) {
			t.Errorf("%s as a patch: mean error %.2f", c.name, got)
		}
	}
}

func TestGIFDelays(t *testing.T) {
	t.Chdir(t.TempDir())
	for fps, want := range map[int][]int{
		0:  {4, 4, 200},
		1:  {100, 200},
		30: {3, 3, 4, 3, 3, 4, 200},
		50: {2, 2, 2, 200},
	} {
		must(t, startWith(t, "a.gif", fps, repeat(cells(2, 2, 0), len(want))...).Finish())
		if g, _ := playGIF(t, "a.gif"); !slices.Equal(g.Delay, want) || g.LoopCount != 0 {
			t.Errorf("%d fps: delays %v and loop count %d, want %v and 0", fps, g.Delay, g.LoopCount, want)
		}
	}
}

func TestGIFKeepsItsLengthAtAnyRate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gif")
	rapid.Check(t, func(t *rapid.T) {
		rate := rapid.SampledFrom([]video.Rate{
			{3, 2}, {25, 2}, {100, 7}, {30000, 1001}, {50, 1}, {101, 2}, {60000, 1001}, {60, 1}, {100, 1}, {1000, 1},
		}).Draw(t, "rate")
		frames := rapid.IntRange(1, 250).Draw(t, "frames")
		film, err := video.Start(path, video.Options{Rate: rate, NoPause: true})
		must(t, err)
		defer film.Abort()
		frame := image.NewRGBA(image.Rect(0, 0, 1, 1))
		for n := range frames {
			frame.Pix[0] = uint8(n)
			must(t, film.Add(frame))
		}
		must(t, film.Finish())
		g, shown := playGIF(t, path)
		if film.Kept() != len(shown) || rate.FPS() <= video.MaxGIFFPS && len(shown) != frames {
			t.Fatalf("it has %d frames, and counts %d", len(shown), film.Kept())
		}
		if shown[0].Pix[0] != 0 || int(shown[len(shown)-1].Pix[0]) != frames-1 || slices.Min(g.Delay) < 2 {
			t.Fatalf("an end is missing, or a delay is too short: %v", g.Delay)
		}
		var clock time.Duration
		for i, delay := range g.Delay {
			if due := rate.Time(int64(shown[i].Pix[0])); (clock - due).Abs() > 20*time.Millisecond {
				t.Fatalf("frame %d shows at %v, not %v", shown[i].Pix[0], clock, due)
			}
			clock += time.Duration(delay) * 10 * time.Millisecond
		}
		if (clock - rate.Time(int64(frames))).Abs() >= 40*time.Millisecond {
			t.Fatalf("it lasts %v", clock)
		}
	})
}

func TestGIFSizeLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	wantError(t, startWith(t, "a.gif", 0).Add(cells(1, 65536, 0)), "1x65536", "65535")
	wantFiles(t)
	last := cells(65535, 1, 1)
	must(t, startWith(t, "a.gif", 0, cells(65535, 1, 0), last).Finish())
	if _, shown := playGIF(t, "a.gif"); !bytes.Equal(shown[1].Pix, last.Pix) {
		t.Error("the widest film differs from its frames")
	}
}

// BenchmarkGIF films 500 frames of 1024x1024, with 20 scattered changes in each.
func BenchmarkGIF(b *testing.B) {
	path := filepath.Join(b.TempDir(), "a.gif")
	frame := cells(1024, 1024, 0)
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		film, err := video.Start(path, video.Options{})
		must(b, err)
		for n := range 500 {
			for range 20 {
				fill(frame, image.Rect(0, 0, 4, 4).Add(image.Pt(random.IntN(256), random.IntN(256)).Mul(4)), cellColours[n%len(cellColours)])
			}
			must(b, film.Add(frame))
		}
		must(b, film.Finish())
	}
}
