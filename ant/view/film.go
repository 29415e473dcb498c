package view

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"math/bits"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/picture"
)

const (
	// filmSide is the length in pixels to which a larger film is scaled down.
	filmSide = 1920
	// rehearsalSteps is about a second's work.
	rehearsalSteps = 1 << 29
	// watchingCost is how much more a step costs when an ending is watched for.
	watchingCost = 16
)

// A Pace spreads a run over a film. The zero value fills about 20 seconds, but holds no step for more than one.
type Pace struct {
	Length time.Duration // of the film
	Every  int64         // rounds between frames, in place of a length
	FPS    float64       // the rate at which the film will be played; 0 is 25
}

// A Film says when the frames of a run are due, and draws them. Fill in the fields, and call [Film.Plan].
// Then run the world to each [Film.Due], and call [Film.Take].
type Film struct {
	World, Start *ant.World // as for [ant.NewRun]
	Ending       ant.Ending
	Look         Look
	Pace         Pace
	// Ahead is a copy of the world that has run further, if any. It too fits the frame. If Plan is
	// interrupted it leaves its own copy here, so that those steps are not lost.
	Ahead *ant.World
	// Busy, unless it is nil, is called now and then by Plan.
	Busy func()

	due    schedule
	camera picture.Camera
	shown  grid.Box // what the camera shows, if it widens as the pattern grows
	easel  picture.Easel
	canvas *image.RGBA
	frames int64
	began  int64 // on the world's clock
	drawn  int64 // likewise, of the last frame
}

// A rehearsal is what a trial run has shown about a film to come.
type rehearsal struct {
	rounds int64
	box    grid.Box // of everything painted on the way
	whole  bool     // the run ended
}

// Plan sets the pace and the camera. Those depend on how long the run lasts and how far it goes,
// so it may run a copy of the world for a second or so.
func (f *Film) Plan(ctx context.Context) (err error) {
	if f.Pace.Every < 0 || f.Pace.Length < 0 || !(f.Pace.FPS >= 0) {
		return errors.New("no part of a film's pace can be negative")
	}
	f.began = f.World.Steps()
	box := f.Look.framed(f.World)
	trial := rehearsal{rounds: f.mostRounds(), whole: true}
	if box.Empty() || f.Pace.Every == 0 && f.MayStopEarly() {
		trial, err = f.rehearse(ctx)
		if err != nil {
			return err
		}
	}
	f.due = f.schedule(trial)
	l := f.World.Lattice()
	if box.Empty() {
		box = Padded(l, trial.box)
		if !trial.whole && f.Look.Scale == 0 {
			side := cmp.Or(f.Look.MaxSide, 1024)
			f.shown = box
			f.camera = picture.Fit(l, box, side, side)
			return nil
		}
	}
	return f.frame(box)
}

func (f *Film) frame(box grid.Box) (err error) {
	framing := picture.Framing{Scale: f.Look.Scale, MaxSide: cmp.Or(f.Look.MaxSide, filmSide)}
	f.camera, err = picture.Frame(f.World.Lattice(), box, framing)
	return err
}

func (f *Film) mostRounds() int64 { return max(f.Ending.Rounds, -f.Ending.Rounds) }

func (f *Film) rounds(w *ant.World) int64 { return max(w.Steps()-f.began, f.began-w.Steps()) }

func (f *Film) watches() bool { return f.Ending.Covered || f.Ending.Recur && !f.World.NeverRecurs() }

// MayStopEarly reports whether an ending is watched for, or the ants can leave.
func (f *Film) MayStopEarly() bool {
	topology := f.World.Setup().Topology
	return f.watches() || topology == ant.Field || topology == ant.Cylinder
}

func (f *Film) rehearse(ctx context.Context) (rehearsal, error) {
	w := f.World.Clone()
	run, err := ant.NewRun(w, f.Start, f.Ending)
	if err != nil {
		return rehearsal{}, err
	}
	engine := leap.New(w)
	run.Engine = engine.Step
	budget := int64(rehearsalSteps)
	if f.Pace.Length > 0 && f.MayStopEarly() {
		budget = math.MaxInt64 // a film of a given length must know its end
	} else if f.watches() {
		budget /= watchingCost
	}
	r := rehearsal{box: Occupied(w)}
	for stop := ant.Done; !r.whole && stop != ant.Interrupted && engine.Work() < budget; {
		stop, r.whole, err = run.Advance(ctx, 1+r.rounds/16)
		if err != nil {
			return r, err
		}
		r.rounds = f.rounds(w)
		if f.Busy != nil {
			f.Busy()
		}
		if f.Look.Box(w).Empty() {
			r.box = r.box.Union(Occupied(w))
		}
	}
	if f.Ahead != nil {
		r.box = r.box.Union(Occupied(f.Ahead))
	} else if ctx.Err() != nil {
		f.Ahead = w
	}
	return r, nil
}

func (f *Film) schedule(trial rehearsal) schedule {
	fps := cmp.Or(f.Pace.FPS, 25)
	length := cmp.Or(f.Pace.Length, 20*time.Second)
	frames := max(2, int64(math.Round(length.Seconds()*fps)))
	hold := int64(math.Ceil(fps))
	if f.Pace.Length > 0 {
		hold = frames
	}
	switch {
	case f.Pace.Every > 0:
		return everyNth(f.Pace.Every)
	case trial.whole:
		return evenly(trial.rounds, frames, hold)
	case f.MayStopEarly():
		return quickening(trial.rounds, f.mostRounds(), frames)
	}
	return evenly(f.mostRounds(), frames, hold)
}

// Due returns the rounds from the start at which the next frame is taken.
func (f *Film) Due() int64 { return min(f.due(f.frames), f.mostRounds()) }

// Shows reports whether the last frame was of w at its present step.
func (f *Film) Shows(w *ant.World) bool { return f.frames > 0 && w.Steps() == f.drawn }

// Take returns the next frame, which is valid until another is taken. Ages may be nil.
func (f *Film) Take(w *ant.World, ages *ant.Ages) (*image.RGBA, error) {
	if !f.Shows(w) {
		if err := f.draw(w, ages); err != nil {
			return nil, err
		}
	}
	f.frames++
	f.drawn = w.Steps()
	return f.canvas, nil
}

// Unchanged reports whether a row of the frame last taken is known to be as in the one before it.
func (f *Film) Unchanged(y int) bool { return f.easel.Unchanged(y) }

func (f *Film) draw(w *ant.World, ages *ant.Ages) error {
	scene, err := f.Look.guides().Scene(w, ages, f.Look.Palette)
	if err != nil {
		return err
	}
	if !f.shown.Empty() && !Occupied(w).Within(f.shown) {
		f.shown = Padded(scene.Lattice, f.shown.Union(Occupied(w)))
		f.camera = picture.Fit(scene.Lattice, f.shown, f.camera.Width, f.camera.Height)
	}
	if f.Look.Follow && !f.Look.Window.Empty() {
		if err := f.frame(f.Look.Box(w)); err != nil {
			return err
		}
	}
	f.canvas = f.easel.Draw(Drawing{Scene: scene, Camera: f.camera, Caption: f.Look.caption(w)})
	return nil
}

// A schedule gives the rounds from the run's start at which each frame is taken.
// It may go on past the run's end.
type schedule func(frame int64) int64

func everyNth(n int64) schedule {
	return func(frame int64) int64 { return min(frame, math.MaxInt64/n) * n }
}

// evenly spreads the frames over a run of known length. Where the steps are too
// few, frames repeat, but no step has more than hold.
func evenly(rounds, frames, hold int64) schedule {
	gaps := uint64(max(1, min(frames-1, min(rounds, frames)*hold)))
	return func(frame int64) int64 {
		if uint64(frame) > gaps {
			return math.MaxInt64
		}
		hi, lo := bits.Mul64(uint64(frame), uint64(rounds))
		at, _ := bits.Div64(hi, lo, gaps)
		return int64(at)
	}
}

// quickening suits a run known only to last between least and most rounds. Half
// the frames are spread over the least, and then the pace grows steadily, so the
// film has between half and one and a quarter times the frames asked for.
func quickening(least, most, frames int64) schedule {
	half := frames / 2
	opening := evenly(least, half+1, 1)
	return func(frame int64) int64 {
		if frame <= half {
			return opening(frame)
		}
		share := float64(frame-half) / (0.75 * float64(frames))
		return int64(min(float64(least)*math.Pow(float64(most)/float64(least), share), 1<<62))
	}
}
