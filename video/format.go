package video

import (
	"errors"
	"fmt"
	"image"

	"github.com/formic-lab/formic/internal/safefile"
)

// A format is a kind of film.
type format interface {
	// check says whether path could be written now.
	check(path string, opts Options) error
	checkSize(size image.Point) error
	start(path string, opts Options) (encoder, error)
}

var singleFileFormats = map[string]format{
	".gif":  gifFormat{},
	".mpg":  mpg,
	".mpeg": mpg,
	".mp4":  h264In("MP4"),
	".mov":  h264In("MOV"),
	".webm": webmOf("yuv420p"),
}

// alphaFormats take the place of those above for [Options.Alpha].
var alphaFormats = map[string]format{".mov": animation, ".webm": webmOf("yuva420p")}

// KeepsAlpha reports whether the film that path names heeds [Options.Alpha].
func KeepsAlpha(path string) bool {
	return IsFilm(path) && (safefile.Extension(path) == ".png" || alphaFormats[safefile.Extension(path)] != nil)
}

// KeepsSound reports whether the film that path names heeds [Options.Sound].
func KeepsSound(path string) bool {
	_, ok := formatOf(path).(*codec)
	return ok
}

func formatFor(path string, opts Options) format {
	if f := alphaFormats[safefile.Extension(path)]; f != nil && opts.Alpha {
		return f
	}
	return formatOf(path)
}

// formatOf returns nil if path names no film.
func formatOf(path string) format {
	if n, ok := parseNumbering(path); ok {
		return n
	}
	return singleFileFormats[safefile.Extension(path)]
}

// IsFilm reports whether path names a film. It does if it ends in .gif, .mpg,
// .mpeg, .mp4, .mov or .webm, in any letter case. It also does if it ends in
// .png, .jpg, .jpeg, .ppm, .pgm or .pbm and its last element holds one place for the frame's
// number, such as %d or %04d. Any other % is an ordinary character.
func IsFilm(path string) bool { return formatOf(path) != nil }

// Check says, before a long run, whether the film that path names can be made:
// the place is writable, and ffmpeg is there with the right encoder if the
// format needs it. It leaves nothing behind.
func Check(path string) error { return check(path, Options{}) }

func check(path string, opts Options) error {
	f := formatFor(path, opts)
	if f == nil {
		return safefile.Explain(path, errors.New("it does not name a film: end it in .gif, .mp4, .webm, .mov or .mpg, or number the frames as in frame%04d.png"))
	}
	return safefile.Explain(path, f.check(path, opts))
}

func checkSides(formatName string, size image.Point, maxSide int) error {
	if max(size.X, size.Y) > maxSide {
		return fmt.Errorf("a %dx%d frame is too large for %s: keep each side within %d pixels", size.X, size.Y, formatName, maxSide)
	}
	return nil
}
