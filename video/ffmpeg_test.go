package video_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/video"
)

type stream struct {
	Width, Height int
	Frames        int    `json:"nb_read_frames,string"`
	Codec         string `json:"codec_name"`
	Pixels        string `json:"pix_fmt"`
	Matrix        string `json:"color_space"`
	Range         string `json:"color_range"`
	Rate          string `json:"r_frame_rate"`
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	needs.Slow(t)
	needs.Program(t, "ffmpeg")
	needs.Program(t, "ffprobe")
}

func output(t *testing.T, program string, arguments ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(program, append([]string{"-v", "error"}, arguments...)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

func probe(t *testing.T, path string) stream {
	t.Helper()
	var report struct{ Streams []stream }
	must(t, json.Unmarshal(output(t, "ffprobe", "-count_frames", "-show_streams", "-of", "json", "file:"+path), &report))
	if len(report.Streams) != 1 {
		t.Fatalf("%s has %d streams", path, len(report.Streams))
	}
	return report.Streams[0]
}

func TestFrameCountsAndSizes(t *testing.T) {
	needFFmpeg(t)
	for _, extension := range []string{"gif", "mpg", "mp4", "webm", "mov"} {
		for _, c := range []struct{ width, height, frames, fps int }{{1, 1, 1, 25}, {33, 17, 61, 60}, {4096, 2, 3, 1}} {
			t.Run(fmt.Sprint(extension, c), func(t *testing.T) {
				t.Parallel()
				path := filepath.Join(t.TempDir(), "a."+extension)
				must(t, startWith(t, path, c.fps, repeat(cells(c.width, c.height, 0), c.frames)...).Finish())
				width, height := c.width, c.height
				if extension != "gif" {
					width, height = width+width%2, height+height%2
				}
				if extension == "mpg" && width == 4096 {
					width += 2
				}
				frames := c.frames
				if extension == "gif" && c.fps == 60 {
					frames = 51 // a second's worth, and the last
				}
				if got := probe(t, path); got.Frames != frames || got.Width != width || got.Height != height {
					t.Errorf("got %+v, want %d frames of %dx%d", got, frames, width, height)
				}
			})
		}
	}
}

func TestFilmsLookLikeTheirFrames(t *testing.T) {
	needFFmpeg(t)
	for extension, codec := range map[string]string{"mpg": "mpeg2video", "mp4": "h264", "webm": "vp9"} {
		t.Run(extension, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "a."+extension)
			must(t, startWith(t, path, 30, cells(63, 47, 0), cells(63, 47, 1), cells(63, 47, 2)).Finish())
			if got, want := probe(t, path), (stream{64, 48, 3, codec, "yuv420p", "bt709", "tv", "30/1"}); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
			// The repeated edge completes the last cells.
			want := cells(64, 48, 2)
			const sharp = "neighbor+accurate_rnd+full_chroma_int" //nolint:misspell // ffmpeg's spelling
			raw := output(t, "ffmpeg", "-i", path, "-sws_flags", sharp, "-pix_fmt", "rgba", "-f", "rawvideo", "-")
			got := &image.RGBA{Pix: raw[len(raw)-len(want.Pix):]}
			if noise := meanError(got, want); noise > 6 {
				t.Errorf("the last frame has a mean error of %.2f", noise)
			}
			for _, colour := range cellColours {
				if shift := colourShift(got, want, colour); shift > 8 {
					t.Errorf("%v is shifted by %.1f", colour, shift)
				}
			}
		})
	}
}

// colourShift returns how far got is from colour, on average and in the worst
// channel, where want has that colour. Noise cancels, but a wrong matrix does not.
func colourShift(got, want *image.RGBA, colour color.RGBA) float64 {
	var pixels float64
	var sum [3]float64
	for i := 0; i < len(want.Pix); i += 4 {
		if [3]byte(want.Pix[i:]) != [3]byte{colour.R, colour.G, colour.B} {
			continue
		}
		pixels++
		for c := range sum {
			sum[c] += float64(got.Pix[i+c]) - float64(want.Pix[i+c])
		}
	}
	return max(math.Abs(sum[0]), math.Abs(sum[1]), math.Abs(sum[2])) / pixels
}

func TestMP4CanPlayWhileItDownloads(t *testing.T) {
	needs.Program(t, "ffmpeg") // the one quick test of the real program
	t.Chdir(t.TempDir())
	must(t, startWith(t, "a.mp4", 0, cells(16, 16, 0)).Finish())
	data, err := os.ReadFile("a.mp4")
	must(t, err)
	if index := bytes.Index(data, []byte("moov")); index < 0 || index > bytes.Index(data, []byte("mdat")) {
		t.Error("the index does not come before the frames")
	}
}

func TestAnMPGPlaysAtAnyRate(t *testing.T) {
	needFFmpeg(t)
	t.Chdir(t.TempDir())
	film := startWith(t, "a.mpg", 7)
	for i := range 14 {
		if err := film.Add(cells(32, 32, i)); err != nil {
			t.Fatal(err)
		}
	}
	if err := film.Finish(); err != nil {
		t.Fatal(err)
	}
	got, err := exec.Command("ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=r_frame_rate,nb_read_frames",
		"-of", "csv=p=0", "a.mpg").Output()
	if err != nil || !regexp.MustCompile(`^60/1,1(19|20|21)\b`).Match(got) {
		t.Errorf("two seconds at 7 frames a second became %s (%v)", got, err)
	}
}

func TestLimitsOfMPG(t *testing.T) {
	needFFmpeg(t)
	t.Chdir(t.TempDir())
	_, err := video.Start("a.mpg", video.Options{FPS: 500})
	wantError(t, err, "at most 240")
	wantError(t, startWith(t, "a.mpg", 0).Add(cells(16383, 1, 0)), "16383x1", "16382")
	wantFiles(t)
}

func TestWithoutFFmpeg(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", t.TempDir())
	wantError(t, video.Check("a.mp4"), "a.mp4", "install ffmpeg", ".gif, which needs nothing")
	must(t, video.Check("a.gif"))
	must(t, video.Check("a%d.png"))
	wantFiles(t)
}
