package anttool

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const analyzeHelp = `Run ants on the plane, and prove that they build a highway or fall into a cycle,
or that several go separate ways. If the budget runs out, report what was seen.

`

const analyzeExamples = `  formic ant analyze RL
  formic ant analyze RRLR --json -o rrlr.png
  formic ant analyze LLRR --steps 1e6
  formic ant analyze --ant 0,0,N --ant 3,0,N --collide bounce
  formic ant analyze RL --soup 0.5 --size 30 --seed 7 --certificate proof.json
  formic ant analyze --check proof.json`

type analyzeCommand struct {
	Settings
	steps       int64
	paths       []string
	certificate string
	check       string
	framing     ants.Framing
	checkpoint  ants.Checkpoint
	saved       analysis.State

	env        *tool.Env
	still      ants.Still
	outputs    *output.Outputs[ants.Still]
	seedPicked bool
}

// NewAnalyze returns formic ant analyze.
func NewAnalyze() tool.Tool {
	c := &analyzeCommand{Settings: Settings{Topology: setting.Given(ant.Plane)}, steps: 1e8}
	return tool.Tool{
		Name: "ant analyze", Arguments: "[RULE]", Aliases: []string{"analyse"},
		Short: "Prove that an ant builds a highway or falls into a cycle",
		Long:  analyzeHelp + ants.RuleHelp(), Examples: analyzeExamples,
		Settings: c.table(), Complete: ants.CompleteRule, Prepare: c.prepare,
	}
}

func (c *analyzeCommand) table() setting.Table {
	formats := c.still.Formats(nil)
	formats[1].About = "the pattern and its growth" // it closes the pictures in colour
	return slices.Concat(setting.Table{
		setting.Of(&c.steps, "steps", setting.Whole[int64](0, ant.MaxSteps), "the budget in rounds (default 1e8, shared among the ants)"),
		tool.Output(&c.paths, formats),
		setting.Of(&c.certificate, "certificate", setting.Path(), "write the proof to a file"),
		setting.Of(&c.check, "check", setting.Path(), "verify the proof in a file, with separate code"),
		c.checkpoint.Row(),
	}, c.Table().Without("world"), c.framing.Table())
}

func (c *analyzeCommand) prepare(env *tool.Env) (job tool.Job, err error) {
	c.env = env
	c.Rule, err = ants.OneRule(env)
	if err != nil {
		return nil, err
	}
	if c.check != "" {
		return c.prepareCheck()
	}
	for _, path := range c.paths {
		if video.IsFilm(path) || safefile.Extension(path) == cells.TableExt {
			return nil, errors.New("an analysis makes no film or trace: use formic ant run --until highway")
		}
	}
	if err := c.checkpoint.Open(env, "ant analyze"); err != nil {
		return nil, err
	}
	w, err := c.openAgain(env, true, &c.checkpoint)
	if err != nil {
		return nil, err
	}
	if !env.Given("steps") {
		c.steps /= int64(w.Now.AntCount())
	}
	c.seedPicked = w.SeedPicked
	c.still.World = w.Now
	c.still.Look, err = c.framing.Look(w.Now, c.Palette)
	if err := cmp.Or(analysis.Check(w.Now, c.steps), err); err != nil {
		return nil, err
	}
	c.outputs, err = output.Prepare(env.Files, c.still.Formats(env.Files), output.Request{Paths: c.paths})
	if errors.As(err, new(*output.Refusal)) && strings.Contains(err.Error(), ".json") {
		return nil, fmt.Errorf("%w. For JSON, use --json or --certificate", err)
	}
	if err == nil && c.certificate != "" {
		err = env.Files.Reserve("--certificate", c.certificate)
	}
	if err != nil {
		return nil, err
	}
	return c.job, c.resume()
}

// resume reads any checkpoint. The budget sets the stages of the analysis, so it must be the same.
func (c *analyzeCommand) resume() error {
	w := c.still.World
	if c.checkpoint.Path != "" && !w.Alone() {
		return errors.New("--checkpoint is for the analysis of one ant")
	}
	asked := []string{fmt.Sprint("--steps ", c.steps)}
	work := ants.Work{Start: ant.Snapshot{Now: w}, SeedPicked: c.seedPicked, Asked: asked}
	return c.checkpoint.Resume(work, func(in *bufio.Reader) (err error) {
		c.saved, err = analysis.DecodeState(in, c.Memory)
		return err
	})
}

func (c *analyzeCommand) job(ctx context.Context) (tool.Report, error) {
	c.still.Start = c.still.World.Clone()
	bar := c.env.Progress("step", c.steps)
	found, err := analysis.Analyze(ctx, c.still.World, analysis.Options{
		Steps: c.steps, Progress: bar.Set, From: c.saved,
		Pause: func(s analysis.State) { c.checkpoint.Tick(s.Encode) },
	})
	bar.Close()
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	var unwritten error
	if c.certificate != "" && err == nil {
		unwritten = c.writeCertificate(ctx, found)
	}
	if state := found.State(); c.checkpoint.Path != "" {
		unwritten = errors.Join(unwritten, c.checkpoint.Finish(state.Steps(), state.Encode))
	}
	if c.outputs.Has() {
		if err := addCurve(&c.still, found); err != nil {
			return nil, err
		}
		unwritten = errors.Join(unwritten, c.outputs.Write(ctx, c.still))
	}
	setup := c.still.Start.Setup()
	text := view.Describe(setup) + ": " + describeAnalysis(found)
	if c.seedPicked && c.env.JSON {
		fmt.Fprint(c.env.Stderr, tool.DescribeSeed(setup.Seed))
	} else if c.seedPicked {
		text += tool.DescribeSeed(setup.Seed)
	}
	return verdictReport{found.Result, tool.Text(text)}, unwritten
}

func (c *analyzeCommand) writeCertificate(ctx context.Context, found analysis.Report) error {
	proof, err := found.Certificate()
	if err != nil {
		return fmt.Errorf("%s: %w", c.certificate, err)
	}
	return c.env.Files.Write(ctx, c.certificate, func(file *output.File) error { return proof.Write(file) })
}

type verdictReport struct {
	analysis.Result
	tool.Text `json:"-"`
}

// describeVerdict is for a highway or a cycle.
func describeVerdict(r analysis.Result) string {
	text := fmt.Sprintf("a proved %s of period %s, from step %s.\n",
		r.Verdict, words.Number(r.Period), words.Number(r.Onset))
	if r.Verdict == analysis.Highway {
		who := "the ant"
		if r.Ants != nil {
			who = "every living ant"
		}
		text += "Each period moves " + who + " by (" + joinNumbers(r.Drift, ",") + ").\n"
	}
	return text
}

func describeUnresolved(r analysis.Result) string {
	reasons := map[string]string{"memory": ", when the cells filled --memory", "interrupted": ", when it was interrupted"}
	return fmt.Sprintf("unresolved after %s%s.\n", words.Count(r.Steps, "step"), reasons[r.Limit])
}

func describeAnalysis(r analysis.Report) string {
	if r.Ants != nil {
		return describeSeveral(r.Result)
	}
	if r.Verdict != analysis.Unresolved {
		return describeVerdict(r.Result)
	}
	when := "after those steps"
	if r.Returning {
		when = "at the last return"
	}
	o := r.Observed
	return describeUnresolved(r.Result) + fmt.Sprintf(`Observed, not proved:
%s  Growth: the population follows steps^%.2f.
  Returns home: %s in the first %s.
  Symmetry %s: %s.
`, describeKind(o), o.Growth, words.Number(o.Returns), words.Count(o.Watched, "step"),
		when, strings.Replace(o.Symmetry, "both", "mirror and rotation", 1))
}
