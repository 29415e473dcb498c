package liveroom

import (
	"bytes"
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
	id         string         // by which the script keeps it
	ready      bool           // its first frame has come
	file       stage.Document // a film that the command can read, if there is one
	frame      *image.RGBA    // the latest
	frames     int
	first      []byte       // a film's first frame, with which each take begins
	ground     *image.NRGBA // what the field was last laid from
	scaled     *image.RGBA  // a picture, for the screen
}

// setClip takes "kind id name". It is blank until the script feeds its first frame.
func (r *room) setClip(value string) error {
	kind, file, _ := strings.Cut(value, " ")
	id, name, err := splitFile(file)
	if err != nil || kind != picture && kind != film && kind != camera {
		return errors.New("choose a picture, a film or the camera")
	}
	blank := image.NewRGBA(image.Rectangle{Max: fit(r.options.Size, image.Pt(movingSide, movingSide))})
	return r.useClip(&clip{kind: kind, id: id, name: name, frame: blank})
}

// splitFile takes the "id name" of a file that the script keeps.
func splitFile(value string) (id, name string, err error) {
	id, name, _ = strings.Cut(value, " ")
	if id == "" || len(id) > 64 || name == "" {
		err = errors.New("choose a file")
	}
	return id, words.Clip(name, 150), err
}

// takeFilm takes a clip's ID, and its file.
func (r *room) takeFilm(id string, data []byte) {
	// Only these two containers reach ffmpeg: others, such as playlists, can name files.
	switch c := r.clip; {
	case c == nil || c.id != id || !r.ffmpeg:
	case len(data) > 8 && string(data[4:8]) == "ftyp":
		c.file = stage.Document{Name: "clip.mp4", Data: bytes.Clone(data)}
	case bytes.HasPrefix(data, []byte("\x1a\x45\xdf\xa3")):
		c.file = stage.Document{Name: "clip.webm", Data: bytes.Clone(data)}
	}
}

// takeFrame takes "id WxH", and pixels with straight alpha. The take is played again over a first frame.
func (r *room) takeFrame(value string, pix []byte, first bool) error {
	id, value, _ := strings.Cut(value, " ")
	size, err := setting.Flat().Parse(value)
	if err != nil || max(size.X, size.Y) > maxSide || len(pix) != 4*size.X*size.Y {
		return errors.New("a frame of the clip has the wrong size: choose the clip again")
	}
	c := r.clip
	if c == nil || c.id != id || !first && (!c.ready || c.frame.Rect.Size() != size) {
		return nil // it was on its way when the clip was changed
	}
	if first {
		*c = clip{kind: c.kind, id: id, name: c.name, file: c.file, ready: true}
		c.frame = image.NewRGBA(image.Rectangle{Max: size})
	}
	copy(c.frame.Pix, pix)
	if c.kind != camera {
		premultiply(c.frame.Pix)
	}
	c.frames++
	if !first {
		return nil
	}
	if c.kind == film {
		c.first = slices.Clone(c.frame.Pix)
	}
	return r.retake(r.moment())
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

// useClip begins a take over a clip, or with nil as the source. A take that lacks its clip goes on over the new one.
func (r *room) useClip(c *clip) error {
	variant := live.Over
	if c == nil {
		variant = live.Source
	}
	was := r.clip
	r.clip = c
	switch {
	case r.draft != nil:
		r.start = r.settingsFor(variant)
	case c != nil && was != nil && !was.ready:
		return r.retake(r.moment())
	case c != was:
		r.restart(r.settingsFor(variant), 0)
	}
	return nil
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
