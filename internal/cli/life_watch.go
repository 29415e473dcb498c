//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

const (
	lifeWatchSpeed = 15  // steps a second
	lifeMarkSteps  = 256 // between the states from which going back replays
)

// watchedLife shows a run in the terminal. A step cannot be undone, so it goes back
// by running an earlier state forwards.
type watchedLife struct {
	*lifeRun
	start, mark *life.World
	pause       bool // at the end, once
}

func (r *lifeRun) watch(ctx context.Context, pauseAtEnd bool) error {
	w := &watchedLife{lifeRun: r, start: r.world.Clone(), pause: pauseAtEnd}
	err := tui.Watch(ctx, w, tui.Options{Speed: lifeWatchSpeed, NoColour: os.Getenv("NO_COLOR") != ""})
	if errors.Is(err, tui.ErrInterrupted) {
		return context.Canceled
	}
	return err
}

func (w *watchedLife) Scene() picture.Scene { return w.look.scene(w.world) }

func (w *watchedLife) Status() string {
	return fmt.Sprintf("%v  step %s  %s", w.world.Setup().Rule, words.Number(w.world.Steps()), words.Count(w.world.Population(), "cell"))
}

func (w *watchedLife) Advance(ctx context.Context, n int64) (note string, err error) {
	now := w.world.Steps()
	to := now + min(max(n, -now), lifeMaxSteps-now)
	switch {
	case n < 0:
		if err = w.rewind(ctx, to); to == 0 {
			note = "this is the start"
		}
	case w.pause && to >= w.end:
		err = w.world.Step(ctx, w.end-now)
		note, w.pause = "the steps asked for are done", err != nil
	default:
		err = w.world.Step(ctx, to-now)
	}
	if ctx.Err() != nil && err != nil {
		return "", err
	} else if stop, _ := lifeStopFor(err); err != nil {
		note = stop.phrase
	}
	return note, nil
}

// rewind leaves the world as it was if it is cut short, but keeps the mark's progress.
func (w *watchedLife) rewind(ctx context.Context, to int64) error {
	if w.mark == nil || w.mark.Steps() > to {
		w.mark = w.start.Clone()
	}
	if err := w.mark.Step(ctx, max(0, to-to%lifeMarkSteps-w.mark.Steps())); err != nil {
		return err
	}
	past := w.mark.Clone()
	if err := past.Step(ctx, to-past.Steps()); err != nil {
		w.mark = past
		return err
	}
	w.world = past
	return nil
}
