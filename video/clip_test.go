package video_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/video"
)

func openClip(t *testing.T, path string) *video.Clip {
	t.Helper()
	clip, err := video.OpenClip(path)
	must(t, err)
	t.Cleanup(func() { clip.Close() })
	return clip
}

func frameAt(t *testing.T, clip *video.Clip, at time.Duration, size image.Point) *image.NRGBA {
	t.Helper()
	frame, err := clip.At(at, size)
	must(t, err)
	return frame
}

func near(a, b color.NRGBA, by uint8) bool {
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)) <= by
}

func plain(c color.NRGBA) *image.NRGBA {
	return &image.NRGBA{Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, 32*16), Stride: 4 * 32, Rect: image.Rect(0, 0, 32, 16)}
}

func TestAlphaStaysStraightAndFilmsLoop(t *testing.T) {
	needs.Slow(t)
	needs.Program(t, "ffprobe")
	t.Chdir(t.TempDir())
	colours := []color.NRGBA{{200, 100, 50, 7}, {20, 220, 90, 128}, {40, 80, 220, 255}}
	rate := video.Rate{Frames: 30000, Seconds: 1001}
	for path, tolerance := range map[string]uint8{"x.mov": 0, "x.webm": 6, "%d.png": 0} {
		film, err := video.Start(path, video.Options{Rate: rate, Alpha: true})
		must(t, err)
		for _, c := range colours {
			must(t, film.Add(plain(c)))
		}
		must(t, film.Finish())
		clip, want := openClip(t, strings.Replace(path, "%d", "0", 1)), colours
		if path == "%d.png" {
			want = colours[:1]
		} else if clip.Rate != rate || clip.Length != rate.Time(3) {
			t.Errorf("%s has rate %v and length %v", path, clip.Rate, clip.Length)
		}
		for _, n := range []int{0, 1, 2, 3, 7} {
			if got := frameAt(t, clip, rate.Time(int64(n)), clip.Size).NRGBAAt(9, 9); !clip.Alpha || !near(got, want[n%len(want)], tolerance) {
				t.Errorf("%s: frame %d is %v", path, n, got)
			}
		}
	}
}

func TestClipsAreCroppedToTheirMiddle(t *testing.T) {
	t.Chdir(t.TempDir())
	green := color.NRGBA{0, 200, 0, 255}
	img := plain(color.NRGBA{255, 0, 0, 255})
	fill(img, image.Rect(8, 0, 24, 16), green)
	var file bytes.Buffer
	must(t, png.Encode(&file, img))
	must(t, os.WriteFile("x.png", file.Bytes(), 0o600))
	check := func(path string) {
		clip := openClip(t, path)
		frame := frameAt(t, clip, time.Hour, image.Pt(8, 8))
		if clip.Size != image.Pt(32, 16) || clip.Length != 0 || clip.Alpha || !near(frame.NRGBAAt(0, 0), green, 1) || !near(frame.NRGBAAt(7, 7), green, 1) {
			t.Errorf("%s is %v for %v, with a corner of %v", path, clip.Size, clip.Length, frame.At(0, 0))
		}
	}
	check("x.png")
	needs.Slow(t)
	output(t, needs.Program(t, "ffmpeg"), "-i", "x.png", "x.bmp")
	check("x.bmp")
}

func TestPhotographsAreTurnedUpright(t *testing.T) {
	t.Chdir(t.TempDir())
	img := plain(color.NRGBA{A: 255})
	fill(img, image.Rect(0, 0, 8, 8), color.White)
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, img, nil))
	for turn, corner := range []image.Point{{0, 0}, {0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}} {
		exif := append([]byte("\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), byte(turn), 0, 0)
		must(t, os.WriteFile("x.jpg", slices.Concat(exif, file.Bytes()[2:]), 0o600))
		clip := openClip(t, "x.jpg")
		if got := frameAt(t, clip, 0, clip.Size).NRGBAAt(corner.X, corner.Y); got.R < 200 || (clip.Size.X == 16) != (turn > 4) {
			t.Errorf("orientation %d: %v at %v of %v", turn, got, corner, clip.Size)
		}
	}
}

func TestSoundIsCutOrPaddedToTheFilm(t *testing.T) {
	t.Chdir(t.TempDir())
	needs.Slow(t)
	ffmpeg := needs.Program(t, "ffmpeg")
	output(t, ffmpeg, "-f", "lavfi", "-i", "sine=d=1", "x.wav")
	for path, frames := range map[string]int{"x.mp4": 5, "x.webm": 20, "x.mpg": 20, "x.mov": 5} {
		film, err := video.Start(path, video.Options{FPS: 10, Sound: "x.wav", Alpha: true})
		must(t, err)
		for range frames {
			must(t, film.Add(cells(16, 16, 0)))
		}
		must(t, film.Finish())
		if got := len(output(t, ffmpeg, "-i", path, "-ar", "1000", "-f", "u8", "-")); got < 100*frames-30 || got > 100*frames+30 {
			t.Errorf("%s has %d ms of sound", path, got)
		}
	}
	wantFiles(t, "x.mov", "x.mp4", "x.mpg", "x.wav", "x.webm")
}

func TestParseRate(t *testing.T) {
	for text, want := range map[string]video.Rate{
		"60": {60, 1}, "12.5": {25, 2}, "29.97": {30000, 1001}, "23.98": {24000, 1001}, "60000/1001": {60000, 1001},
		"0": {}, "0/0": {}, "1001": {}, "-5": {}, "fast": {},
	} {
		if got, err := video.ParseRate(text); got != want || (err != nil) != (want == video.Rate{}) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
		for frame := int64(0); want.Frames > 0 && frame < 1e7; frame += 997 {
			if got := want.Frame(want.Time(frame)); got != frame {
				t.Fatalf("%s: frame %d comes back as %d", text, frame, got)
			}
		}
	}
}
