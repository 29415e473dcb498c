package cli

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/matchrecord"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/video"
)

type colonyMatchFlags struct {
	setup   matchSetupFlags
	outputs []string
	every   value[int64]
	length  filmLength
	fps     value[int64]
	dump    value[string]
	compare value[string]
	profile bool
	json    bool
}

func colonyMatchCommand() *cobra.Command {
	var f colonyMatchFlags
	cmd := &cobra.Command{
		Use:   "match [RED [BLACK]]",
		Short: "Play one match, and draw, film, dump or profile it",
		Long:  "Play one match, and draw, film, dump or profile it.\n\n" + matchBrainsHelp(),
		Example: `  formic colony match
  formic colony match forager forager --board 7 --seed 1 --json
  formic colony match --markers red -o end.png -o food.chart.svg
  formic colony match --rounds 2000 --every 100 -o opening.gif
  formic colony match --rounds 10k --profile
  formic colony match --rounds 20 --dump opening.dump
  formic colony match --compare opening.dump`,
		Args:              twoBrains,
		ValidArgsFunction: completeBrain,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.setup.register(flags)
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+matchrecord.Formats)
	f.length.register(flags)
	flags.Var(f.every.as("N", parse.Count(1, mostRounds)), "every", "film and tabulate each Nth round (default: what fills --duration)")
	flags.Var(f.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second (default 25)")
	flags.Var(f.dump.as("FILE", parse.Path), "dump", "write every round in the official layout; - is standard output, and .gz compresses")
	flags.Var(f.compare.as("FILE", parse.Path), "compare", "find where another simulator's dump first differs; - is standard input")
	flags.BoolVar(&f.profile, "profile", false, "show where each brain spends its turns, and what it never reaches")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *colonyMatchFlags) run(args []string) error {
	debug.SetGCPercent(250) // a plain match then ends before the collector first runs
	if err := f.check(args); err != nil {
		return err
	}
	outputs, err := matchrecord.SortOutputs(f.outputs)
	if err != nil {
		return err
	} else if err := f.length.check(len(outputs.Films), f.every.given, "--rounds"); err != nil {
		return err
	}
	if outputs.Dump = f.dump.v; outputs.Dump == "-" && len(f.outputs) > 0 {
		surviveBrokenPipe() // it would end the program before unfinished files are removed
	}
	var theirs *trace.Dump
	seed := f.setup.seed.or(colony.Seed)
	if f.compare.given {
		file, err := openInput(f.compare.v)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // it is only read
		if theirs, err = trace.OpenDump(file, f.compare.v); err != nil {
			return failed(err)
		} else if theirs.HasSeed {
			seed = f.setup.seed.or(theirs.Seed)
		}
	}
	m, err := f.setup.load(args, seed)
	if err != nil {
		return err
	}
	bar := newProgress("round", int64(m.rounds))
	session := &matchrecord.Session{
		Game: m.game, Seed: seed, Rounds: m.rounds, Look: m.look, Outputs: outputs,
		Every: int(f.every.v), FPS: int(f.fps.v), Length: f.length.v, Stdout: os.Stdout,
	}
	if bar.shown {
		session.Progress = func(round int) { bar.set(int64(round)) }
	}
	if f.profile {
		session.Profiler = trace.NewProfiler(m.game)
	}
	ctx, release := interruptible()
	defer release()
	defer session.Close()
	report := matchReport{match: m, flags: f, theirs: theirs, profiler: session.Profiler}
	report.comparison, err = f.play(ctx, session, theirs)
	bar.close()
	if report.interrupted = errors.Is(err, context.Canceled); err != nil && !report.interrupted {
		return failed(err)
	}
	var unwritten error
	report.written, unwritten = session.Finish(report.interrupted)
	if err := errors.Join(failed(unwritten), report.print()); err != nil {
		return err
	} else if report.interrupted {
		return errInterrupted
	}
	return report.verdict()
}

func (f *colonyMatchFlags) check(args []string) error {
	piped := slices.DeleteFunc(append([]string{f.compare.v, f.setup.board.v}, args...), func(name string) bool { return name != "-" })
	switch {
	case f.json && f.dump.v == "-":
		return errors.New("--json and --dump - both need standard output: dump to a file")
	case (f.every.given || f.fps.given) && len(f.outputs) == 0:
		return errors.New("--every and --fps are for films and tables, and a dump has every round: add -o x.gif or -o x.csv, or leave them out")
	case len(piped) > 1:
		return errors.New("only one file can come from standard input: name the others")
	case f.dump.given && f.dump.v != "-" && slices.ContainsFunc(f.outputs, func(path string) bool { return strings.EqualFold(path, f.dump.v) }):
		return errors.New("--dump and -o name the same file: give each its own")
	}
	for _, name := range append([]string{f.compare.v, f.setup.board.v}, args...) {
		if filename.SameFile(f.dump.v, name) {
			return errors.New("--dump would replace " + name + ", which this match reads: name another file")
		}
	}
	return nil
}

func (f *colonyMatchFlags) play(ctx context.Context, s *matchrecord.Session, theirs *trace.Dump) (*trace.Comparison, error) {
	if err := s.Begin(); err != nil {
		return nil, err
	} else if theirs == nil {
		return nil, s.Advance(ctx, s.Rounds)
	}
	bounds := trace.Bounds{Last: s.Rounds, Whole: f.setup.rounds.given}
	comparison, err := theirs.Compare(ctx, s.Game, bounds, func(round int) error { return s.Advance(ctx, round) })
	return &comparison, err
}
