//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// watchedAnts shows a session in the terminal. It pauses at the ending, and the
// viewer may then go on past it.
type watchedAnts struct {
	*record.Session
	direction int64
	ended     bool
	stop      ant.Stop // why the last advance ended
}

// watchAnts returns why the run ended, and whether that was by Ctrl-C.
func watchAnts(ctx context.Context, s *record.Session) (stop ant.Stop, signalled bool, err error) {
	w := &watchedAnts{Session: s, direction: 1, stop: ant.Interrupted}
	if s.Ending.Rounds < 0 {
		w.direction = -1
	}
	err = tui.Watch(ctx, w, tui.Options{NoColour: os.Getenv("NO_COLOR") != ""})
	if errors.Is(err, tui.ErrInterrupted) {
		return ant.Interrupted, true, nil
	}
	return w.stop, false, err
}

func (w *watchedAnts) Scene() picture.Scene {
	scene, _ := w.Look.Scene(w.World, w.Still().Ages) // the palette has been checked
	return scene
}

func (w *watchedAnts) Status() string {
	return fmt.Sprintf("%s  step %s  %s", words.Clip(w.World.Ant(0).Rule.String(), 16),
		words.Number(w.World.Steps()), words.Count(w.World.Cells().Population(), "cell"))
}

func (w *watchedAnts) Advance(ctx context.Context, n int64) (note string, err error) {
	over := false
	if n > 0 && !w.ended {
		w.stop, over, err = w.Session.Advance(ctx, n)
		w.ended = over && w.stop != ant.Interrupted
	} else {
		w.stop, err = w.Step(ctx, n*w.direction)
		over = w.stop != ant.Done
	}
	switch {
	case err != nil:
		w.stop = ant.Interrupted
		return err.Error(), nil //nolint:nilerr // a refused step changes nothing, so the viewer goes on
	case !over || w.stop == ant.Interrupted:
		w.stop = ant.Interrupted
		return "", nil
	}
	if w.AtOnset() {
		return "a highway begins", nil
	}
	return describeStop(w.World.Setup(), w.stop), nil
}
