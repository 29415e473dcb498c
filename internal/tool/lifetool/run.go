package lifetool

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/formic-lab/formic/internal/tool"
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
	r, err := c.startRecording(ctx)
	if err != nil {
		return nil, err
	}
	if c.env.Watch {
		err = c.watch(ctx, &c.Run, c.env.Given("steps"))
	} else {
		err = c.play(ctx, r)
	}
	if errors.Is(err, context.Canceled) {
		c.env.Interrupt()
	}
	result, ok := reportOfStop(err)
	if !ok {
		return nil, err
	}
	err = errors.Join(r.finish(ctx), c.outputs.Write(ctx, &c.Run))
	return c.complete(result), err
}

func (c *command) play(ctx context.Context, r *recording) error {
	bar := c.env.Progress("step", c.End)
	defer bar.Close()
	w := c.Now
	onlyRecords := c.outputs.Has() && len(c.outputs.Paths(output.FilmExt, ".csv")) == len(c.outputs.Paths())
	r.addRow()
	r.addFrame()
	// Steps are taken in parts that last a moment each, to keep the bar moving.
	part, partEnd := int64(1), int64(1)
	for began := time.Now(); w.Steps() < c.End; {
		if err := w.Step(ctx, min(min(partEnd, c.End)-w.Steps(), r.stepsToNext())); err != nil {
			r.addFrame()
			return err
		}
		r.addRow()
		if w.Steps() == c.End || w.Steps()%r.every == 0 {
			r.addFrame()
		}
		if onlyRecords && r.stepsToNext() == math.MaxInt64 {
			return errNoOutput
		}
		if w.Steps() < partEnd {
			continue
		}
		bar.Set(w.Steps())
		if time.Since(began) < 50*time.Millisecond {
			part = min(2*part, MaxSteps)
		} else {
			part = max(1, part/2)
		}
		partEnd += part
		began = time.Now()
	}
	return nil
}
