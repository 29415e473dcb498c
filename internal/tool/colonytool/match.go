package colonytool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
)

const matchExamples = `  formic colony match
  formic colony match forager forager --board 7 --seed 1 --json
  formic colony match --markers red -o end.png -o food.chart.svg
  formic colony match --rounds 2000 --every 100 -o opening.gif
  formic colony match --rounds 10k --profile
  formic colony match --rounds 200 --trace 12
  formic colony match --rounds 20 --dump opening.dump
  formic colony match --compare opening.dump`

type matchCommand struct {
	Match
	paths         []string
	pace          tool.Pace
	dump, compare string
	profile       bool
	traced        setting.Optional[int]

	env     *tool.Env
	outputs *output.Outputs[*recorder]
	theirs  *trace.Dump    // that of --compare
	census  *colony.Census // that of --profile
	story   *trace.Story   // that of --trace
}

// NewMatch returns formic colony match.
func NewMatch() tool.Tool {
	const short = "Play one match, and draw, film, dump or profile it"
	c := &matchCommand{Match: Match{Settings: Defaults()}, pace: tool.UsualPace(filmSeconds)}
	pace := c.pace.Table("round", MostRounds)
	pace.Find("every").Help = "film and tabulate each Nth round (default: what fills --duration)"
	return tool.Tool{
		Name: "colony match", Arguments: "[RED [BLACK]]", Short: short, Long: short + ".\n\n" + brainsHelp(),
		Examples: matchExamples, Complete: CompleteBrain, Prepare: c.prepare,
		Settings: slices.Concat(c.Table(), setting.Table{tool.Output(&c.paths, matchFormats())}, pace, setting.Table{
			setting.Of(&c.dump, "dump", setting.Path(),
				"write every round in the official layout; - is standard output, and .gz compresses"),
			setting.Of(&c.compare, "compare", setting.Path(),
				"find where another simulator's dump first differs; - is standard input"),
			setting.Of(&c.profile, "profile", setting.OnOff(),
				"show where each brain spends its turns, and what it never reaches"),
			setting.Maybe(&c.traced, "trace", antID().As("ANT"),
				"list the turns of the ant of this id, with their source lines and what it sensed"),
		}),
	}
}

func (c *matchCommand) prepare(env *tool.Env) (job tool.Job, err error) {
	debug.SetGCPercent(250) // a plain match then ends before the collector first runs
	c.env = env
	if (env.Given("every") || env.Given("fps")) && c.paths == nil {
		return nil, errors.New("--every and --fps are for films and tables, and a dump has every round: " +
			"add -o x.gif or -o x.csv, or leave them out")
	}
	inputs := append([]string{c.compare, c.Board.File}, env.Args...)
	if piped := slices.DeleteFunc(inputs, func(name string) bool { return name != output.Standard }); len(piped) > 1 {
		return nil, errors.New("only one file can come from standard input: name the others")
	}
	c.outputs, err = output.Prepare(env.Files, matchFormats(), output.Request{Paths: c.paths})
	if err == nil {
		err = c.pace.Check(env, "--rounds")
	}
	if err == nil && c.dump != "" {
		err = env.Files.Reserve("--dump", c.dump)
	}
	if err == nil && c.compare != "" {
		err = c.openTheirs()
	}
	if err == nil {
		err = c.load(env)
	}
	if err != nil {
		return nil, err
	}
	return c.run, c.startStory()
}

// openTheirs opens the dump to compare, and takes its seed unless another was given.
func (c *matchCommand) openTheirs() error {
	file, err := c.env.Files.OpenOrStandard(c.compare)
	if err != nil {
		return err
	}
	c.theirs, err = trace.OpenDump(file, c.compare)
	if err == nil && c.theirs.HasSeed && !c.env.Given("seed") {
		c.Seed = fmt.Sprint(c.theirs.Seed)
	}
	return tool.Failed(err)
}

func (c *matchCommand) run(ctx context.Context) (tool.Report, error) {
	r := &recorder{matchCommand: c, progress: c.env.Progress("round", int64(c.Rounds))}
	if c.profile {
		c.census = colony.NewCensus(c.Game)
	}
	comparison, err := c.play(ctx, r)
	r.progress.Close()
	interrupted := errors.Is(err, context.Canceled)
	if err != nil && !interrupted {
		return nil, err
	}
	report := c.report(comparison, interrupted)
	if interrupted && c.env.JSON {
		fmt.Fprint(c.env.Stderr, report.headline())
	}
	return report, cmp.Or(r.finish(), report.difference())
}

func (c *matchCommand) play(ctx context.Context, r *recorder) (*trace.Comparison, error) {
	if err := r.begin(ctx); err != nil {
		return nil, err
	}
	if c.theirs == nil {
		return nil, r.advance(ctx, c.Rounds)
	}
	bounds := trace.Bounds{Last: c.Rounds, Whole: c.env.Given("rounds")}
	comparison, err := c.theirs.Compare(ctx, c.Game, bounds, func(round int) error { return r.advance(ctx, round) })
	return &comparison, err
}
