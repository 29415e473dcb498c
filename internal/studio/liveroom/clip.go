package liveroom

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// The kinds of clip.
const (
	picture = "picture"
	film    = "film"
	camera  = "camera"
)

// movingSide is the longest side of a moving clip's frames, which all cross to the engine.
const movingSide = 854

// A clip is frames that the browser has decoded.
type clip struct {
	kind, name string
	file       stage.Document // a film that the command can read, if there is one
	frame      *image.RGBA    // the latest
	frames     int
	first      []byte       // a film's first frame, with which each take begins
	ground     *image.NRGBA // what the field was last laid from
	scaled     *image.RGBA  // a picture, for the screen
}

// expectClip takes "kind name", and a film's bytes. The clip is used from its first frame.
func (r *room) expectClip(value string, data []byte) error {
	kind, name, _ := strings.Cut(value, " ")
	if kind != picture && kind != film && kind != camera {
		return errors.New("a clip is a picture, a film or the camera")
	}
	r.nextClip = &clip{kind: kind, name: words.Clip(name, 200)}
	// Only these two containers reach ffmpeg: others, such as playlists, can name files.
	switch {
	case kind != film || !r.ffmpeg:
	case len(data) > 8 && string(data[4:8]) == "ftyp":
		r.nextClip.file = stage.Document{Name: "clip.mp4", Data: bytes.Clone(data)}
	case bytes.HasPrefix(data, []byte("\x1a\x45\xdf\xa3")):
		r.nextClip.file = stage.Document{Name: "clip.webm", Data: bytes.Clone(data)}
	}
	return nil
}

// takeFrame takes "WxH", and pixels with straight alpha.
func (r *room) takeFrame(value string, pix []byte) error {
	size, err := setting.Flat().Parse(value)
	if err != nil || max(size.X, size.Y) > maxSide || len(pix) != 4*size.X*size.Y {
		return errors.New("a frame of the clip has the wrong size: choose the clip again")
	}
	c := cmp.Or(r.nextClip, r.clip)
	if r.nextClip == nil && (c == nil || c.frame.Rect.Size() != size) {
		return nil // it was on its way when the clip was removed
	}
	if c.frame == nil {
		c.frame = image.NewRGBA(image.Rectangle{Max: size})
	}
	copy(c.frame.Pix, pix)
	if c.kind != camera {
		premultiply(c.frame.Pix)
	}
	c.frames++
	if c == r.nextClip {
		if c.kind == film {
			c.first = slices.Clone(c.frame.Pix)
		}
		r.useClip(c)
	}
	return nil
}

func premultiply(pix []byte) {
	for i := 3; i < len(pix); i += 4 {
		if alpha := uint32(pix[i]); alpha != 255 {
			for k := i - 3; k < i; k++ {
				pix[k] = uint8((uint32(pix[k])*alpha + 127) / 255)
			}
		}
	}
}

// useClip begins a take over a clip, or with nil as the source.
func (r *room) useClip(c *clip) {
	r.nextClip = nil
	if c == nil && r.clip == nil {
		return
	}
	variant := live.Over
	if c == nil {
		variant = live.Source
	}
	r.clip = c
	r.begin(r.settingsFor(variant), cue.Sheet{})
}

// At implements [livetool.Clip]. It is called only to lay the ground.
func (c *clip) At(_ time.Duration, size image.Point) (*image.NRGBA, error) {
	if c.ground == nil || c.ground.Rect.Size() != size {
		c.ground = image.NewNRGBA(image.Rectangle{Max: size})
	} else if c.kind == picture {
		return c.ground, nil
	}
	from := c.frame.Rect.Size()
	for y := range size.Y {
		row := c.frame.Pix[(2*y+1)*from.Y/(2*size.Y)*c.frame.Stride:]
		out := c.ground.Pix[y*c.ground.Stride:]
		for x := range size.X {
			p := [4]byte(row[4*((2*x+1)*from.X/(2*size.X)):])
			if alpha := uint32(p[3]); alpha != 0 && alpha != 255 {
				for k := range 3 {
					p[k] = uint8((uint32(p[k])*255 + alpha/2) / alpha)
				}
			}
			*(*[4]byte)(out[4*x:]) = p
		}
	}
	return c.ground, nil
}

// shown returns the frame to draw over. Only a picture is scaled to the size wanted.
func (c *clip) shown(size image.Point) *image.RGBA {
	if c.kind != picture || size == c.frame.Rect.Size() {
		return c.frame
	}
	if c.scaled == nil || c.scaled.Rect.Size() != size {
		c.scaled = image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Scale(c.scaled, c.scaled.Rect, c.frame, c.frame.Rect, draw.Src, nil)
	}
	return c.scaled
}

// input returns the film itself, or else the still from which the ground was last laid,
// over which the ants end as they do here.
func (c *clip) input() stage.Input {
	if c.file.Name != "" {
		return stage.Bytes(c.file.Name, c.file.Data)
	}
	return stage.Input{Name: "clip.png", Write: func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, c.ground)
	}}
}

// caveat says how the command differs from the screen.
func (r *room) caveat() string {
	const still = "exports have a still: the frame that the ground was last laid from."
	switch c := r.clip; {
	case c == nil:
		return ""
	case c.kind == picture:
		return "It is not in the link."
	case c.kind == camera:
		return "The camera is not recorded, so " + still
	case !r.ffmpeg:
		return "There is no ffmpeg here to read a video, so " + still
	case c.file.Name == "":
		return "This is no MP4, MOV or WebM of up to 60 MiB, so " + still
	}
	return "It is not in the link. Exports decode it with ffmpeg, so ants on its ground may take other paths."
}
