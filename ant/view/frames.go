package view

import (
	"cmp"
	"context"
	"errors"
	"image"
	"iter"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
)

// Options say what [Frames] films. The zero value works.
type Options struct {
	// Steps is the most rounds to run; a negative number runs backwards. 0 is 12,000, in which
	// Langton's ant reaches its highway.
	Steps int64
	// Age colours cells by when they were painted.
	Age bool
	Look
	Pace
}

// Frames runs w, and yields the pictures of a film, all of one size. Each is valid until the next.
// The film ends early if every ant leaves, and with an error if ctx ends or the cells fill their memory.
func Frames(ctx context.Context, w *ant.World, o Options) iter.Seq2[image.Image, error] {
	return func(yield func(image.Image, error) bool) {
		if err := o.play(ctx, w, yield); err != nil {
			yield(nil, err)
		}
	}
}

func (o Options) play(ctx context.Context, w *ant.World, yield func(image.Image, error) bool) error {
	film := Film{World: w, Ending: ant.Ending{Rounds: cmp.Or(o.Steps, 12_000)}, Look: o.Look, Pace: o.Pace}
	run, err := ant.NewRun(w, nil, film.Ending)
	if err != nil {
		return err
	}
	run.Engine = leap.New(w).Step
	var ages *ant.Ages
	if o.Age {
		ages, err = ant.NewAges(w)
		run.Engine = func(ctx context.Context, n int64) (ant.Stop, error) { return ages.Step(ctx, w, n) }
	}
	err = cmp.Or(err, film.Plan(ctx))
	if err != nil {
		return err
	}
	for {
		stop, over, err := run.Advance(ctx, film.Due()-film.rounds(w))
		switch {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case stop == ant.OutOfMemory || stop == ant.Halted:
			return errors.New("the cells filled their memory: film fewer steps, or raise Memory in the world's setup")
		case over && film.Shows(w):
			return nil
		}
		frame, err := film.Take(w, ages)
		if err != nil || !yield(frame, nil) || over {
			return err
		}
	}
}
