package video_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/video"
)

// makeClip has ffmpeg write the file that ends the arguments, in the working folder.
func makeClip(t *testing.T, arguments string) *video.Clip {
	t.Helper()
	fields := strings.Fields("-v error -y " + arguments)
	needs.Slow(t)
	output(t, needs.Program(t, "ffmpeg"), fields...)
	return openClip(t, fields[len(fields)-1])
}

func TestClipsKeepTheirColours(t *testing.T) {
	t.Chdir(t.TempDir())
	red := color.NRGBA{200, 40, 40, 255}
	const (
		red601, red709 = "y=91:u=104:v=198", "y=80:u=112:v=198"
		hlg            = "colorspace=bt2020nc:color_primaries=bt2020:color_trc=arib-std-b67"
		pq             = "colorspace=bt2020nc:color_primaries=bt2020:color_trc=smpte2084"
	)
	// The samples of 10 bits are those that ffmpeg's zscale gives for red, with white at 203 nits.
	for i, c := range []struct {
		size, pixels, samples, tags string
		want                        color.NRGBA
	}{
		{"1280x720", "yuv420p", red709, "range=tv", red},
		{"1280x536", "yuv420p", red709, "range=tv", red},
		{"1280x720", "yuv420p", red601 + ",format=bgr0", "range=pc", red},
		{"720x576", "yuv420p", red601, "range=tv", red},
		{"1280x720", "yuv420p", red601, "colorspace=smpte170m", red},
		{"64x64", "yuv420p", red709, "colorspace=bt709", red},
		{"64x64", "yuv420p10le", "y=356:u=438:v=656", hlg, red},
		{"64x64", "yuv420p10le", "y=364:u=461:v=593", pq, red},
		{"64x64", "yuv420p10le", "y=393:u=428:v=678", "colorspace=bt2020nc:color_primaries=bt2020", red},
		{"64x64", "yuv420p10le", "y=357:u=447:v=734", "colorspace=bt709:color_primaries=smpte432", red},
		// White paper leaves room for highlights, and black stays black.
		{"64x64", "yuv420p10le", "y=721:u=512:v=512", hlg, color.NRGBA{232, 232, 232, 255}},
		{"64x64", "yuv420p10le", "y=940:u=512:v=512", pq, color.NRGBA{255, 255, 255, 255}},
		{"64x64", "yuv420p10le", "y=64:u=512:v=512", pq, color.NRGBA{0, 0, 0, 255}},
	} {
		tags := strings.NewReplacer("range=", " -color_range ", "colorspace=", " -colorspace ",
			":color_primaries=", " -color_primaries ", ":color_trc=", " -color_trc ").Replace(c.tags)
		clip := makeClip(t, "-f lavfi -i nullsrc=d=0.08:s="+c.size+",format="+c.pixels+",lutyuv="+c.samples+
			",setparams="+c.tags+tags+" -c:v ffv1 x.mkv")
		side := []int{8, 48}[min(i, 1)] // an extreme scale takes another path
		if got := frameAt(t, clip, 0, image.Pt(side, side)).NRGBAAt(4, 4); !near(got, c.want, 3) {
			t.Errorf("%v gives %v", c, got)
		}
		clip.Close()
	}
}

func TestClipsHaveTheRateThatWasMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	const uneven = "r=30:d=2,settb=1/90000,setpts=(N/30+0.012*sin(N*N))/TB -fps_mode passthrough " +
		"-enc_time_base 1/90000 -video_track_timescale 90000 "
	for arguments, want := range map[string]video.Rate{
		uneven + "x.mp4":             {30, 1},
		"r=6698/223:d=1 x.mkv":       {30, 1},
		"r=30000/1001:d=1 x.mp4":     {30000, 1001},
		"r=29.5:d=1 x.mp4":           {59, 2},
		"r=12.5:d=1 x.gif":           {25, 2},
		"r=100/17:d=3 x.gif":         {100, 17},
		"d=1 -frames:v 1 x.gif":      {},
		"d=1 -frames:v 1 x.avif":     {},
		"d=1 -cpu-used 8 x.avif":     {25, 1},
		"d=1 -flags +ildct x.ts":     {25, 1},
		"d=1 -final_delay 200 x.gif": {25, 1},
	} {
		if got := makeClip(t, "-f lavfi -i testsrc=s=32x32:"+arguments).Rate; got != want {
			t.Errorf("%s has the rate %v, want %v", arguments, got, want)
		}
	}
}

func TestTilesAreJoinedOrNamed(t *testing.T) {
	needs.Slow(t)
	ffprobe := needs.Program(t, "ffprobe")
	clip, err := video.OpenClip("testdata/tiled.avif")
	if err != nil {
		wantError(t, err, "grid of tiles")
		if bytes.HasPrefix(output(t, ffprobe, "-version"), []byte("ffprobe version 9")) {
			t.Error("this ffmpeg joins tiles")
		}
		return
	}
	frame := frameAt(t, clip, time.Second, image.Pt(128, 128))
	tiles := map[color.NRGBA]bool{}
	for i := range 4 {
		tiles[frame.NRGBAAt(32+i%2*64, 32+i/2*64)] = true
	}
	if clip.Size != image.Pt(128, 128) || clip.Rate != (video.Rate{}) || len(tiles) != 4 {
		t.Errorf("it is %v at %v, in the colours %v", clip.Size, clip.Rate, tiles)
	}
}
