package video

import (
	"bytes"
	"errors"
	"image"
	"io"
	"slices"

	"github.com/formic-lab/formic/internal/ffmpeg"
	"github.com/formic-lab/formic/internal/lazy"
)

// tileGrid matches the head of an AVIF or HEIC file that lists a grid among its items.
var tileGrid = lazy.Compile(`(?s)^.{4}ftyp.*infe[\x02\x03].{5,9}grid`)

var errTiled = errors.New("it is a grid of tiles, which this ffmpeg cannot join: " +
	"save it as PNG or JPEG, or update ffmpeg")

// openTiled has ffmpeg join the tiles. Older versions fail, or give one tile without a word.
func (c *Clip) openTiled() error {
	r, err := probe(c.path)
	if errors.Is(err, ffmpeg.ErrMissing) {
		return err
	}
	if err != nil || len(r.Streams) < 2 {
		return errTiled
	}
	c.colours = newConversion(r.Streams[0].Transfer, r.Streams[0].Primaries)
	out, err := ffmpeg.Start("ffmpeg", append(ffmpeg.Input(c.path), "-nostdin", "-frames:v", "1",
		"-pix_fmt", c.pixels(), "-c:v", "png", "-compression_level", "1", "-f", "image2pipe", "pipe:1")...)
	if err != nil {
		return err
	}
	defer out.Close()
	joined, err := io.ReadAll(out)
	if err != nil || len(joined) == 0 {
		return errTiled
	}
	if err := c.decodeStill(bytes.NewReader(joined), joined); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Streams, func(s streamReport) bool { return s.Width*s.Height == c.Size.X*c.Size.Y }) {
		return errTiled
	}
	if deep, ok := c.still.(*image.NRGBA64); ok {
		converted := image.NewNRGBA(deep.Rect)
		c.colours.apply(converted.Pix, deep.Pix)
		c.still = converted
	}
	return nil
}
