package video

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/ffmpeg"
)

// A codec is a format that ffmpeg writes.
type codec struct {
	name     string
	muxer    string
	encoder  string
	options  string
	pixels   string // ffmpeg's name for their layout
	transfer string // the colour tag for the frames' gamma; "" if they stay RGB
	sound    string // the sound track's encoder
	maxSide  int
	padSide  func(side int) int
	rates    []int // the only frame rates allowed, in order; nil for any
}

// sRGB is the true transfer of the frames. Tagged as BT.709, they look washed
// out in players that manage colour.
const sRGB = "iec61966-2-1"

func h264In(container string) *codec {
	return &codec{
		name: container, muxer: strings.ToLower(container), encoder: "libx264",
		options: "-preset veryfast -tune animation -crf 14 -movflags +faststart",
		pixels:  "yuv420p", transfer: sRGB, sound: "aac", maxSide: 16384, padSide: even,
	}
}

func webmOf(pixels string) *codec {
	return &codec{
		name: "WebM", muxer: "webm", encoder: "libvpx-vp9",
		options: "-crf 16 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen",
		pixels:  pixels, transfer: sRGB, sound: "libopus", maxSide: 16384, padSide: even,
	}
}

// animation is QuickTime's run-length codec. It is lossless, and on cells it is far
// quicker and smaller than ProRes 4444.
var animation = &codec{
	name: "MOV", muxer: "mov", encoder: "qtrle", options: "-g 30",
	pixels: "argb", sound: "pcm_s16le", maxSide: 16384,
}

// mpg is MPEG-2, which unlike MPEG-1 has colour tags and low frame rates.
var mpg = &codec{
	name: "MPG", muxer: "vob", encoder: "mpeg2video",
	options: "-qscale:v 2 -g 50",
	pixels:  "yuv420p", transfer: "bt709", sound: "mp2", maxSide: 16382,
	padSide: func(side int) int {
		// The header holds a side's low twelve bits, which may not all be zero.
		if side = even(side); side%4096 == 0 {
			side += 2
		}
		return side
	},
	rates: []int{1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20, 24, 25, 30, 32, 36, 40, 45, 48, 50, 60, 72, 75, 80, 90, 96, 100, 120, 150, 180, 200, 240},
}

// even rounds up, since yuv420p stores one hue for each 2x2 pixels.
func even(side int) int { return side + side%2 }

func (c *codec) checkSize(size image.Point) error { return checkSides(c.name, size, c.maxSide) }

// storedRate returns the rate that the file has. Where the format lacks r, that is a multiple of
// it or else a high one, which ffmpeg reaches by repeating frames, so the film plays as fast as was asked.
func (c *codec) storedRate(r Rate) (Rate, error) {
	television := r.Seconds == 1001 && slices.Contains([]int{24000, 30000, 60000}, r.Frames)
	if television || c.rates == nil {
		return r, nil
	}
	i := slices.IndexFunc(c.rates, func(fps int) bool { return fps*r.Seconds%r.Frames == 0 })
	if i < 0 {
		i = slices.IndexFunc(c.rates, func(fps int) bool { return float64(fps) >= max(60, r.FPS()) })
	}
	if i < 0 {
		return r, fmt.Errorf("%s has at most %d frames a second: use fewer, or write .mp4", c.name, slices.Max(c.rates))
	}
	return Rate{c.rates[i], 1}, nil
}

// arguments makes ffmpeg read raw frames from its standard input into path.
func (c *codec) arguments(size image.Point, r Rate, path string) []string {
	stored, _ := c.storedRate(r) // it was checked at the start
	sent := "rgba"
	if c.isYUV() {
		sent = c.pixels
	}
	return slices.Concat(
		strings.Fields("-hide_banner -loglevel error -xerror -y"),
		[]string{"-f", "rawvideo", "-pixel_format", sent, "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y)},
		[]string{"-framerate", r.fraction(), "-i", "pipe:0", "-pix_fmt", c.pixels},
		c.colourTags(),
		[]string{"-r", stored.fraction(), "-c:v", c.encoder},
		strings.Fields(c.options),
		[]string{"-f", c.muxer, ffmpeg.File(path)},
	)
}

func (c *codec) isYUV() bool { return c.transfer != "" }

func (c *codec) colourTags() []string {
	if !c.isYUV() {
		return nil
	}
	// Newer versions of ffmpeg take the tags from the frames, older ones from the options.
	return strings.Fields("-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=" + c.transfer +
		" -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc " + c.transfer)
}

// dubArguments makes ffmpeg copy a silent film to path, with a sound that is cut or
// padded to the film's length.
func (c *codec) dubArguments(silent, sound string, length time.Duration, path string) []string {
	arguments := []string{
		"-hide_banner", "-loglevel", "error", "-nostdin", "-y",
		"-fflags", "+genpts", "-f", strings.Replace(c.muxer, "vob", "mpeg", 1), "-i", ffmpeg.File(silent),
	}
	arguments = append(append(arguments, ffmpeg.Input(sound)...),
		"-map", "0:v", "-map", "1:a:0", "-map_chapters", "-1", "-c:v", "copy", "-c:a", c.sound, "-b:a", "192k",
		// The sound starts with the film, whatever its own stamps say, as it does for the ear.
		"-af", fmt.Sprintf("asetpts=N/SR/TB,aformat=sample_rates=48000:channel_layouts=mono|stereo,apad,atrim=end=%.6f", length.Seconds()),
	)
	if c.muxer == "mp4" || c.muxer == "mov" {
		arguments = append(arguments, "-movflags", "+faststart")
	}
	return append(arguments, "-f", c.muxer, ffmpeg.File(path))
}
