// Package lifetool is formic life, on the grid and on graphs.
package lifetool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/seed"
)

// MaxSteps is the most steps in a run.
const MaxSteps = 1e18

const help = `Run an automaton whose cells count their live neighbours. With no flags, Conway's
Life takes 500 steps from a random soup in a 128x128 field. --start, --cell or --steps
with no size means the endless plane. A pattern's file brings its own rule and edges.

A RULE gives the counts at which a cell is born and survives: B3/S23, or 23/3.
Generations rules add the number of states: B2/S345/C4, or 345/2/4. H after a rule
means six neighbours (hexagons), and V four; :T64,48 a torus, and :P64,48 a field.
Hensel's rules (B2-a/S12), MAP rules, Wolfram's (W30) and Larger than Life work too.
A RULE may be one of Golly's .rule files, or its name if it is in --rule-path.
With --graph, a rule may also list counts, as in B5-7,12/S9-, or shares of the
neighbours, as in B30-45%/S50%-. These have names:
`

const examples = `  formic life --steps 100 --size 64 -o life.gif
  formic life --start glider-gun --steps 60 --duration 3 -o gun.gif
  formic life --start diehard --until recur
  formic life maze --size 96 --soup 5% --seed 1 -o maze.png
  formic life B36/S23 --world torus --size 256 --steps 1k --json
  formic life star-wars --world torus --size 160x120 -o wars.png -o wars.rle
  formic life --start wars.rle --steps 50 -o later.svg
  formic life wireworld --steps 72 -o wires.gif
  formic life B1/S1V --cell 0,0 --steps 15 -o diamond.txt
  formic life B2/S23/C4 --graph penrose --size 30 --steps 20 -o rhombs.png -o rhombs.dot
  formic life B55%-/S45%- --graph rhombs.dot --soup 50% -o vote.svg`

// A Watch shows a run in the terminal. It returns [context.Canceled] for Ctrl-C.
type Watch func(ctx context.Context, r *Run, pauseAtEnd bool) error

type command struct {
	Settings
	Run
	ruleFiles
	size            []int64
	shift           grid.Point // of a torus
	start           string
	cells, paths    []string
	memory          int64
	palette, window string
	pace            tool.Pace
	watch           Watch
	until           string

	env        *tool.Env
	rule       Rule
	pickedSeed uint64 // 0 if none was needed
	outputs    *output.Outputs[*Run]
	finding    finding
}

// New returns formic life.
func New(watch Watch) tool.Tool {
	c := &command{Settings: Defaults(), memory: life.DefaultMemory, pace: tool.UsualPace(20), watch: watch}
	c.End = UsualSteps
	long := help
	var rules []string
	for _, n := range life.Names() {
		long += fmt.Sprintf("\n  %-20s%s", n.Name, n.Rule)
		rules = append(rules, n.Name+"\t"+n.Rule)
	}
	long += fmt.Sprintf("\n  %-20s%s", wireworld, "electrons on wires")
	rules = append(rules, wireworld+"\telectrons on wires")
	long += "\n\nPatterns for --start, which also takes an apgcode such as xq4_153:\n"
	for _, p := range patterns() {
		long += fmt.Sprintf("\n  %-20s%s", p.Name, p.About)
	}
	return tool.Tool{
		Name: "life", Arguments: "[RULE]", Short: "Run Conway's Life and its kin, on a grid or any graph",
		Long: long, Examples: examples, Watch: "show the run in the terminal", Settings: c.flags(), Prepare: c.prepare,
		Complete: func(args []string) ([]string, bool) {
			if len(args) > 0 {
				return nil, false
			}
			return rules, false
		},
	}
}

func (c *command) flags() setting.Table {
	return slices.Concat(setting.Table{
		tool.Output(&c.paths, formats()),
		setting.Of(&c.End, "steps", setting.Whole[int64](0, MaxSteps), "run this many generations"),
		setting.Of(&c.until, "until", setting.OneOf("recur"),
			"recur: stop when the pattern repeats, in place or moved, and say what it is"),
		setting.Of(&c.size, "size", setting.Size(), "N or WxH cells, of the world or, on the plane, of the soup"),
	}, c.Table(), setting.Table{
		setting.Of(&c.start, "start", setting.Path().As("NAME|FILE").Offering(patternNames()...),
			"start from a pattern above, or a file: Golly's formats, text, PNG or NetPBM, or a list of a graph's nodes"),
		setting.List(&c.rulePath, "rule-path", setting.FolderPath(),
			"look here for Golly's .rule files, after the start's own folder (repeatable)"),
		setting.List(&c.cells, "cell", setting.Words("x,y[,state]"),
			"paint the cell x,y[,state], counted from the middle cell, or a graph's node by name (repeatable)"),
		setting.Of(&c.memory, "memory", setting.Memory(), "the most memory for cells (default 2G)"),
		cells.Palette(&c.palette),
		tool.Scale(&c.Scale, "pixels a cell"),
		cells.Cut(&c.Cut),
		cells.When(&c.CloseUps, "close-ups",
			"show a busy part and the far edge beside a picture (by default if it is scaled down, unless =off)"),
		setting.Of(&c.window, "window", setting.Words("BOX"),
			"show only a BOX: minx,miny,maxx,maxy, or x,y,WxH or WxH about a cell or the middle"),
	}, c.pace.Table("step", MaxSteps))
}

func (c *command) prepare(env *tool.Env) (tool.Job, error) {
	c.env = env
	return c.run, tool.InTurn(c.checkRulePath, c.takeRule, c.prepareOutputs, c.readRule, c.makeWorld)
}

func (c *command) makeWorld() error {
	if c.start == "" && c.cells == nil && !c.Soup.Given && strings.EqualFold(c.Rule, wireworld) {
		c.start = wireworldStart // a soup has no wire
	}
	if c.start == "" && c.cells == nil {
		c.Soup = setting.Given(c.Soup.Or(UsualSoup))
	}
	if c.Seed == "" && (c.Soup.Given || strings.EqualFold(c.Graph, "voronoi")) {
		c.pickedSeed = seed.Pick()
		c.Seed = fmt.Sprint(c.pickedSeed)
	}
	if c.Graph != "" {
		return c.startOnGraph()
	}
	return c.startOnGrid()
}

// takeRule reads the argument. A grid after the rule, as in B3/S23:T20,20, stands for --world and --size.
func (c *command) takeRule() error {
	args := c.env.Args
	if len(args) == 0 {
		return nil
	}
	if len(args) > 1 {
		return fmt.Errorf("life takes one rule, but %.60q follows it: "+
			"write it without spaces, as in B3/S23, and name files with --start or -o", args[1])
	}
	if isStart(args[0]) {
		return fmt.Errorf("%.60q is a start, not a rule; did you mean --start %[1]q?", args[0])
	}
	rest, err := c.takeRuleFile(args[0])
	if err != nil {
		return err
	}
	rule, edges, err := rle.ParseTyped(rest)
	c.Rule = cmp.Or(c.fileRuleName(), rule)
	switch {
	case err != nil || edges == nil:
		return err
	case c.World != "" && c.World != edges.Topology.String():
		return fmt.Errorf("the grid in %.60q is a %v: leave out --world", args[0], edges.Topology)
	case edges.Topology != life.Plane && c.size != nil && (len(c.size) == 3 || c.flatSize() != edges.Size):
		return fmt.Errorf("the grid in %.60q has a size: leave out --size", args[0])
	}
	c.adoptEdges(*edges)
	return nil
}

// readRule parses the rule, and gives each of its states a colour.
func (c *command) readRule() (err error) {
	c.rule, err = c.parseRule()
	if err == nil {
		c.Palette, err = picture.NewPalette(c.paletteSpec(), c.rule.States)
	}
	return err
}

// adoptEdges lets a rule's or a pattern's grid stand for any --world and --size that were not given.
func (c *command) adoptEdges(edges rle.Edges) {
	c.World = cmp.Or(c.World, edges.Topology.String())
	if c.size == nil && edges.Topology != life.Plane {
		c.size = []int64{edges.Size.X, edges.Size.Y}
	}
	if c.World == "torus" && c.flatSize() == edges.Size {
		c.shift = edges.Shift
	}
}
