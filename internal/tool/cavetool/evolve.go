//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/level/evolve"
)

const evolveFormats = ".json (the rules, numbered); .png (a contact sheet)"

type evolveFlags struct {
	size                     value[[]int64]
	openness, path, deadEnds value[evolve.Range]
	seed                     value[uint64]
	budget, rules, unseen    value[int64]
	outputs                  []string
	json                     bool
	cluster                  clusterFlags
}

func evolveCommand() *cobra.Command {
	var f evolveFlags
	cmd := &cobra.Command{
		Use:   "evolve",
		Short: "Breed cave rules whose maps are connected without repair",
		Long: `Breed cave rules whose maps are connected without repair, towards your targets. It
returns several that look different, and measures them beside the 4-5 rule on seeds
that breeding never saw. Use one with formic cave --rule FILE.

A target is a range, such as 150-250, a least value, such as 150-, or one value to
come near. The examples are small; good rules need the usual budget.`,
		Example: `  formic evolve --size 32 --budget 1k --unseen 50 -o rule.json -o sheet.png
  formic evolve --size 32 --budget 1k --unseen 50 --openness 35-45% --path 80- --dead-ends 0-5`,
		Args: onlyFlags,
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+evolveFormats+" (default: both, named after the seed)")
	flags.Var(f.size.as("SIZE", parse.Size), "size", "tiles of the maps (default 64)")
	flags.Var(f.openness.as("RANGE", parseOpenness), "openness", "the share of floor (default 40-60%)")
	flags.Var(f.path.as("RANGE", parseTarget), "path", "moves from start to exit (default: 91- at 64x64)")
	flags.Var(f.deadEnds.as("RANGE", parseTarget), "dead-ends", "tiles of floor with one way out (default: up to one tile in 50)")
	flags.Var(f.rules.as("N", parse.Count(1, evolve.MaxRules)), "rules", "return up to this many (default 4)")
	flags.Var(f.budget.as("N", parse.Count(1, 1e9)), "budget", "maps to grow in breeding (default 25k)")
	flags.Var(f.unseen.as("N", parse.Count(1, 100_000)), "unseen", "measure the rules on this many fresh seeds (default 500)")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", seedUsage)
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.cluster.attach(cmd)
	return cmd
}

const noMost = 1e9 // the end of a range that has none

// parseTarget reads 150-250, 150-, or 200 for a fifth either way.
func parseTarget(text string) (evolve.Range, error) {
	from, to, isRange := strings.Cut(strings.NewReplacer("..", "-", "–", "-", " ", "").Replace(text), "-")
	if isRange && from != "" && to == "" {
		to = "1e9"
	} else if !isRange {
		to = from
	}
	least, badLeast := parse.Count(0, noMost)(from)
	most, badMost := parse.Count(least, noMost)(to)
	if badLeast != nil || badMost != nil {
		return evolve.Range{}, errors.New("write a whole number, or a range from less to more, such as 200, 150-250 or 150-, up to 1e9")
	} else if !isRange {
		least, most = least-least/5, most+most/5
	}
	return evolve.Range{int(least), int(most)}, nil
}

// parseOpenness reads 40-60%, 0.4-0.6, 40%-, or 50% for five points either way.
func parseOpenness(text string) (evolve.Range, error) {
	from, to, isRange := strings.Cut(strings.NewReplacer("..", "-", "–", "-", " ", "").Replace(text), "-")
	switch {
	case !isRange:
		to = from
	case to == "":
		to = "1"
	case strings.HasSuffix(to, "%") && !strings.HasSuffix(from, "%"):
		from += "%"
	}
	least, badLeast := parse.Share(from)
	most, badMost := parse.Share(to)
	if badLeast != nil || badMost != nil || least > most {
		return evolve.Range{}, errors.New("write a share, or a range from less to more, such as 50%, 40-60% or 0.4-0.6, up to 1")
	}
	r := evolve.Range{int(math.Round(least * 1e4)), int(math.Round(most * 1e4))}
	if !isRange {
		r = evolve.Range{max(r[0]-500, 0), min(r[1]+500, 1e4)}
	}
	return r, nil
}

func (f *evolveFlags) prepare() (s evolve.Search, err error) {
	sides := f.size.or([]int64{64})
	if len(sides) > 2 {
		return s, errors.New("--size: write one side or two, as in 64 or 80x50")
	}
	t := evolve.Usual(int(min(sides[0], evolve.MaxSide+1)), int(min(sides[len(sides)-1], evolve.MaxSide+1)))
	t.Floor, t.Path, t.DeadEnds = f.openness.or(t.Floor), f.path.or(t.Path), f.deadEnds.or(t.DeadEnds)
	for _, r := range []*evolve.Range{&t.Path, &t.DeadEnds} {
		r[0], r[1] = min(r[0], t.Width*t.Height), min(r[1], t.Width*t.Height)
	}
	s = evolve.Search{Targets: t, Seed: f.seed.or(parse.PickSeed()), Budget: int(f.budget.or(25_000)), Rules: int(f.rules.or(4)), Unseen: int(f.unseen.or(500))}
	return s, s.Check()
}

func (f *evolveFlags) checkOutputs(s evolve.Search) error {
	if len(f.outputs) == 0 && !f.json {
		f.outputs = []string{fmt.Sprintf("evolved-%d.json", s.Seed), fmt.Sprintf("evolved-%d.png", s.Seed)}
	}
	for _, path := range f.outputs {
		switch safefile.Extension(path) {
		case ".json":
			path = numberedName(path, 0, s.Rules)
		case ".png":
		default:
			return filename.UnknownFormat(path, evolveFormats)
		}
		if err := safefile.Check(path); err != nil {
			return failed(err)
		}
	}
	return nil
}

func (f *evolveFlags) run() error {
	s, err := f.prepare()
	if err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	runner, err := f.cluster.open(ctx, false)
	if err != nil {
		return err
	}
	s.Seed = f.seed.or(f.cluster.seed(s.Seed))
	if err := f.checkOutputs(s); err != nil {
		return err
	}
	bar := f.cluster.newProgress("map", int64(s.Budget))
	rules, spent, err := s.Breed(ctx, runner, func(maps int) { bar.set(int64(min(maps, s.Budget))) })
	if bar.close(); err != nil && ctx.Err() == nil {
		return failed(err)
	}
	found, fourFive, err := s.Test(ctx, runner, rules)
	interrupted := err != nil && ctx.Err() != nil
	if interrupted && len(rules) == 0 {
		fmt.Fprintln(stderr, "Interrupted before any rule was tried.")
		return errInterrupted
	} else if interrupted {
		// The rules so far are kept, with a test that takes a moment at any size.
		s.Unseen = min(s.Unseen, max(100*64*64/(s.Targets.Width*s.Targets.Height), 1))
		found, fourFive, err = s.Test(context.Background(), batch.Pool{}, rules)
	}
	if err != nil {
		return failed(err)
	}
	report := newEvolveReport(s, found, fourFive)
	report.Spent, report.Interrupted = spent, interrupted
	if err := errors.Join(failed(f.write(s, report)), report.print(f.json)); err != nil || !interrupted {
		return err
	}
	return errInterrupted
}

func (f *evolveFlags) write(s evolve.Search, report *evolveReport) error {
	var failures []error
	save := func(path string, write func(io.Writer) error) string {
		if report.Interrupted {
			path = safefile.Spare(path)
		}
		if err := safefile.Write(path, write); err != nil {
			failures = append(failures, err)
			return ""
		}
		report.Files = append(report.Files, path)
		return path
	}
	for _, path := range f.outputs {
		if strings.EqualFold(filepath.Ext(path), ".png") {
			save(path, func(w io.Writer) error {
				sheet, err := report.sheet(s.Targets)
				if err != nil {
					return err
				}
				return png.Encode(w, sheet)
			})
			continue
		}
		for i, row := range report.Rules {
			report.Rules[i].File = save(numberedName(path, i, s.Rules), func(w io.Writer) error { return evolve.WriteRule(w, row.Rule) })
		}
	}
	return errors.Join(failures...)
}
