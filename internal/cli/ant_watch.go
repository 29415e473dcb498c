//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
)

// watchedAnts shows a run in the terminal. It pauses at the ending, and the viewer may then go on past it.
type watchedAnts struct {
	*anttool.Run
	ended bool
	stop  ant.Stop // why the last advance ended
}

func watchAnts(ctx context.Context, env *tool.Env, run *anttool.Run) (ant.Stop, error) {
	w := &watchedAnts{Run: run, stop: ant.Interrupted}
	err := tui.Watch(ctx, w, tui.Options{})
	if errors.Is(err, tui.ErrInterrupted) {
		env.Interrupt()
		return ant.Interrupted, nil
	}
	return w.stop, err
}

func (w *watchedAnts) Status() string {
	return fmt.Sprintf("%s  step %s  %s", words.Clip(w.World.Ant(0).Rule.String(), 16),
		words.Number(w.World.Steps()), words.Count(w.World.Cells().Population(), "cell"))
}

func (w *watchedAnts) Advance(ctx context.Context, n int64) (note string, err error) {
	over := false
	if n > 0 && !w.ended {
		w.stop, over, err = w.Run.Advance(ctx, n)
		w.ended = over && w.stop != ant.Interrupted
	} else {
		if w.Ending.Rounds < 0 {
			n = -n
		}
		w.stop, err = w.Step(ctx, n)
		over = w.stop != ant.Done
	}
	if err == nil && over && w.stop != ant.Interrupted {
		return w.DescribeStop(w.stop), nil
	}
	w.stop = ant.Interrupted
	if err != nil {
		note = err.Error() // a refused step changes nothing, so the viewer goes on
	}
	return note, nil
}
