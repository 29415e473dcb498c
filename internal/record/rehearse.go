package record

import (
	"context"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/video"
)

const (
	// rehearsalSteps is about a second's work.
	rehearsalSteps = 1 << 29
	// watchingCost is how much more a step costs when an ending is watched for.
	watchingCost = 16
)

// A rehearsal is what a trial run has shown about a film to come.
type rehearsal struct {
	rounds int64
	box    grid.Box // of everything painted on the way
	whole  bool     // the run ended
	world  *ant.World
}

// rehearse runs a copy of the world for a short while. A film's pace and frame
// are set at its start, but depend on how long the run lasts and how far it goes.
func (s *Session) rehearse(ctx context.Context, progress func(int64)) (rehearsal, error) {
	w := s.World.Clone()
	run, err := ant.NewRun(w, s.Start, s.Ending)
	if err != nil {
		return rehearsal{}, err
	}
	engine := leap.New(w)
	run.Engine = engine.Step
	budget := int64(rehearsalSteps)
	if s.Length > 0 && s.mayStopEarly(true) {
		budget = math.MaxInt64 // a film of a given length must know its end
	} else if s.mayStopEarly(false) {
		budget /= watchingCost
	}
	r := rehearsal{box: occupied(w), world: w}
	for !r.whole && engine.Work() < budget {
		var stop ant.Stop
		if stop, r.whole, err = run.Advance(ctx, 1+r.rounds/16); err != nil {
			return r, err
		}
		r.rounds = s.roundsOf(w)
		progress(0)
		if s.Look.fixedBox(w).Empty() {
			r.box = r.box.Union(occupied(w))
		}
		if stop == ant.Interrupted {
			break
		}
	}
	return r, nil
}

// mayStopEarly reports whether an ending is watched for or, if edges count,
// the ants can leave.
func (s *Session) mayStopEarly(edges bool) bool {
	topology := s.World.Setup().Topology
	return s.Ending.Covered || s.Ending.Recur && !s.World.NeverRecurs() ||
		edges && (topology == ant.Field || topology == ant.Cylinder)
}

// planShoot sets the films' pace and camera.
func (s *Session) planShoot(ctx context.Context, progress func(int64)) (err error) {
	fps := int64(s.FPS)
	if fps == 0 {
		fps = video.DefaultFPS
	}
	box, frames := s.Look.fixedBox(s.World), filmSeconds*fps
	hold := fps // the most frames for one step
	if s.Length > 0 {
		frames = max(2, video.FramesIn(s.Length, s.FPS))
		hold = frames
	}
	rounds := max(s.Ending.Rounds, -s.Ending.Rounds)
	trial := rehearsal{rounds: rounds, whole: true}
	if box.Empty() || s.Every == 0 && s.mayStopEarly(true) {
		if trial, err = s.rehearse(ctx, progress); err != nil {
			return err
		}
		if ctx.Err() != nil && s.trial == nil {
			s.trial = trial.world
		}
		if s.trial != nil {
			trial.box = trial.box.Union(occupied(s.trial))
		}
	}
	switch {
	case s.Every > 0:
		s.shoot.due = everyNth(s.Every)
	case trial.whole:
		s.shoot.due = evenly(trial.rounds, frames, hold)
	case s.mayStopEarly(true):
		s.shoot.due = quickening(trial.rounds, rounds, frames)
	default:
		s.shoot.due = evenly(rounds, frames, hold)
	}

	l, framing := s.World.Lattice(), picture.Framing{Scale: s.Look.Scale, MaxSide: filmSide}
	if box.Empty() && !trial.whole && s.Look.Scale == 0 {
		s.shoot.shown = padded(l, trial.box)
		s.shoot.camera = picture.Fit(l, s.shoot.shown, 1024, 1024)
		return nil
	}
	if box.Empty() {
		box = padded(l, trial.box)
	}
	s.shoot.camera, err = picture.Frame(l, box, framing)
	return err
}
