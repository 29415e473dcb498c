package frei0r

import (
	"context"
	"image"
	"slices"

	"github.com/formic-lab/formic/live"
)

// An Instance is one use of a plugin. It is for one goroutine at a time.
type Instance struct {
	values
	inFFmpeg bool
	first    image.Image // the first frame seen
	editor   live.Editor
	painter  live.Painter
}

// New returns an instance for the host whose program or library is at that path.
func New(v live.Variant, caller string) *Instance {
	return &Instance{values: newValues(v, Params(v)), inFFmpeg: isFFmpeg(caller)}
}

// Update draws the frame for a time in the host's unit. Alpha is straight, and clip
// may be nil or dst.
func (in *Instance) Update(dst *image.RGBA, time float64, clip *image.RGBA) {
	if in.variant == live.Over && in.first == nil && clip != nil {
		in.first = &image.NRGBA{Pix: slices.Clone(clip.Pix), Stride: clip.Stride, Rect: clip.Rect}
	}
	s := in.settings()
	in.editor.Show(context.Background(), s, live.Moment{
		Seconds: toSeconds(time, in.unit == milliseconds || in.unit != seconds && in.inFFmpeg),
		Width:   dst.Rect.Dx(), Height: dst.Rect.Dy(),
		Clip: in.ground, ClipID: in.stillID,
	})
	in.painter.Straight = true
	in.painter.Draw(dst, s, in.editor.Field(), clip)
}

func (in *Instance) ground() image.Image {
	if in.still != nil {
		return in.still
	}
	return in.first
}

// Forget drops what is only kept for speed, which a panic may have left half changed.
func (in *Instance) Forget() { in.editor, in.painter = live.Editor{}, live.Painter{} }
