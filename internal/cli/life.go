package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/life"
)

func lifeCommand() *cobra.Command {
	var f lifeFlags
	cmd := &cobra.Command{
		Use:   "life [RULE]",
		Short: "Run Conway's Life and its kin, on a grid or any graph",
		Long: `Run an automaton whose cells count their live neighbours. With no flags, Conway's
Life takes 500 steps from a random soup in a 128x128 field. --start, --cell or --steps
with no size means the endless plane. An RLE file brings its own rule and edges.

` + lifeRuleHelp() + lifePatternHelp(),
		Example: `  formic life --steps 100 --size 64 -o life.gif
  formic life --start glider-gun --steps 60 --duration 3 -o gun.gif
  formic life maze --size 96 --soup 5% --seed 1 -o maze.png
  formic life B36/S23 --world torus --size 256 --steps 1k --json
  formic life star-wars --world torus --size 160x120 -o wars.png -o wars.rle
  formic life --start wars.rle --steps 50 -o later.svg
  formic life B1/S1V --cell 0,0 --steps 15 -o diamond.txt
  formic life B2/S23/C4 --graph penrose --size 30 --steps 20 -o rhombs.png -o rhombs.dot
  formic life B55%-/S45%- --graph rhombs.dot --soup 50% -o vote.svg`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("life takes one rule, but %.60q follows it: write it without spaces, as in B3/S23, and name files with --start or -o", args[1])
			} else if len(args) == 1 && isLifeStart(args[0]) {
				return fmt.Errorf("%.60q is a start, not a rule; did you mean --start %[1]q?", args[0])
			}
			return nil
		},
		ValidArgsFunction: completeLifeRule,
		RunE: func(_ *cobra.Command, args []string) error {
			if f.watch && (f.json || !isTerminal(os.Stdout)) {
				return errors.New("--watch needs a terminal to itself: leave out --json and any redirection, or film the run with -o x.gif")
			}
			if err := f.spareInputs(); err != nil {
				return err
			}
			args, err := f.takeEdges(args)
			if err != nil {
				return err
			}
			if f.graph.given {
				return f.runOnGraph(args)
			}
			return f.runOnGrid(args)
		},
	}
	f.register(cmd.Flags())
	return cmd
}

// spareInputs refuses an output that would put something else in an input's place.
// A start may be replaced by its later self, but not by a table of populations.
func (f *lifeFlags) spareInputs() error {
	for _, path := range f.outputs {
		if filename.SameFile(path, f.graph.v) || safefile.Extension(path) == ".csv" && filename.SameFile(path, f.start.v) {
			return fmt.Errorf("-o %.60q would replace a file that the run reads: choose another name", path)
		}
	}
	return nil
}

func lifeRuleHelp() string {
	var text strings.Builder
	text.WriteString(`A RULE gives the counts at which a cell is born and survives: B3/S23, or 23/3.
Generations rules add the number of states: B2/S345/C4, or 345/2/4. H after a rule
means six neighbours (hexagons), and V four; :T64,48 a torus, and :P64,48 a field.
With --graph, a rule may also list counts, as in B5-7,12/S9-, or shares of the
neighbours, as in B30-45%/S50%-. These have names:
`)
	for _, n := range life.Names() {
		fmt.Fprintf(&text, "\n  %-20s%s", n.Name, n.Rule)
	}
	return text.String()
}

func lifeRuleNames() (names []string) {
	for _, n := range life.Names() {
		names = append(names, n.Name)
	}
	return names
}

func completeLifeRule(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		for _, n := range life.Names() {
			names = append(names, n.Name+"\t"+n.Rule)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// A lifeRun is one run on a grid, and its outputs.
type lifeRun struct {
	world *life.World
	look  lifeLook
	end   int64 // the step at which to stop
	lifeOutputs
	pickedSeed uint64 // 0 if none was picked
}

func (f *lifeFlags) runOnGrid(args []string) error {
	outputs, err := f.sortGridOutputs()
	if err != nil {
		return err
	}
	r := &lifeRun{end: f.steps.or(lifeSteps), lifeOutputs: lifeOutputs{stills: outputs.Stills}}
	if r.world, r.pickedSeed, err = f.buildGrid(args); err != nil {
		return err
	}
	if r.look, err = f.gridLook(r.world); err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	return f.conduct(ctx, r, &r.lifeOutputs, outputs)
}

// A lifePlayer is a run on a grid or on a graph.
type lifePlayer interface {
	play(ctx context.Context, every int64) error
	watch(ctx context.Context, pauseAtEnd bool) error
	steps() int64
	still(extension string) (write func(io.Writer) error, note string, err error)
	report(stop lifeStop, written []record.Written, asJSON bool) error
}

// conduct plays a run, writes its files and reports on it.
func (f *lifeFlags) conduct(ctx context.Context, r lifePlayer, files *lifeOutputs, outputs record.Outputs) error {
	defer files.close()
	if err := files.begin(outputs, int(f.fps.v), r.still); err != nil {
		return failed(err)
	}
	files.film.budget = max(1, int64(f.length.or(lifeFilmLength).Seconds()*float64(files.film.fps)))
	var stopped error
	if f.watch {
		stopped = r.watch(ctx, f.steps.given)
	} else {
		stopped = r.play(ctx, f.every.v)
	}
	stop, ok := lifeStopFor(stopped)
	if !ok {
		return failed(stopped)
	}
	signalled := errors.Is(stopped, context.Canceled)
	written, unwritten := files.finish(signalled, r.steps(), r.still)
	if err := errors.Join(failed(unwritten), r.report(stop, written, f.json)); err != nil || !signalled {
		return err
	}
	return errInterrupted
}

func (r *lifeRun) steps() int64 { return r.world.Steps() }

func (r *lifeRun) still(extension string) (write func(io.Writer) error, note string, err error) {
	return r.look.still(r.world, extension)
}

// play runs to the end. It goes on past an output that fails, unless all have.
func (r *lifeRun) play(ctx context.Context, every int64) error {
	bar := newProgress("step", r.end)
	defer bar.close()
	r.census.add(r.world)
	if r.film.rolling() {
		if err := r.film.plan(ctx, r.world, r.look, r.end, every); err != nil {
			return err
		}
		r.film.add(r.world)
	}
	// Steps are taken in parts that last a moment each, to keep the bar moving.
	for part := int64(1); r.world.Steps() < r.end; {
		n, began := min(part, r.end-r.world.Steps()), time.Now()
		if r.film.rolling() {
			n = min(n, r.film.due()-r.world.Steps())
		}
		if r.census.rolling() {
			n = 1
		}
		err := r.world.Step(ctx, n)
		if err == nil {
			r.census.add(r.world)
		}
		if now := r.world.Steps(); r.film.rolling() && (err != nil || now == r.end || now == r.film.due()) {
			r.film.add(r.world)
		}
		if err != nil {
			return err
		} else if r.pointless() {
			return errLifeOutputs
		}
		if bar.set(r.world.Steps()); time.Since(began) < 50*time.Millisecond {
			part = min(2*part, lifeMaxSteps)
		} else {
			part = max(1, part/2)
		}
	}
	return nil
}
