package anttool

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// An outlook is what a run has learnt of its highway.
type outlook struct {
	Rounds int64           `json:"rounds"` // that the run was to take
	Fate   analysis.Result `json:"fate"`
	// UnderWay says that the state of the analysis follows in a checkpoint, in place of the run's.
	UnderWay bool `json:"underWay,omitzero"`
}

// serves reports whether a run of that many rounds need not look again.
func (l outlook) serves(rounds int64) bool {
	if l.Fate.Verdict == analysis.Unresolved {
		return l.Rounds == rounds && l.Fate.Limit == ""
	}
	return l.Fate.Verdict != ""
}

// A savedRun is the state in a checkpoint.
type savedRun struct {
	looked   outlook
	analysis analysis.State
	run      *ant.Run
	world    *ant.World
	ages     *ant.Ages
}

// resume reads any checkpoint, once the start and the ending are settled.
func (c *runCommand) resume() error {
	r := &c.run
	switch {
	case r.checkpoint.Path == "":
		return nil
	case c.env.Watch:
		return errors.New("--watch can go back and forth, so it keeps no checkpoint: use -o x.formic")
	case r.outputs.Has(output.FilmExt, cells.TableExt):
		return errors.New("a film or trace cannot go on from a checkpoint: make it in a run of its own")
	}
	work := ants.Work{Start: ant.Snapshot{Now: r.World, Start: r.Start}, SeedPicked: c.seedPicked, Asked: c.asked()}
	err := r.checkpoint.Resume(work, func(in *bufio.Reader) error { return r.readState(in, c.Memory) })
	if looked := r.saved.looked; err == nil && looked.UnderWay && looked.Rounds != r.Ending.Rounds {
		return fmt.Errorf("%s is still looking for a highway within %s: give as many --steps, or choose another name",
			r.checkpoint.Path, words.Count(looked.Rounds, "step"))
	}
	if err != nil || r.saved.run == nil {
		return err
	}
	taken := r.saved.world.Steps() - r.World.Steps()
	if taken = max(taken, -taken); taken > r.mostRounds() {
		return fmt.Errorf("%s is already %s on: give at least that many --steps, or choose another name",
			r.checkpoint.Path, words.Count(taken, "step"))
	}
	return nil
}

// asked lists what a checkpoint must have been made with, besides its start.
func (c *runCommand) asked() (flags []string) {
	r := &c.run
	add := func(flag string, holds bool) {
		if holds {
			flags = append(flags, flag)
		}
	}
	add("--until covered", r.Ending.Covered)
	add("--until recur", r.Ending.Recur && !r.World.NeverRecurs())
	add("--until highway", r.seeksHighway)
	add("--reverse", c.reverse)
	add("--colour age", r.colouring == view.ByAge)
	add("--colour ant", r.colouring == view.ByAnt)
	return flags
}

// lookAhead analyses a copy of the start, and keeps the checkpoint meanwhile.
func (r *Run) lookAhead(ctx context.Context, w *ant.World, opts analysis.Options) (analysis.Report, error) {
	writer := func(state analysis.State) func(io.Writer) error {
		return func(out io.Writer) error {
			if err := ant.EncodeFields(out, outlook{Rounds: r.Ending.Rounds, UnderWay: true}); err != nil {
				return err
			}
			return state.Encode(out)
		}
	}
	opts.From = r.saved.analysis
	opts.Pause = func(state analysis.State) { r.checkpoint.Tick(writer(state)) }
	found, err := analysis.Analyze(ctx, w, opts)
	if found.Limit == "interrupted" {
		r.unsaved = r.checkpoint.Finish(found.State().Steps(), writer(found.State()))
	}
	return found, err
}

func (r *Run) writeState(out io.Writer) error {
	if err := ant.EncodeFields(out, r.looked); err != nil {
		return err
	}
	if err := r.Encode(out); err != nil || r.Ages == nil {
		return err
	}
	return r.Ages.Encode(out)
}

func (r *Run) readState(in *bufio.Reader, memory int64) (err error) {
	s := &r.saved
	if err := ant.DecodeFields(in, &s.looked); err != nil {
		return err
	}
	if s.looked.UnderWay {
		s.analysis, err = analysis.DecodeState(in, memory)
		return err
	}
	s.run, s.world, err = ant.DecodeRun(in, memory)
	if err == nil && r.colouring != view.ByCell {
		s.ages, err = ant.DecodeAges(in, s.world)
	}
	return err
}
