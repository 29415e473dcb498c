//go:build plugin

package ofx

import (
	"context"
	"image"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/plugin/host"
)

// usualRate is the frames a second of a host that does not say.
const usualRate = 25

// A renderer is what an instance keeps from one render to the next, to save work.
type renderer struct {
	settings live.Settings
	editor   live.Editor
	painter  live.Painter
	scratch  image.RGBA
	// These two are here only so that a frame need not allocate them.
	ground ground
	until  untilAborted
}

// untilAborted ends when the host wants a render no more. That can only be polled, and
// only on the host's thread, which is how an editor uses it.
type untilAborted struct {
	context.Context
	effect effect
}

func (u *untilAborted) Err() error {
	if u.effect.aborted() {
		return context.Canceled
	}
	return nil
}

func (in *instance) render(c call) (status Status) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !host.Try("an OpenFX render", func() { status = in.draw(c) }) {
		in.renderer = renderer{} // it may be half changed
		return Failed
	}
	if status != done && c.effect.aborted() {
		return done // a host withholds images once it aborts, and that is no error to show
	}
	return status
}

func (in *instance) draw(c call) Status {
	if !c.in.exists() {
		return badHandle
	}
	r, time := &in.renderer, c.time()
	in.read(time)
	output := in.output.fetch(time)
	defer output.release()
	dst, ok := pictureOf(output)
	if !ok {
		return refuseFormat()
	} else if dst.data == nil {
		return Failed
	}
	window := c.in.rectangle("OfxImageEffectPropRenderWindow").Intersect(dst.bounds)
	if window.Empty() {
		return done
	}

	var clip picture
	if in.variant == live.Over {
		source := in.source.fetch(time)
		defer source.release()
		if clip, ok = pictureOf(source); !ok || clip.data != nil && clip.pixelLen != dst.pixelLen {
			return refuseFormat()
		}
		if r.settings.Get(live.Mix) == 0 {
			copyWindow(&dst, &clip, window)
			return done
		}
	}
	frame, shape := in.place(c, output)
	if !drawable(frame) {
		host.Logf("OpenFX: refused a size of %v", frame.Size())
		return Failed
	}
	if !in.show(c, frame, shape) {
		return Failed
	}
	r.paint(&dst, &clip, window, frame)
	return done
}

func refuseFormat() Status {
	host.Logf("OpenFX: refused an image: all must be RGBA, and of one depth, which is byte, short or float")
	return badFormat
}

// show brings the field to the time of a render, unless the host aborts that.
func (in *instance) show(c call, frame image.Rectangle, shape image.Point) bool {
	const frameRate = "OfxImageEffectPropFrameRate"
	r, time := &in.renderer, c.time()
	rate := positive(in.output.properties.double(frameRate, 0, 0), positive(c.effect.properties().double(frameRate, 0, 0), usualRate))
	m := live.Moment{Seconds: (time - float64(in.startFrame.whole(time, 0))) / rate, Width: shape.X, Height: shape.Y}
	if r.settings.Get(live.Pattern) == live.Clip {
		seed := in.source.fetch(in.seedTime(time))
		defer seed.release()
		defer func() { r.ground = ground{} }()
		r.ground.picture, _ = pictureOf(seed) // without one the ground is empty
		r.ground.frame = frame
		m.Clip, m.ClipID = r.ground.image, r.ground.id(int(r.settings.Get(live.CellSize)))
	}
	r.until = untilAborted{context.Background(), c.effect}
	if r.until.Err() != nil {
		return false // before a seed that was withheld costs the checkpoints
	}
	_, ok := r.editor.Show(&r.until, &r.settings, m)
	return ok
}
