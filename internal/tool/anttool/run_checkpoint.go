package anttool

import (
	"bufio"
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

// A lookAhead is what a run has learnt of its highway.
type lookAhead struct {
	Rounds int64           `json:"rounds"` // that the run was to take
	Fate   analysis.Result `json:"fate"`
}

// serves reports whether a run of that many rounds need not look again.
func (l lookAhead) serves(rounds int64) bool {
	if l.Fate.Verdict == analysis.Unresolved {
		return l.Rounds == rounds && l.Fate.Limit == ""
	}
	return l.Fate.Verdict != ""
}

// A savedRun is the state in a checkpoint.
type savedRun struct {
	looked lookAhead
	run    *ant.Run
	world  *ant.World
	ages   *ant.Ages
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
	s.run, s.world, err = ant.DecodeRun(in, memory)
	if err == nil && r.colouring != view.ByCell {
		s.ages, err = ant.DecodeAges(in, s.world)
	}
	return err
}
