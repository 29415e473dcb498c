package video

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/ffmpeg"
)

// A Clip is a picture or a film to be read. PNG and JPEG need nothing but Go; the
// rest need ffmpeg and ffprobe on the PATH. One frame is held at a time. Films in HDR or
// a wide gamut are brought into BT.709.
type Clip struct {
	Size   image.Point   // as it is shown: upright, and in square pixels
	Rate   Rate          // zero for a still
	Length time.Duration // 0 for a still, or if the file does not say
	Alpha  bool          // it may be transparent

	path    string
	still   image.Image
	track   int         // among the file's pictures and films
	decoder []string    // options that choose ffmpeg's decoder
	matrix  string      // the scale filter's name for the one that gives RGB
	colours *conversion // nil if they need none

	frame  *image.NRGBA
	raw    []byte // the frame as ffmpeg gives it
	stream *ffmpeg.Stream
	read   int64 // frames, over all loops
	inLoop int64 // of those, since the film last began
	held   bool  // the frame will never change
}

// OpenClip reads a clip's particulars. Follow it with [Clip.Close].
func OpenClip(path string) (*Clip, error) {
	c := &Clip{path: path}
	err := c.openStill()
	if errors.Is(err, errNoStill) {
		err = c.openThroughFFmpeg()
	}
	if errors.Is(err, errTiled) {
		err = c.openTiled()
	}
	if err != nil {
		return nil, c.explain(err)
	}
	return c, nil
}

func (c *Clip) explain(err error) error { return fmt.Errorf("cannot read %s: %w", c.path, err) }

// At returns the frame that shows at a time, which is valid until the next call. A
// film loops. It cannot go back, so an earlier time gets the latest frame again.
//
// The frame fills size, and what does not fit that shape is cropped evenly. The size
// of the first call holds for all.
func (c *Clip) At(at time.Duration, size image.Point) (*image.NRGBA, error) {
	if c.frame == nil {
		c.frame = image.NewNRGBA(image.Rectangle{Max: size})
		c.raw = c.frame.Pix
		if c.colours != nil && c.still == nil {
			c.raw = make([]byte, 2*len(c.frame.Pix))
		}
		if c.held = c.still != nil; c.held {
			cover(c.frame, c.still)
			c.still = nil
		}
	}
	for !c.held && (c.read == 0 || c.Rate != Rate{} && c.read <= c.Rate.Frame(at)) {
		if err := c.next(); err != nil {
			return nil, c.explain(err)
		}
	}
	return c.frame, nil
}

// next reads a frame, or else prepares to begin again.
func (c *Clip) next() (err error) {
	if c.stream == nil {
		if c.stream, err = ffmpeg.Start("ffmpeg", c.arguments()...); err != nil {
			return err
		}
	}
	switch _, err := io.ReadFull(c.stream, c.raw); {
	case err == nil:
		if c.colours != nil {
			c.colours.apply(c.frame.Pix, c.raw)
		}
		c.read, c.inLoop = c.read+1, c.inLoop+1
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("%w: check that the film plays", err)
	case c.inLoop == 0:
		return errors.New("it has no frames: check that the film plays")
	default:
		c.held, c.stream, c.inLoop = c.inLoop == 1, nil, 0
	}
	return nil
}

func (c *Clip) arguments() []string {
	size, shown := c.frame.Rect.Size(), middle(c.Size, c.frame.Rect.Size())
	const scale = "scale=%s:in_color_matrix=%s:flags=bicubic+accurate_rnd+full_chroma_int,format=%s"
	sides := fmt.Sprintf("%d:%d", size.X, size.Y)
	filters := fmt.Sprintf(scale, sides, c.matrix, c.pixels())
	if shown.Dx() > 32*size.X {
		// When it shrinks so far, ffmpeg 5 forgets the matrix. So the colours come first.
		filters = fmt.Sprintf(scale+","+scale, "iw:ih", c.matrix, c.pixels(), sides, "auto", c.pixels())
	}
	if shown.Size() != c.Size {
		filters = fmt.Sprintf("crop=iw*%d/%d:ih*%d/%d:exact=1,%s", shown.Dx(), c.Size.X, shown.Dy(), c.Size.Y, filters)
	}
	if c.Rate != (Rate{}) {
		// Phones and screen recorders space their frames unevenly.
		filters = "fps=" + c.Rate.fraction() + ":eof_action=pass," + filters
	}
	return append(slices.Concat(c.decoder, ffmpeg.Input(c.path)),
		"-nostdin", "-map", fmt.Sprintf("0:V:%d", c.track), "-vf", filters, "-f", "rawvideo", "pipe:1")
}

// pixels returns the layout to ask of ffmpeg.
func (c *Clip) pixels() string {
	if c.colours != nil {
		return "rgba64be"
	}
	return "rgba"
}

// Close ends any ffmpeg that is reading the clip.
func (c *Clip) Close() error {
	if c.stream == nil {
		return nil
	}
	return c.stream.Close()
}

// middle returns the largest part of a picture that has another's shape.
func middle(size, shape image.Point) image.Rectangle {
	part := image.Pt(min(size.X, max(1, (size.Y*shape.X+shape.Y/2)/shape.Y)), min(size.Y, max(1, (size.X*shape.Y+shape.X/2)/shape.X)))
	return image.Rectangle{Max: part}.Add(size.Sub(part).Div(2))
}
