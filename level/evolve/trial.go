package evolve

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/level"
)

// Task is the work that a search gives to a [batch.Runner].
var Task = batch.NewFunc("evolve.trial.v1", func(ctx context.Context, t trial) (Survey, error) { return t.run(ctx) })

const (
	mostMaps  = 50          // in a trial
	mostScore = 100 * whole // of a map
)

// A trial is one job: a rule on the seeds from First up.
type trial struct {
	Rule    Rule
	Targets Targets
	First   uint64
	Maps    int
	// Bar ends the trial once the mean score is so far below it that there is no hope.
	Bar int
}

func (t trial) check() error {
	if t.Maps < 1 || t.Maps > mostMaps || t.Bar < 0 || t.Bar > mostScore {
		return fmt.Errorf("a trial has 1 to %d maps, and a bar from 0 to %d", mostMaps, mostScore)
	}
	return errors.Join(t.Targets.Check(), t.Rule.Check())
}

func (t trial) run(ctx context.Context) (s Survey, err error) {
	if err := t.check(); err != nil {
		return s, err
	}
	var before *level.Map
	for i := range t.Maps {
		m, err := t.Rule.Grow(ctx, t.Targets.Width, t.Targets.Height, t.First+uint64(i))
		if err != nil {
			return s, err
		}
		if s.add(m, before, t.Targets); s.mean(s.Score) < t.Bar*min(s.Maps, 3)/4 {
			break
		}
		before = m
	}
	return s, nil
}

// admits reports whether the trial could have made a survey.
func (t trial) admits(s Survey) bool {
	each := func(most int) Range { return Range{0, most * s.Maps} }
	tiles := each(t.Targets.Width * t.Targets.Height)
	return Range{1, t.Maps}.holds(s.Maps) && (t.Bar > 0 || s.Maps == t.Maps) &&
		each(1).holds(s.Connected) && Range{0, s.Connected}.holds(s.Playable) && Range{0, s.Playable}.holds(s.OnTarget) &&
		each(whole).holds(s.Floor) && each(whole).holds(s.Roomy) && each(whole).holds(s.Solid) &&
		tiles.holds(s.Path) && tiles.holds(s.DeadEnds) && each(mostScore).holds(s.Score)
}

// runTrials returns the surveys in the order of the trials.
func runTrials(ctx context.Context, runner batch.Runner, trials []trial) ([]Survey, error) {
	surveys, err := Task.Map(ctx, runner, trials)
	for i, s := range surveys {
		if !trials[i].admits(s) {
			return nil, errors.New("a worker's survey does not fit its trial")
		}
	}
	return surveys, err
}
