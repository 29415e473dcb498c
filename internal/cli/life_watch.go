//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

const (
	lifeWatchSpeed  = 15 // steps a second
	graphWatchSpeed = 8
	lifeMarkSteps   = 256 // between the states from which going back replays
)

// watchedLife is a run in the terminal. A step cannot be undone, so it goes back
// by running an earlier state forwards.
type watchedLife struct {
	*lifetool.Run
	start, mark lifetool.World
	pause       bool // at the end, once
}

func watchLife(ctx context.Context, r *lifetool.Run, pauseAtEnd bool) error {
	w := &watchedLife{Run: r, start: r.Now.Copy(), pause: pauseAtEnd}
	if g, onGrid := r.Now.(lifetool.Grid); onGrid {
		return tui.Watch(ctx, watchedGrid{w}, tui.Options{Speed: lifeWatchSpeed, Leaps: g.Setup().Endless()})
	}
	return tui.Perform(ctx, &watchedGraph{watchedLife: w, zoom: 1}, tui.Options{Speed: graphWatchSpeed, StepName: "step"})
}

func (w *watchedLife) Advance(ctx context.Context, n int64) (note string, err error) {
	now := w.Now.Steps()
	to := now + min(max(n, -now), lifetool.MaxSteps-now)
	switch {
	case n < 0:
		err = w.seek(ctx, to)
		if to == 0 {
			note = "this is the start"
		}
	case w.pause && now <= w.End && to >= w.End:
		err = w.Now.Step(ctx, w.End-now)
		w.pause = err != nil
		note = "the steps asked for are done"
	default:
		err = w.Now.Step(ctx, to-now)
	}
	if errors.Is(err, grid.ErrTooLarge) {
		return lifetool.OutOfMemory, nil
	}
	if errors.Is(err, life.ErrEdge) {
		return err.Error(), nil
	}
	if err != nil {
		return "", err
	}
	return note, nil
}

// seek leaves the world as it was if it is cut short, but keeps the mark's progress.
func (w *watchedLife) seek(ctx context.Context, to int64) error {
	switch {
	case to >= w.Now.Steps():
		w.mark = w.Now.Copy()
	case w.mark == nil || w.mark.Steps() > to:
		w.mark = w.start.Copy()
	}
	if err := w.mark.Step(ctx, max(0, to-to%lifeMarkSteps-w.mark.Steps())); err != nil {
		return err
	}
	then := w.mark.Copy()
	if err := then.Step(ctx, to-then.Steps()); err != nil {
		w.mark = then
		return err
	}
	w.Now = then
	return nil
}

func (w *watchedLife) status(rule fmt.Stringer, noun string) string {
	return fmt.Sprintf("%v  step %s  %s", rule, words.Number(w.Now.Steps()), words.CountBig(w.Now.Count(), noun))
}

type watchedGrid struct{ *watchedLife }

func (w watchedGrid) Scene() picture.Scene { return w.Now.(lifetool.Grid).Scene(w.Palette) }
func (w watchedGrid) Status() string       { return w.status(w.Now.(lifetool.Grid).Setup().Rule, "cell") }
