package perform

import (
	"context"
	"math"
	"time"

	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/video"
)

// Frames returns how many frames a film of that length has.
func Frames(length time.Duration, rate video.Rate) int64 {
	return max(1, int64(math.Round(length.Seconds()*rate.FPS())))
}

// Render plays from the start to a time, and tells progress the frames done.
//
// A frame has the clip of the moment when it comes on, and the field of the moment
// when it goes off. So the last is the end, and a beat shows while it is heard. If ctx
// ends, the frame in hand is the last. If every output fails, it stops, and leaves
// [Outputs.Finish] to say why.
func (o *Outputs) Render(ctx context.Context, p *player.Performance, length time.Duration, progress func(frames int64)) error {
	rate, filming := o.options.Rate, len(o.films) > 0
	frames, drawing := Frames(length, rate), filming || len(o.Stills) > 0
	for frame, stopped := int64(0), false; frame < frames && !stopped; frame++ {
		last := frame == frames-1
		painting := filming || drawing && last
		if painting && o.canvas == nil {
			o.canvas = newCanvas(p.Size())
		}
		if painting {
			o.canvas.lay(p.Backdrop(rate.Time(frame)))
		} else if drawing {
			p.Backdrop(rate.Time(frame)) // catching up at the end could not be interrupted
		}
		to := rate.Time(frame + 1)
		if last {
			to = length
		}
		if err := p.PlayTo(ctx, to); err != nil {
			return err
		}
		if painting {
			o.canvas.paint(p.Instrument)
		}
		stopped = filming && !o.film() || ctx.Err() != nil
		progress(frame + 1)
	}
	return nil
}
