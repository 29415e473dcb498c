package cavetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/level/evolve"
	"github.com/formic-lab/formic/output"
)

const evolveHelp = `Breed cave rules whose maps are connected without repair, towards your targets. It
returns several that look different, and measures them beside the 4-5 rule on seeds
that breeding never saw. Use one with formic cave --rule FILE.

A target is a range, such as 150-250, a least value, such as 150-, or one value to
come near. The examples are small; good rules need the usual budget.`

const evolveExamples = `  formic evolve --size 32 --budget 1k --unseen 50 -o rule.json -o sheet.png
  formic evolve --size 32 --budget 1k --unseen 50 --openness 35-45% --path 80- --dead-ends 0-5`

type evolveCommand struct {
	paths                    []string
	size                     setting.Optional[image.Point]
	openness, path, deadEnds setting.Optional[evolve.Range]
	seed                     string
	search                   evolve.Search

	env     *tool.Env
	outputs *output.Outputs[int] // each write is that of one rule, by its index
	report  *evolveReport
}

// NewEvolve returns formic evolve.
func NewEvolve() tool.Tool {
	c := &evolveCommand{search: evolve.Search{Rules: 4, Budget: 25_000, Unseen: 500}}
	files := tool.Output(&c.paths, c.formats())
	files.Help += " (default: both, named after the seed)"
	shares, counts := setting.New("RANGE", parseOpenness), setting.New("RANGE", parseTarget)
	return tool.Tool{
		Name: "evolve", Short: "Breed cave rules whose maps are connected without repair",
		Long: evolveHelp, Examples: evolveExamples, Clustered: true, Prepare: c.prepare,
		Settings: setting.Table{
			files,
			setting.Maybe(&c.size, "size", setting.Flat(), "tiles of the maps (default 64)"),
			setting.Maybe(&c.openness, "openness", shares, "the share of floor (default 40-60%)"),
			setting.Maybe(&c.path, "path", counts, "moves from start to exit (default: 91- at 64x64)"),
			setting.Maybe(&c.deadEnds, "dead-ends", counts,
				"tiles of floor with one way out (default: up to one tile in 50)"),
			setting.Of(&c.search.Rules, "rules", setting.Whole(1, evolve.MaxRules), "return up to this many"),
			setting.Of(&c.search.Budget, "budget", setting.Whole[int](1, 1e9), "maps to grow in breeding (default 25k)"),
			setting.Of(&c.search.Unseen, "unseen", setting.Whole(1, 100_000), "measure the rules on this many fresh seeds"),
			tool.Seed(&c.seed),
		},
	}
}

func (c *evolveCommand) formats() output.Formats[int] {
	writeRule := func(i int, file *output.File) error { return evolve.WriteRule(file, c.report.Rules[i].Rule) }
	drawSheet := func(i int) (image.Image, error) {
		if i < len(c.report.Rules)-1 { // one sheet follows the last rule
			return nil, output.ErrSkip
		}
		return c.report.sheet()
	}
	return output.Formats[int]{
		{Ext: ".json", About: "the rules, numbered", Write: writeRule},
		{Ext: ".png", About: "a contact sheet", Draw: drawSheet},
	}
}

func (c *evolveCommand) prepare(env *tool.Env) (tool.Job, error) {
	c.env = env
	size := c.size.Or(image.Pt(64, 64))
	t := evolve.Usual(min(size.X, evolve.MaxSide+1), min(size.Y, evolve.MaxSide+1))
	tiles := t.Width * t.Height
	possible := func(r evolve.Range) evolve.Range { return evolve.Range{min(r[0], tiles), min(r[1], tiles)} }
	t.Floor = c.openness.Or(t.Floor)
	t.Path = possible(c.path.Or(t.Path))
	t.DeadEnds = possible(c.deadEnds.Or(t.DeadEnds))
	c.search.Targets = t
	if err := c.search.Check(); err != nil {
		return nil, err
	}
	return c.run, c.nameOutputs(output.Request{Paths: c.paths})
}

func (c *evolveCommand) nameOutputs(r output.Request) (err error) {
	r.Count, r.CountOnly = c.search.Rules, ".json"
	c.outputs, err = output.Prepare(c.env.Files, c.formats(), r)
	return err
}

func (c *evolveCommand) run(ctx context.Context) (tool.Report, error) {
	runner, err := c.env.Runner(ctx, false)
	if err != nil {
		return nil, err
	}
	c.search.Seed = tool.SeedOn(runner, c.seed)
	if c.paths == nil && !c.env.JSON {
		stem := fmt.Sprint("evolved-", c.search.Seed)
		if err := c.nameOutputs(output.Request{Paths: []string{stem + ".json", stem + ".png"}, Unasked: true}); err != nil {
			return nil, err
		}
	}
	c.report, err = c.breed(ctx, runner)
	if c.report == nil {
		return nil, err
	}
	for i := range c.report.Rules {
		err = errors.Join(err, c.outputs.Item(i).Write(ctx, i))
		paths, lines := c.env.ListWritten()
		c.report.noteFiles(i, paths, lines)
	}
	return c.report, err
}

// breed returns nil if there is no rule to report.
func (c *evolveCommand) breed(ctx context.Context, runner batch.Runner) (*evolveReport, error) {
	s := c.search
	bar := c.env.Progress("map", int64(s.Budget))
	rules, spent, err := s.Breed(ctx, runner, func(maps int) { bar.Set(int64(min(maps, s.Budget))) })
	bar.Close()
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	found, fourFive, err := s.Test(ctx, runner, rules)
	interrupted := err != nil && ctx.Err() != nil
	if interrupted && len(rules) == 0 {
		fmt.Fprintln(c.env.Stderr, "Interrupted before any rule was tried.")
		return nil, nil
	}
	if interrupted {
		// The rules so far are kept, with a test that takes a moment at any size.
		s.Unseen = min(s.Unseen, max(100*64*64/(s.Targets.Width*s.Targets.Height), 1))
		found, fourFive, err = s.Test(context.WithoutCancel(ctx), batch.Pool{}, rules)
	}
	if err != nil {
		return nil, err
	}
	report := newEvolveReport(s, found, fourFive)
	report.Spent = spent
	report.Interrupted = interrupted
	return report, nil
}

// cutRange returns the ends of a range. One value is both of them.
func cutRange(text string) (from, to string, isRange bool) {
	from, to, isRange = strings.Cut(strings.NewReplacer("..", "-", "–", "-", " ", "").Replace(text), "-")
	if !isRange {
		to = from
	}
	return from, to, isRange
}

// parseTarget reads 150-250, 150-, or 200 for a fifth either way.
func parseTarget(text string) (evolve.Range, error) {
	from, to, isRange := cutRange(text)
	least, badLeast := parse.Int(0, 1e9)(from)
	most, badMost := parse.Int(least, 1e9)(cmp.Or(to, "1e9"))
	if badLeast != nil || badMost != nil {
		return evolve.Range{}, errors.New(
			"write a whole number, or a range from less to more, such as 200, 150-250 or 150-, up to 1e9")
	}
	if !isRange {
		return evolve.Range{least - least/5, most + most/5}, nil
	}
	return evolve.Range{least, most}, nil
}

// parseOpenness reads 40-60%, 0.4-0.6, 40%-, or 50% for five points either way.
func parseOpenness(text string) (evolve.Range, error) {
	from, to, isRange := cutRange(text)
	if strings.HasSuffix(to, "%") && !strings.HasSuffix(from, "%") {
		from += "%"
	}
	least, badLeast := parse.Share(from)
	most, badMost := parse.Share(cmp.Or(to, "1"))
	if badLeast != nil || badMost != nil || least > most {
		return evolve.Range{}, errors.New(
			"write a share, or a range from less to more, such as 50%, 40-60% or 0.4-0.6, up to 1")
	}
	r := evolve.Range{int(math.Round(least * 1e4)), int(math.Round(most * 1e4))}
	if !isRange {
		r = evolve.Range{max(r[0]-500, 0), min(r[1]+500, 1e4)}
	}
	return r, nil
}
