package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/video"
)

// The caps on a run without --steps, in steps of all ants together.
const (
	usualCap = 1e8
	untilCap = 1e9  // an ending was asked for
	fieldCap = 1e10 // the ant is sure to leave, and nothing slows it
)

type antRunFlags struct {
	world   worldFlags
	steps   value[int64]
	until   []string
	reverse bool
	outputs []string
	colour  value[string]
	look    lookFlags
	caption bool
	length  filmLength
	every   value[int64]
	fps     value[int64]
	watch   bool
	json    bool
}

func antRunCommand() *cobra.Command {
	var f antRunFlags
	cmd := &cobra.Command{
		Use:   "run [RULE]",
		Short: "Run ants, and draw, film or store what they do",
		Long: `Run ants, and draw, film or store what they do. With no flags, Langton's ant
starts in the middle of a 128x128 field and walks until it leaves. --steps with no
size means the endless plane.

` + ruleHelp(),
		Example: `  formic ant run -o langton.gif
  formic ant run --steps 11000 --duration 4 --scale 4 --caption -o short.gif
  formic ant run LLRR --steps 2M --palette heat -o cardioid.png
  formic ant run --world torus --size 5 --until recur
  formic ant run --ants 8 --world walls --size 96 --collide duel --seed 1 --steps 100k
  formic ant run hex-spiral --steps 100k --colour age -o spiral.svg
  formic ant run --steps 1e18 --window ant:80x60 -o head.png
  formic ant run --steps 10k -o 10k.formic
  formic ant run --start 10k.formic --reverse --json`,
		Args:              oneRule,
		ValidArgsFunction: completeRule,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+record.Formats)
	flags.Var(f.steps.as("N", parse.Count(0, ant.MaxSteps)), "steps", "run this many rounds, such as 20k or 1e9")
	flags.StringSliceVar(&f.until, "until", nil, "stop at an `ENDING`: covered (every cell visited), recur (the state repeats) or highway (one begins)")
	flags.BoolVar(&f.reverse, "reverse", false, "undo steps")
	f.world.register(flags)
	f.world.registerEdgesAndCrowds(flags)
	flags.Var(oneOf(&f.colour, "BY", "cell", "age"), "colour", "draw each cell by its own colour (cell, the default) or its age")
	f.look.register(flags)
	flags.BoolVar(&f.caption, "caption", false, "write the step and the rule under pictures and films")
	f.length.register(flags)
	flags.Var(f.every.as("N", parse.Count(1, ant.MaxSteps)), "every", "film each Nth step (default: what fills --duration)")
	flags.Var(f.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second (default 25)")
	flags.BoolVar(&f.watch, "watch", false, "show the run in the terminal")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *antRunFlags) run(args []string) error {
	session, capped, err := f.prepare(args)
	if err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	defer session.Close()
	result := runResult{session: session, began: session.World.Steps(), capped: capped, seedPicked: f.world.seedPicked}
	bar := newProgress("step", 0)
	err = session.Begin(ctx, bar.set)
	if bar.close(); err != nil {
		return failed(err)
	}
	if f.watch {
		result.stop, result.signalled, err = watchAnts(ctx, session)
	} else {
		result.stop, err = f.play(ctx, session, capped)
		result.signalled = result.stop == ant.Interrupted
	}
	if err != nil {
		return failed(err)
	}
	var unwritten error
	result.written, unwritten = session.Finish(result.signalled)
	if err := errors.Join(failed(unwritten), result.print(f.json)); err != nil || !result.signalled {
		return err
	}
	return errInterrupted
}

func (f *antRunFlags) play(ctx context.Context, session *record.Session, capped bool) (ant.Stop, error) {
	bar := newProgress("step", max(session.Ending.Rounds, -session.Ending.Rounds))
	defer bar.close()
	if capped {
		bar.total = 0
	}
	return session.Play(ctx, bar.set)
}

// prepare turns the flags into a session. It reports whether the rounds are a cap.
func (f *antRunFlags) prepare(args []string) (s *record.Session, capped bool, err error) {
	s = &record.Session{Every: f.every.v, FPS: int(f.fps.v), Length: f.length.v}
	if s.Outputs, err = record.SortOutputs(f.outputs); err != nil {
		return nil, false, err
	} else if err := f.length.check(len(s.Outputs.Films), f.every.given, "--steps"); err != nil {
		return nil, false, err
	}
	switch {
	case f.watch && len(s.Outputs.Films)+len(s.Outputs.Traces) > 0:
		return nil, false, errors.New("--watch can go back and forth, so it makes no film or trace: make those in a run of their own")
	case f.watch && (f.json || !isTerminal(os.Stdout)):
		return nil, false, errors.New("--watch needs a terminal to itself: leave out --json and any redirection, or film the run with -o x.gif")
	}
	for _, text := range f.until {
		ending, err := parse.OneOf("covered", "recur", "highway")(strings.TrimSpace(text))
		if err != nil {
			return nil, false, fmt.Errorf("--until %q: %w", text, err)
		}
		s.Ending.Covered, s.Ending.Recur = s.Ending.Covered || ending == "covered", s.Ending.Recur || ending == "recur"
		s.Highway = s.Highway || ending == "highway"
	}
	if s.Highway && f.world.soup.given && !f.world.topology.given {
		f.world.topology.v, f.world.topology.given = ant.Plane, true
	}
	snapshot, err := f.world.build(args, f.steps.given || s.Highway)
	if err != nil {
		return nil, false, err
	}
	s.World, s.Start = snapshot.Now, snapshot.Start
	if s.Look, err = f.look.look(s.World, f.world.palette); err != nil {
		return nil, false, err
	}
	s.Look.Age, s.Look.Caption = f.colour.v == "age", f.caption
	if s.Highway && (!s.World.Alone() || f.reverse) {
		return nil, false, errors.New("--until highway needs one ant going forwards on the plane: leave out --size, --world, --ants and --reverse")
	}
	if capped, err = f.chooseEnding(s); err != nil {
		return nil, false, err
	}
	return s, capped, s.Ending.Check(s.World)
}

func (f *antRunFlags) chooseEnding(s *record.Session) (capped bool, err error) {
	e, setup := &s.Ending, s.World.Setup()
	ants, limit := int64(len(setup.Ants)), int64(usualCap)
	switch {
	case f.steps.given:
		e.Rounds = f.steps.v
	case f.reverse && setup.Steps > 0 && len(f.until) == 0:
		e.Rounds = setup.Steps
	default:
		if len(f.until) > 0 {
			limit = untilCap
		} else {
			e.Covered, e.Recur = setup.Topology != ant.Plane && setup.Topology != ant.Field, true
		}
		if setup.Topology == ant.Field && s.World.NeverRecurs() && !e.Covered && !s.Look.Age {
			limit = fieldCap
		}
		e.Rounds, capped = limit/ants, true
	}
	if most := record.MaxTraceRows / ants; len(s.Outputs.Traces) > 0 && e.Rounds > most {
		if !capped {
			return false, fmt.Errorf("a trace has at most %s rows: ask for %s or fewer", words.Number(record.MaxTraceRows), words.Count(most, "step"))
		}
		e.Rounds = most
	}
	if f.reverse {
		e.Rounds, err = -e.Rounds, s.World.Reversible()
	}
	return capped, err
}
