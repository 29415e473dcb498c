package anttool

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/formic-lab/formic/grid"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

// leastLookAhead is a few milliseconds' steps, and shows periods up to half a million.
const leastLookAhead = 1 << 23

// A Run takes a world to its ending, and feeds the outputs on the way.
type Run struct {
	ants.Still
	Ending       ant.Ending
	seeksHighway bool // end at the onset of one, too
	colouring    view.Colouring
	pace         view.Pace
	outputs      *output.Outputs[ants.Still]
	checkpoint   ants.Checkpoint
	saved        savedRun // what that held
	unsaved      error

	*ant.Run
	leaper    *leap.Engine
	began     int64
	part      int64           // the rounds that take a moment
	fate      analysis.Result // what was learnt in looking for a highway
	looked    outlook
	ahead     *ant.World // a copy that ran ahead, and was interrupted
	recording *cells.Recording
	traced    bool
}

// begin starts the ages, films and traces, and settles the ending.
func (r *Run) begin(ctx context.Context, env *tool.Env, rate video.Rate) (err error) {
	bar := env.Progress("step", 0)
	defer bar.Close()
	r.began = r.World.Steps()
	r.traced = r.outputs.Has(cells.TableExt)
	r.recording, err = cells.Record(ctx, env.Files, r.outputs, rate, traceHeader(r.World.Lattice()))
	if err == nil && r.seeksHighway {
		err = r.findOnset(ctx, bar)
	}
	if err == nil && r.colouring != view.ByCell && r.saved.run == nil {
		err = r.recallAges(ctx)
	}
	if err != nil {
		return err
	}
	if r.Start == nil && r.outputs.Has(snapshotExt) {
		r.Start = r.World.Clone()
	}
	if s := r.saved; s.run != nil {
		r.Run, r.World, r.Ages = s.run, s.world, s.ages
		err = r.Extend(r.began + r.Ending.Rounds)
	} else {
		r.Run, err = ant.NewRun(r.World, r.Start, r.Ending)
	}
	if err != nil {
		return err
	}
	r.leaper = leap.New(r.World)
	if r.seesEachStep() || r.World.Cells().Shape().Box.Empty() { // only the plane has leaps
		r.Engine = r.Step
	}
	return nil
}

// findOnset brings the ending forward to where a highway begins. That shows only
// later, so a copy of the world runs some way past the ending.
func (r *Run) findOnset(ctx context.Context, bar tool.Progress) error {
	ahead, rounds := r.World.Clone(), r.Ending.Rounds
	budget := rounds + max(rounds/4, leastLookAhead)
	if ahead.CheckSteps(budget) != nil {
		budget = rounds
	}
	found := analysis.Report{Result: r.saved.looked.Fate}
	var err error
	if !r.saved.looked.serves(rounds) {
		found, err = r.lookAhead(ctx, ahead, analysis.Options{Steps: budget, Progress: bar.Set})
	}
	r.fate, r.looked = found.Result, outlook{Rounds: rounds, Fate: found.Result}
	switch {
	case found.Verdict == analysis.Highway && found.Onset-r.began <= rounds:
		r.Ending = ant.Ending{Rounds: found.Onset - r.began}
		if r.saved.run != nil && r.saved.run.Clock() > found.Onset {
			r.saved.run = nil // a shorter run passed the onset, unaware
		}
	case ctx.Err() == nil:
		return err
	case ahead.Steps()-r.began <= rounds && r.saved.run == nil:
		r.ahead = ahead
	}
	return nil
}

// atOnset reports whether the run has ended because a highway begins.
func (r *Run) atOnset() bool {
	return r.fate.Verdict == analysis.Highway && r.fate.Onset == r.World.Steps()
}

// recallAges starts the record of ages, from the start if there is one.
func (r *Run) recallAges(ctx context.Context) (err error) {
	past := ant.Past(r.World, r.Start, 1)
	r.Ages, err = r.colouring.Record(past)
	if err != nil || past == r.World {
		return err
	}
	stop, err := r.Ages.Step(ctx, past.Clone(), r.World.Steps()-past.Steps())
	if stop == ant.Interrupted || stop == ant.Halted || err != nil {
		r.Ages, err = r.colouring.Record(r.World)
	}
	return err
}

func (r *Run) rounds() int64     { return max(r.World.Steps()-r.began, r.began-r.World.Steps()) }
func (r *Run) mostRounds() int64 { return max(r.Ending.Rounds, -r.Ending.Rounds) }

func (r *Run) seesEachStep() bool { return r.Ages != nil || r.traced }

// Step takes n rounds, or undoes -n, whatever the ending.
func (r *Run) Step(ctx context.Context, n int64) (ant.Stop, error) {
	if !r.seesEachStep() {
		return r.leaper.Step(ctx, n)
	}
	if !r.traced {
		stop, err := r.Ages.Step(ctx, r.World, n)
		if stop == ant.Halted {
			stop = ant.OutOfMemory
		}
		return stop, err
	}
	full, lattice := false, r.World.Lattice()
	var row []byte
	stop, err := r.World.Observe(ctx, n, func(step *ant.Step) bool {
		full = full || r.Ages != nil && !r.Ages.See(step)
		row = appendStep(row[:0], lattice, step)
		r.recording.AddRow(row)
		return !full && !r.recording.AllFailed()
	})
	if full {
		stop = ant.OutOfMemory
	}
	return stop, err
}

func (r *Run) newFilm() *view.Film {
	return &view.Film{World: r.World, Start: r.Start, Ending: r.Ending, Look: r.Look, Pace: r.pace, Ahead: r.ahead}
}

// play runs to the ending. It goes on past an output that fails, which is reported at the end; if all do,
// it stops as [ant.Halted]. So it does when a film is full.
func (r *Run) play(ctx context.Context, bar tool.Progress) (ant.Stop, error) {
	film := r.newFilm()
	film.Busy = func() { bar.Set(0) }
	if r.recording.Rolling() {
		if err := film.Plan(ctx); err != nil {
			return ant.Done, err
		}
	}
	// The steps of an interrupted copy are finished work, unless something had to see them.
	if film.Ahead != nil && !r.seesEachStep() {
		err := r.addFrame(film)
		r.World = film.Ahead
		return ant.Interrupted, cmp.Or(err, r.addFrame(film))
	}
	for r.recording.Rolling() {
		stop, over, err := r.advanceTo(ctx, film.Due(), bar)
		if err != nil || over && film.Shows(r.World) {
			return stop, err
		}
		if err := r.addFrame(film); over || err != nil {
			return stop, err
		}
		if r.recording.Frames() == output.MaxFrames || r.recording.AllFailed() {
			return ant.Halted, nil
		}
	}
	stop, _, err := r.advanceTo(ctx, r.mostRounds(), bar)
	return stop, err
}

func (r *Run) addFrame(film *view.Film) error {
	if !r.recording.Rolling() {
		return nil
	}
	add := r.recording.Add
	if film.Shows(r.World) {
		add = r.recording.Hold
	}
	frame, err := film.Take(r.World, r.Ages)
	if err == nil {
		add(video.Update{RGBA: frame, Unchanged: film.Unchanged})
	}
	return err
}

// advanceTo runs until that many rounds have been taken, in parts that are sized to take a moment each.
func (r *Run) advanceTo(ctx context.Context, rounds int64, bar tool.Progress) (stop ant.Stop, over bool, err error) {
	if r.part == 0 {
		r.part = max(1, int64(1<<20/r.World.AntCount()))
	}
	for {
		before, left := time.Now(), rounds-r.rounds()
		if r.Ending.Rounds > 0 && !r.seesEachStep() && r.leaper.Leaps(left) {
			stop, over, err = r.Advance(ctx, left)
		} else {
			// A part that was sized by leaps may run into chaos, and take for ever.
			soon, release := r.checkpoint.Overdue(ctx)
			stop, over, err = r.Advance(soon, min(r.part, left))
			release()
		}
		bar.Set(r.rounds())
		if stop == ant.Interrupted && ctx.Err() == nil {
			r.part = 1
		} else if over || r.rounds() == rounds {
			return stop, over, err
		}
		if took := time.Since(before); took < 100*time.Millisecond {
			r.part = min(r.part, ant.MaxSteps/2) * 4
		} else if took > time.Second {
			r.part = max(1, r.part/4)
		}
		r.checkpoint.Tick(r.writeState)
	}
}

// MaxTraceRows is the most steps, counting all ants, in a trace.
const MaxTraceRows = 100_000_000

func traceHeader(l grid.Lattice) string {
	if l == grid.Cube {
		return "step,ant,x,y,z,heading,state,cell_x,cell_y,cell_z,read,wrote"
	}
	return "step,ant,x,y,heading,state,cell_x,cell_y,read,wrote"
}

// appendStep adds a row of a trace.
func appendStep(row []byte, l grid.Lattice, s *ant.Step) []byte {
	number := func(n int64) { row = append(strconv.AppendInt(row, n, 10), ',') }
	place := func(p grid.Point) {
		number(p.X)
		number(p.Y)
		if l == grid.Cube {
			number(p.Z)
		}
	}
	number(s.Round)
	number(int64(s.Ant + 1))
	place(s.At)
	row = append(append(row, s.Heading.Name(l)...), ',')
	number(int64(s.State))
	place(s.Cell)
	number(int64(s.Read))
	number(int64(s.Wrote))
	row[len(row)-1] = '\n'
	return row
}
