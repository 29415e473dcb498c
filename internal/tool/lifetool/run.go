package lifetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/output"
)

// A Run is a world on its way to its last step.
type Run struct {
	Now World
	End int64
	Look
}

var errNoOutput = errors.New("no output can be written")

// run plays, writes the files and reports. It goes on past an output that fails, unless all have.
func (c *command) run(ctx context.Context) (tool.Report, error) {
	g, onGraph := c.Now.(*Graph)
	if onGraph && (c.env.Watch || c.outputs.Has(output.FilmExt, pictures, networks)) {
		if err := g.Graph.LayOut(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.checkOutputs(); err != nil {
		return nil, err
	}
	if err := c.seekRepeat(ctx); err != nil {
		return nil, err
	}
	r, err := c.startRecording(ctx)
	if err != nil {
		return nil, err
	}
	if c.env.Watch {
		err = c.watch(ctx, &c.Run, c.env.Given("steps") || c.until != "")
	} else {
		err = c.play(ctx, r)
	}
	if err = cmp.Or(err, c.finding.err); errors.Is(err, context.Canceled) {
		c.env.Interrupt()
	}
	result, ok := reportOfStop(err)
	if !ok {
		return nil, err
	}
	err = errors.Join(r.Finish(ctx), c.outputs.Write(ctx, &c.Run))
	return c.complete(result), err
}

func (c *command) play(ctx context.Context, r *recording) error {
	bar := c.env.Progress("step", c.End)
	defer bar.Close()
	r.addRow()
	r.addFrame()
	for c.Now.Steps() < c.End {
		// A world is asked for all the steps that it may take at once, but is stopped to move the bar.
		moment, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
		err := c.playOn(moment, r)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			err = ctx.Err()
		}
		if err != nil {
			r.addFrame()
			return err
		}
		bar.Set(c.Now.Steps())
	}
	return nil
}

// playOn steps and records until the run or the context ends.
func (c *command) playOn(ctx context.Context, r *recording) error {
	for w := c.Now; w.Steps() < c.End; {
		if err := w.Step(ctx, min(c.End-w.Steps(), r.stepsToNext())); err != nil {
			return err
		}
		r.addRow()
		if w.Steps() == c.End || w.Steps()%r.every == 0 {
			r.addFrame()
		}
		if r.AllFailed() {
			return errNoOutput
		}
	}
	return nil
}

// A recording gives films their frames, and tables the population.
type recording struct {
	*cells.Recording
	world World
	draw  func() *image.RGBA
	every int64 // steps between pictures
	hold  int64 // frames for each picture
	drawn int64 // the step of the last
	row   []byte
}

func (c *command) startRecording(ctx context.Context) (r *recording, err error) {
	r = &recording{world: c.Now, drawn: -1}
	r.every, r.hold = c.filmPace()
	r.Recording, err = cells.Record(ctx, c.env.Files, c.outputs, c.pace.Rate, "step,population")
	if err == nil && r.Rolling() {
		r.draw, err = c.Now.film(ctx, c.Look, c.End)
	}
	return r, err
}

// filmPace fills the film's length. On the grid it takes steps an odd number apart, so that
// blinkers blink, or holds each of a few for up to a second.
func (c *command) filmPace() (every, hold int64) {
	if c.pace.Every > 0 {
		return c.pace.Every, 1
	}
	frames := max(1, int64(c.pace.Length.Seconds()*c.pace.Rate.FPS()))
	every = 1 + max(0, c.End-1)/frames
	if c.Graph != "" {
		return every, 1
	}
	return every | 1, min(frames/max(1, c.End), c.pace.Rate.FramesIn(time.Second))
}

// stepsToNext returns how far off the next row or frame is: the most there can be, if none is wanted.
func (r *recording) stepsToNext() int64 {
	switch {
	case r.Tabling():
		return 1
	case r.Rolling():
		return r.every - r.world.Steps()%r.every
	}
	return math.MaxInt64
}

func (r *recording) addRow() {
	if r.Tabling() {
		r.row = fmt.Appendf(r.row[:0], "%d,%d\n", r.world.Steps(), r.world.Count())
		r.AddRow(r.row)
	}
}

// addFrame gives the films the present step, unless they have it.
func (r *recording) addFrame() {
	if !r.Rolling() || r.drawn == r.world.Steps() {
		return
	}
	r.drawn = r.world.Steps()
	frame := r.draw()
	r.Add(frame)
	for range r.hold - 1 {
		r.Hold(frame)
	}
}
