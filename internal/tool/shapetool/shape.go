// Package shapetool is formic shape.
package shapetool

import (
	"context"
	_ "embed" // for the template
	"errors"
	"fmt"
	"image"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/export"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/video"
)

const help = `Grow a stiff, light structure. Each cell gains or loses material by the strain energy
around it, with a finite-element solve at each iteration and the volume held. The design
is then made into a part, in one piece with true holes, and that part is solved again.

PROBLEM is mbb (the default), cantilever, bridge, l-bracket, a PNG or a TOML file.

In a PNG each pixel is a cell: white free, black solid, yellow or clear empty; blue held,
green held in x, cyan held in y; red loaded down, magenta loaded to the right.

A TOML file is in mm, N and MPa, or text such as "2 kN". y grows down. --template
writes one to start from. Its keys, each on a line of its own, are:
  width = 120, height = 80, cell = 2, thickness = 6, volume = 0.4, picture = "x.png"
  [material]            name = "steel", or young = "210 GPa", poisson = 0.3,
                        density = 7.85 and strength = 235
  [[solid]], [[empty]]  a place
  [[support]]           a place, hold = "xy", "x" or "y"
  [[load]]              a place, force = [0, 500], case = "wind"
  [weights]             wind = 0.5
A place is at = [x, y], perhaps with radius = 4; from = [x, y] and to = [x, y];
edge = "left"; or paint = "red".`

const examples = `  formic shape
  formic shape cantilever --size 48x24 --width 12cm --thickness 6 -o arm.png -o arm.stl -o growth.gif
  formic shape --template bracket.toml
  formic shape bracket.toml --size 60 -o bracket.stl --stress stress.png --curve curve.svg
  formic shape --method simp --radius 2.4 --json`

//go:embed template.toml
var template string

type command struct {
	Settings
	template string
	paths    struct{ design, stress, curve []string }
	scale    int
	rate     video.Rate
	table    setting.Table

	env     *tool.Env
	name    string // of the problem, as it was typed
	problem Problem
	spec    *part.Spec
	outputs struct{ design, stress, curve *output.Outputs[*outcome] }
}

// An outcome is a design, and its part or why it has none.
type outcome struct {
	*shape.Result
	part        *part.Part
	unsound     error
	interrupted bool
}

// New returns formic shape.
func New() tool.Tool {
	c := &command{Settings: Defaults(), rate: video.Rate{Frames: 10, Seconds: 1}}
	c.table = append(c.Table(),
		tool.Output(&c.paths.design, c.designFormats()),
		tool.OtherOutput(&c.paths.stress, "stress", "write the von Mises stress to a", c.stressFormats()),
		tool.OtherOutput(&c.paths.curve, "curve", "write the compliance at each iteration to a", c.curveFormats()),
		tool.Scale(&c.scale, "pixels a cell (default: for a picture about 1000 wide)"),
		tool.FPS(&c.rate, "frames a second, each one an iteration"),
		setting.Of(&c.template, "template", setting.Path(), "only write a problem to edit, a bracket, as a .toml file"))
	return tool.Tool{
		Name: "shape", Arguments: "[PROBLEM]", Short: "Grow the stiffest structure for its loads: topology optimisation",
		Long: help, Examples: examples, Settings: c.table, Prepare: c.prepare,
		Complete: func(args []string) ([]string, bool) {
			if len(args) > 0 {
				return nil, false
			}
			return shape.Builtins(), true
		},
	}
}

func (c *command) prepare(env *tool.Env) (tool.Job, error) {
	c.env = env
	c.name = append(env.Args, shape.Builtins()[0])[0]
	if len(env.Args) > 1 {
		return nil, fmt.Errorf("shape takes one problem, but %.60q follows it: put -o before a file to write", env.Args[1])
	}
	if c.template != "" {
		return c.prepareTemplate()
	}
	return c.run, tool.InTurn(c.check, c.open, c.measure, c.prepareOutputs)
}

// prepareTemplate starts a problem file. It replaces none, since that would be someone's work.
func (c *command) prepareTemplate() (tool.Job, error) {
	given := c.table.Where(func(s setting.Setting) bool { return c.env.Given(s.Name) })
	switch {
	case len(given) > 1 || len(c.env.Args) > 0 || c.env.JSON:
		return nil, errors.New("--template only writes a problem to edit: give it alone")
	case safefile.Extension(c.template) != ".toml":
		return nil, fmt.Errorf("--template %.200q: end the name with .toml", c.template)
	case safefile.Taken(c.template):
		return nil, tool.Failed(fmt.Errorf("%s already exists: choose another name", c.template))
	}
	return func(ctx context.Context) (tool.Report, error) {
		return nil, c.env.Files.Write(ctx, c.template, func(file *output.File) error {
			file.Note = "edit it, then give it to formic shape"
			_, err := file.WriteString(template)
			return err
		})
	}, c.env.Files.Reserve("--template", c.template)
}

func (c *command) run(ctx context.Context) (tool.Report, error) {
	films, err := c.outputs.design.StartFilms(video.Options{Rate: c.rate})
	if err != nil {
		return nil, err
	}
	bar, options := c.env.Progress("iteration", 0), c.Options(c.problem)
	var frame *image.RGBA
	options.Each = func(r *shape.Result) error {
		bar.Set(int64(r.Iterations))
		switch {
		case !films.Rolling():
			return nil
		case frame == nil:
			frame = export.Picture(c.densities(r), c.scale)
		default:
			export.Repaint(frame, c.densities(r), c.scale)
		}
		films.Add(frame)
		return nil
	}
	made := new(outcome)
	made.Result, err = shape.Optimise(ctx, c.problem.Mesh, options)
	if err == nil {
		made.part, made.unsound = c.MakePart(ctx, c.problem, c.spec, made.Result)
	}
	bar.Close()
	made.interrupted = ctx.Err() != nil
	if made.Result == nil || err != nil && !made.interrupted {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	err = errors.Join(c.outputs.design.Write(ctx, made), films.Finish(ctx),
		c.outputs.stress.Write(ctx, made), c.outputs.curve.Write(ctx, made))
	if made.part == nil && !made.interrupted && c.wantsOutline() {
		err = errors.Join(err, fmt.Errorf("%s: %w", c.problem.Mesh.Name, made.unsound))
	}
	made.interrupted = ctx.Err() != nil
	return c.report(made), err
}
