package anttool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const runHelp = `Run ants, and draw, film or store what they do. With no flags, Langton's ant
starts in the middle of a 128x128 field and walks until it leaves. --steps with no
size means the endless plane.

`

const runExamples = `  formic ant run -o langton.gif
  formic ant run --steps 11000 --duration 4 --scale 4 --caption -o short.gif
  formic ant run LLRR --steps 2M --palette heat -o cardioid.png
  formic ant run --world torus --size 5 --until recur
  formic ant run --ants 8 --world walls --size 96 --collide duel --seed 1 --steps 100k
  formic ant run hex-spiral --steps 100k --colour age -o spiral.svg
  formic ant run --steps 1e18 --window ant:80x60 -o head.png
  formic ant run --steps 10k -o 10k.formic
  formic ant run --start 10k.formic --reverse --json`

// The caps on a run without --steps, in steps of all ants together.
const (
	usualCap = 1e8
	untilCap = 1e9  // an ending was asked for
	fieldCap = 1e10 // the ant is sure to leave, and nothing slows it
)

const snapshotExt = ".formic"

// A Watch shows a run in the terminal, and returns why it ended.
type Watch func(context.Context, *tool.Env, *Run) (ant.Stop, error)

type runCommand struct {
	Settings
	paths   []string
	steps   setting.Optional[int64]
	until   [][]string // each flag is a list
	reverse bool
	framing ants.Framing
	caption bool
	pace    tool.Pace
	watch   Watch

	env        *tool.Env
	run        Run
	capped     bool // the rounds are a cap, not a request
	seedPicked bool
}

// NewRun returns formic ant run.
func NewRun(watch Watch) tool.Tool {
	c := &runCommand{pace: tool.UsualPace(20), watch: watch}
	return tool.Tool{
		Name: "ant run", Arguments: "[RULE]", Short: "Run ants, and draw, film or store what they do",
		Long: runHelp + ants.RuleHelp(), Examples: runExamples, Watch: "show the run in the terminal",
		Settings: c.table(), Complete: ants.CompleteRule, Prepare: c.prepare,
	}
}

func (c *runCommand) table() setting.Table {
	return slices.Concat(setting.Table{
		tool.Output(&c.paths, c.formats(nil)),
		setting.Maybe(&c.steps, "steps", setting.Whole[int64](0, ant.MaxSteps), "run this many rounds, such as 20k or 1e9"),
		setting.List(&c.until, "until", endings(),
			"stop at an ENDING: covered (every cell visited), recur (the state repeats) or highway (one begins)"),
		setting.Of(&c.reverse, "reverse", setting.OnOff(), "undo steps"),
		c.run.checkpoint.Row(),
	}, c.Table(), setting.Table{
		ants.Colouring(&c.run.colouring),
	}, c.framing.Table(), setting.Table{
		setting.Of(&c.caption, "caption", setting.OnOff(), "write the step and the rule under pictures and films"),
	}, c.pace.Table("step", ant.MaxSteps))
}

func endings() setting.Type[[]string] {
	one := setting.OneOf("covered", "recur", "highway")
	return setting.New("ENDING", func(text string) (list []string, err error) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			ending, err := one.Parse(strings.TrimSpace(word))
			if err != nil {
				return nil, err
			}
			list = append(list, ending)
		}
		return list, nil
	}).Offering(one.Choices...)
}

func (c *runCommand) formats(files *output.Plan) output.Formats[ants.Still] {
	streamed := output.Formats[ants.Still]{{Ext: output.FilmExt}, {Ext: cells.TableExt, About: "each step"}}
	return append(c.run.Formats(files), streamed...)
}

func (c *runCommand) prepare(env *tool.Env) (job tool.Job, err error) {
	c.env = env
	r := &c.run
	until := slices.Concat(c.until...)
	r.seeksHighway = slices.Contains(until, "highway")
	if err := r.checkpoint.Open(env, "ant run"); err != nil {
		return nil, err
	}
	if err := c.makeWorld(); err != nil {
		return nil, err
	}
	r.outputs, err = output.Prepare(env.Files, c.formats(env.Files), output.Request{Paths: c.paths})
	switch {
	case err != nil:
		return nil, err
	case env.Watch && r.outputs.Has(output.FilmExt, cells.TableExt):
		return nil, errors.New("--watch can go back and forth, so it makes no film or trace: " +
			"make those in a run of their own")
	case r.seeksHighway && (!r.World.Alone() || c.reverse):
		return nil, errors.New("--until highway needs one ant going forwards on the plane: " +
			"leave out --size, --world, --ants and --reverse")
	}
	if err := c.chooseEnding(until); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.Ending.Check(r.World), c.checkPace()); err != nil {
		return nil, err
	}
	return c.job, c.resume()
}

func (c *runCommand) makeWorld() (err error) {
	r := &c.run
	c.Rule, err = ants.OneRule(c.env)
	if err != nil {
		return err
	}
	if r.seeksHighway && c.Soup.Given {
		c.Topology = setting.Given(c.Topology.Or(ant.Plane))
	}
	w, err := c.openAgain(c.env, c.steps.Given || r.seeksHighway, &r.checkpoint)
	if err != nil {
		return err
	}
	r.World, r.Start = w.Now, w.Start
	c.seedPicked = w.SeedPicked
	r.Look, err = c.framing.Look(r.World, c.Palette)
	r.Look.Caption = c.caption
	return err
}

func (c *runCommand) chooseEnding(until []string) error {
	w, e := c.run.World, &c.run.Ending
	topology, antCount := w.Setup().Topology, int64(w.AntCount())
	e.Covered = slices.Contains(until, "covered")
	e.Recur = slices.Contains(until, "recur")
	switch {
	case c.steps.Given:
		e.Rounds = c.steps.Value
	case c.reverse && w.Steps() > 0 && len(until) == 0:
		e.Rounds = w.Steps()
	default:
		limit := int64(untilCap)
		if len(until) == 0 {
			limit = usualCap
			*e = ant.Ending{Covered: topology != ant.Plane && topology != ant.Field, Recur: true}
		}
		if topology == ant.Field && w.NeverRecurs() && !e.Covered && c.run.colouring == view.ByCell {
			limit = fieldCap
		}
		e.Rounds = limit / antCount
		c.capped = true
	}
	if most := MaxTraceRows / antCount; c.run.outputs.Has(cells.TableExt) && e.Rounds > most {
		if !c.capped {
			return fmt.Errorf("a trace has at most %s rows: ask for %s or fewer",
				words.Number(MaxTraceRows), words.Count(most, "step"))
		}
		e.Rounds = most
	}
	if !c.reverse {
		return nil
	}
	e.Rounds = -e.Rounds
	return w.Reversible()
}

func (c *runCommand) checkPace() error {
	r := &c.run
	r.pace = view.Pace{Every: c.pace.Every, FPS: c.pace.Rate.FPS()}
	if c.env.Given("duration") {
		r.pace.Length = c.pace.Length
	}
	frames, advice := c.pace.Frames(), "lower --duration or --fps"
	if c.pace.Every > 0 {
		frames, advice = r.mostRounds()/c.pace.Every+1, "raise --every, or leave it out"
	}
	mayBeFewer := c.pace.Every > 0 && (r.seeksHighway || r.newFilm().MayStopEarly())
	if c.env.Files.Filming() && frames > output.MaxFrames && !mayBeFewer {
		return tool.Failed(fmt.Errorf("a film has at most %s frames: %s", words.Number(output.MaxFrames), advice))
	}
	return c.pace.Check(c.env, "--steps")
}

func (c *runCommand) job(ctx context.Context) (tool.Report, error) {
	if err := c.run.begin(ctx, c.env, c.pace.Rate); err != nil {
		return nil, err
	}
	ready := ctx.Err() == nil // otherwise no step will be taken, and the ages or the ending may be incomplete
	stop, err := c.play(ctx)
	if err != nil {
		return nil, err
	}
	r := &c.run
	if ready {
		r.unsaved = r.checkpoint.Finish(r.Clock(), r.writeState)
	}
	err = errors.Join(r.unsaved, r.recording.Finish(ctx), r.outputs.Write(ctx, r.Still))
	return c.report(stop), err
}

func (c *runCommand) play(ctx context.Context) (ant.Stop, error) {
	if c.env.Watch {
		return c.watch(ctx, c.env, &c.run)
	}
	total := c.run.mostRounds()
	if c.capped {
		total = 0
	}
	bar := c.env.Progress("step", total)
	defer bar.Close()
	return c.run.play(ctx, bar)
}
