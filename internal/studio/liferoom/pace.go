package liferoom

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

const (
	usualSpeed = 15
	// everFaster is the last speed. Each second brings as many steps again as have been taken.
	everFaster = mostSteps
	// leastLeap is the stride from which it is a power of two, which costs least where the world leaps.
	leastLeap = 1024
)

// speeds are the stops of the slider, in steps a second.
var speeds = []int64{1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 4000, 16000, 1e5, 1e6, 1e7, 1e9, everFaster}

func (r *room) setSpeed(speed int64) {
	r.speed = speed
	r.stride = 0
}

func (r *room) speedControl() stage.Control {
	i, _ := slices.BinarySearch(speeds, r.speed)
	shown := words.Number(r.speed) + " a second"
	if r.speed == everFaster {
		shown = "Ever faster"
	} else if r.speed >= 1e6 {
		shown = words.Roughly(float64(r.speed)) + " a second"
	}
	return stage.Whole("pace", "Speed", i, 0, len(speeds)-1).Showing(shown)
}

// nextStride returns the steps that some time brings.
func (r *room) nextStride(elapsed time.Duration) int64 {
	speed := r.speed
	if speed == everFaster {
		speed = max(4*usualSpeed, r.step)
	}
	due := r.owed.Due(elapsed, float64(speed))
	if due >= leastLeap {
		leap := int64(1) << (bits.Len64(uint64(due)) - 1)
		due = (r.step+due+leap/2)&^(leap-1) - r.step
	}
	return min(due, mostSteps-r.step)
}

// run takes the cells towards the step that is due, for as long as ctx lasts. A stride is
// finished before another is begun, so a slow world owes nothing, and no leap is wasted.
func (r *room) run(ctx context.Context, elapsed time.Duration) stage.Pace {
	// Time stands still under the pen, or what it draws would die behind it.
	if !r.playing || r.seeking || r.pen.down {
		r.stride = 0
	} else if r.stride == 0 {
		r.stride = r.nextStride(elapsed)
	}
	goal := r.step + r.stride
	err := r.history.reach(ctx, goal, r.edits)
	now := r.history.now.Steps()
	switch {
	case errors.Is(err, grid.ErrTooLarge):
		r.hold(now)
		r.stopped = "The cells have filled the studio's memory. The command line can go on."
	case err != nil && ctx.Err() == nil:
		r.hold(now)
		r.stopped = "The run has stopped: " + err.Error() + "."
	case r.catchingUp():
		return stage.FlatOut
	case now == mostSteps:
		r.hold(now)
	case r.playing:
		r.step, r.stride = now, goal-now
		r.seeking = false
		if r.stride > 0 {
			return stage.FlatOut
		}
		return stage.EachFrame
	}
	return stage.Idle
}
