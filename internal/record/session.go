package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/video"
)

// MaxFrames is the most frames in a film.
const MaxFrames = 1_000_000

// A Session is one run and its outputs. Fill in the fields, call
// [Session.Begin], then [Session.Play] or [Session.Advance], then
// [Session.Finish]; and [Session.Close] in any case.
type Session struct {
	World   *ant.World
	Start   *ant.World // what World came from, or nil
	Ending  ant.Ending
	Highway bool // end at the onset of one, too
	Outputs Outputs
	Look    Look
	Every   int64 // rounds between frames; 0 picks
	FPS     int
	Length  time.Duration // of a film without Every; 0 picks

	run    *ant.Run
	engine *leap.Engine
	fate   analysis.Result
	trial  *ant.World // a copy that ran ahead, and was interrupted
	began  int64
	ages   *ant.Ages
	traces []*trace
	shoot  shoot
}

// Begin makes every check that can be made before the run, and opens the files.
func (s *Session) Begin(ctx context.Context, progress func(rounds int64)) error {
	if err := s.Outputs.Check(); err != nil {
		return err
	}
	if err := s.startRun(); err != nil {
		return err
	}
	s.began = s.World.Steps()
	if s.Start == nil && s.Outputs.HasSnapshot() {
		s.Start = s.World.Clone()
	}
	if s.Every > 0 && len(s.Outputs.Films) > 0 && !s.mayStopEarly(true) && !s.Highway && s.run.Remaining()/s.Every >= MaxFrames {
		return fmt.Errorf("a film has at most %s frames: raise --every, or leave it out", words.Number(MaxFrames))
	}
	if video.FramesIn(s.Length, s.FPS) > MaxFrames {
		return fmt.Errorf("a film has at most %s frames: lower --duration or --fps", words.Number(MaxFrames))
	}
	if s.Look.Age {
		if err := s.recallAges(ctx); err != nil {
			return err
		}
	}
	for _, path := range s.Outputs.Stills {
		if err := s.Still().Check(path); err != nil {
			return err
		}
	}
	for _, path := range s.Outputs.Traces {
		t, err := startTrace(path, s.World.Lattice())
		if err != nil {
			return err
		}
		s.traces = append(s.traces, t)
	}
	if err := s.shoot.start(s.Outputs.Films, s.FPS); err != nil || !s.Highway {
		return err
	}
	return s.findOnset(ctx, progress)
}

func (s *Session) startRun() (err error) {
	if s.run, err = ant.NewRun(s.World, s.Start, s.Ending); err == nil {
		s.engine, s.run.Engine = leap.New(s.World), s.Step
	}
	return err
}

// recallAges starts the record of ages, from the start if there is one.
func (s *Session) recallAges(ctx context.Context) (err error) {
	past := ant.Past(s.World, s.Start, 1)
	if s.ages, err = ant.NewAges(past); err != nil || past == s.World {
		return err
	}
	if stop, err := past.Clone().Observe(ctx, s.World.Steps()-past.Steps(), s.ages.See); stop == ant.Interrupted || stop == ant.Halted || err != nil {
		s.ages, err = ant.NewAges(s.World)
		return err
	}
	return nil
}

// Still returns the present state, to be drawn or written.
func (s *Session) Still() Still { return Still{s.Look, s.World, s.Start, s.ages} }

func (s *Session) roundsOf(w *ant.World) int64 { return max(w.Steps()-s.began, s.began-w.Steps()) }

// Step takes n rounds, or undoes -n, whatever the ending.
func (s *Session) Step(ctx context.Context, n int64) (ant.Stop, error) {
	if s.ages == nil && len(s.traces) == 0 {
		return s.engine.Step(ctx, n)
	}
	full := false
	stop, err := s.World.Observe(ctx, n, func(step *ant.Step) bool {
		full = full || s.ages != nil && !s.ages.See(step)
		for _, t := range s.traces {
			t.see(step)
		}
		return !full && (len(s.traces) == 0 || !s.pointless())
	})
	if full {
		stop = ant.OutOfMemory
	}
	return stop, err
}

// pointless reports whether there were outputs, and every one has failed.
func (s *Session) pointless() bool {
	return len(s.Outputs.Stills) == 0 && !s.shoot.rolling() && len(s.traces)+len(s.Outputs.Films) > 0 &&
		!slices.ContainsFunc(s.traces, func(t *trace) bool { return !t.failed })
}

// Advance takes up to n rounds towards the ending, and films nothing.
func (s *Session) Advance(ctx context.Context, n int64) (stop ant.Stop, over bool, err error) {
	return s.run.Advance(ctx, n)
}

// Play runs to the ending, and tells progress the rounds taken now and then. It
// goes on past an output that fails, which Finish reports; if all do, it stops
// as [ant.Halted]. So it does when a film has [MaxFrames].
func (s *Session) Play(ctx context.Context, progress func(rounds int64)) (ant.Stop, error) {
	end := s.roundsOf(s.World) + s.run.Remaining()
	if s.shoot.rolling() {
		if err := s.planShoot(ctx, progress); err != nil {
			return ant.Done, err
		}
	}
	// The steps of a trial are finished work, unless something had to see them.
	if s.trial != nil && s.ages == nil && len(s.traces) == 0 {
		return ant.Interrupted, s.adoptTrial()
	}
	for s.shoot.rolling() {
		stop, over, err := s.advanceTo(ctx, min(s.shoot.due(s.shoot.frames), end), progress)
		if now := s.roundsOf(s.World); err == nil && (!over || now != s.shoot.drawn || s.shoot.frames == 0) {
			err = s.shoot.add(s.Still(), now)
		}
		if over || err != nil {
			return stop, err
		} else if s.shoot.frames == MaxFrames || s.pointless() {
			return ant.Halted, nil
		}
	}
	stop, _, err := s.advanceTo(ctx, end, progress)
	return stop, err
}

// adoptTrial ends the run where the trial stopped. Films get that frame and the first.
func (s *Session) adoptTrial() error {
	for _, w := range []*ant.World{s.World, s.trial} {
		if s.World = w; s.shoot.rolling() {
			if err := s.shoot.add(s.Still(), s.roundsOf(w)); err != nil {
				return err
			}
		}
	}
	return nil
}

// advanceTo runs until that many rounds have been taken, in parts that are sized
// to take a moment each.
func (s *Session) advanceTo(ctx context.Context, rounds int64, progress func(int64)) (stop ant.Stop, over bool, err error) {
	for part := max(1, int64(1<<20/s.World.AntCount())); ; {
		before := time.Now()
		stop, over, err = s.run.Advance(ctx, min(part, rounds-s.roundsOf(s.World)))
		if progress(s.roundsOf(s.World)); over || s.roundsOf(s.World) == rounds {
			return stop, over, err
		}
		if time.Since(before) < 100*time.Millisecond {
			part = min(part, ant.MaxSteps/2) * 4
		}
	}
}

// Finish writes every output that it can. If aside is set, it replaces no file.
func (s *Session) Finish(aside bool) (written []Written, err error) {
	keep := func(w Written, failed error) {
		if err = errors.Join(err, failed); failed == nil {
			written = append(written, w)
		}
	}
	written, err = s.shoot.finish(aside)
	for _, t := range s.traces {
		keep(t.finish(aside))
	}
	for _, path := range s.Outputs.Stills {
		keep(s.Still().Write(path, aside))
	}
	return written, err
}

// Close drops whatever has not been finished.
func (s *Session) Close() {
	s.shoot.abort()
	for _, t := range s.traces {
		t.file.Discard()
	}
}
