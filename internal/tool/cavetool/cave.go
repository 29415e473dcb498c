// Package cavetool is formic cave and formic evolve.
package cavetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/words"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/levelfiles"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const help = `Grow a cave: random rock, smoothed by an automaton. It is sealed, is one region, and
has a start and a far exit. With no -o it is printed: # wall, . floor, S start, E exit.

The 4-5 rule makes a tile wall if its 3x3 block holds five walls or more. RULE+N also
makes it wall if its 5x5 block holds at most N.

Presets:`

const examples = `  formic cave --size 60x20 --seed 'deep dark'
  formic cave --preset chambers --corridor 2 -o cave.png -o cave.tmx
  formic cave --fill 40% --recipe 4-5+2:4,4-5:3 --strip -o passes.gif
  formic cave --rule B678/S345678 --fill 50% --connect keep --json
  formic cave --spawn goblin:12 --spawn chest:3 -o lair.tmj -o lair.png
  formic cave --count 3 --seed 1 -o level.ldtk
  formic cave --seed 1 --chunk -3,12`

// A Walk shows an endless cave in the terminal, from a chunk.
type Walk func(*tool.Env, cave.Options, [2]int64) (tool.Job, error)

type command struct {
	Settings
	files levelfiles.Settings
	rate  video.Rate
	walk  Walk

	prefabs   []prefabFile
	mask      string
	bothSides bool // --size was WxH

	env     *tool.Env
	options cave.Options
	outputs *output.Outputs[export.Level]
}

// New returns formic cave.
func New(walk Walk) tool.Tool {
	c := &command{Settings: Defaults(), rate: video.Rate{Frames: 2, Seconds: 1}, walk: walk}
	long := help
	for _, p := range cave.Presets() {
		long += fmt.Sprintf("\n  %-9s %.0f%%  %-14s %s", p.Name, 100*p.Recipe.Fill, Spell(p.Recipe.Stages), p.Look)
	}
	return tool.Tool{
		Name: "cave", Short: "Grow a cave that can always be played, or a chunk of an endless one",
		Long: long, Examples: examples, Watch: "walk through an endless cave in the terminal", Prepare: c.prepare,
		Settings: slices.Concat(c.table(), setting.Table{tool.Output(&c.files.Paths, c.formats())}, c.files.Table(),
			setting.Table{tool.FPS(&c.rate, "frames a second, each one a pass")}),
	}
}

func (c *command) formats() output.Formats[export.Level] {
	fits := func(string) error {
		still, _ := export.FormatOf("frame.png")
		return still.Check(c.options.Width, c.options.Height, export.Options{Scale: c.files.Scale})
	}
	formats := levelfiles.Formats(&c.files, func(l export.Level) export.Level { return l })
	return append(formats, output.Format[export.Level]{Ext: output.FilmExt, Check: fits})
}

func (c *command) prepare(env *tool.Env) (tool.Job, error) {
	c.env = env
	recipe, err := c.recipe(env.Files)
	if err != nil {
		return nil, err
	}
	endless := c.Chunk.Given || env.Watch
	usual := image.Pt(80, 40)
	if endless {
		usual = image.Pt(50, 50)
	}
	c.options = c.Options(c.Size.Or(usual), recipe)
	if err := c.readContents(env.Files); err != nil {
		return nil, err
	}
	if endless {
		err = c.options.CheckChunk(c.Chunk.Value[0], c.Chunk.Value[1])
	} else {
		err = c.options.Check()
	}
	switch {
	case err != nil:
		return nil, err
	case c.Solve && endless:
		return nil, errors.New("an endless cave has no start or exit: leave out --solve")
	case c.Solve && c.Connect == cave.None:
		return nil, errors.New("--connect none leaves no start or exit: leave out that or --solve")
	case env.Watch && (c.files.Paths != nil || c.files.Count > 0):
		return nil, errors.New("--watch makes no files: write a chunk in a run of its own, with --chunk X,Y")
	case env.Watch:
		return c.walk(env, c.options, c.Chunk.Value)
	}
	c.outputs, err = levelfiles.Prepare(env, &c.files, c.formats(), image.Pt(c.options.Width, c.options.Height))
	if err == nil && env.Given("fps") && !env.Files.Filming() {
		err = errors.New("--fps is for films: add -o x.gif")
	}
	return c.run, err
}

func (c *command) run(ctx context.Context) (tool.Report, error) {
	return c.files.Series(ctx, c.env, "cave", func(i int) (tool.Report, error) {
		o := c.options
		o.Seed += uint64(i)
		grown, err := c.grow(ctx, o, c.outputs.Item(i))
		if grown.Map == nil {
			return nil, err
		}
		return c.report(o.Seed, grown, i), err
	})
}

// A solved is a cave, and its way if that is to be drawn.
type solved struct {
	cave.Cave
	way []image.Point
}

func (s solved) writeText(w io.Writer) error {
	if s.way == nil {
		return s.WriteText(w)
	}
	_, err := io.WriteString(w, export.Level{Map: s.Map, Way: s.way}.Text())
	return err
}

// grow makes a cave, and writes its files. A film shows the noise, each pass, and for two seconds the cave.
func (c *command) grow(ctx context.Context, o cave.Options, outputs *output.Outputs[export.Level]) (solved, error) {
	films, err := outputs.StartFilms(video.Options{Rate: c.rate})
	if err != nil {
		return solved{}, err
	}
	if films.Rolling() {
		o.Frame = func(m *level.Map) error {
			films.Add(c.frame(export.Level{Map: m}))
			return nil
		}
	}
	grown, chunk, err := c.generate(ctx, o)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("seed %d: %w", o.Seed, err)
	}
	if err != nil {
		return solved{}, err
	}
	result := export.Level{Map: grown.Map, Seed: o.Seed, Chunk: chunk}
	if c.Solve {
		result.Way = grown.Way()
	}
	err = outputs.Write(ctx, result)
	for range c.rate.FramesIn(2 * time.Second) {
		if films.Rolling() && ctx.Err() == nil {
			films.Add(c.frame(result))
		}
	}
	return solved{grown, result.Way}, errors.Join(err, films.Finish(ctx))
}

func (c *command) generate(ctx context.Context, o cave.Options) (grown cave.Cave, chunk *export.Chunk, err error) {
	if !c.Chunk.Given {
		grown, err = cave.Generate(ctx, o)
		return grown, nil, err
	}
	chunk = &export.Chunk{X: c.Chunk.Value[0], Y: c.Chunk.Value[1]}
	grown, err = cave.Chunk(ctx, o, chunk.X, chunk.Y)
	if err == nil && levelfiles.Autotiles(&c.files, c.outputs) {
		chunk.Surround, err = cave.Surround(ctx, o, chunk.X, chunk.Y)
	}
	return grown, chunk, err
}

func (c *command) frame(l export.Level) image.Image {
	fitting := min(max(1024/max(l.Width, l.Height), 1), 32)
	return export.Picture(l, cmp.Or(c.files.Scale, fitting))
}

type report struct {
	Seed  uint64    `json:"seed"`
	Chunk *[2]int64 `json:"chunk,omitempty"`
	level.Measures
	Tunnels int            `json:"tunnels"`
	Bridges int            `json:"bridges,omitempty"`
	Filled  int            `json:"filled"`
	Chamber bool           `json:"chamber"`
	Rooms   []level.Room   `json:"rooms,omitempty"`
	Things  []level.Things `json:"things,omitempty"`
	levelfiles.Listing
}

// report describes cave i of the series, and prints it if it has no other output.
func (c *command) report(seed uint64, grown solved, i int) *report {
	if grown.Chamber {
		fmt.Fprintf(c.env.Stderr,
			"Seed %d: no room to play survived, so a chamber was carved. Try a lower --fill or a larger --size.\n", seed)
	}
	r := &report{Seed: seed, Tunnels: grown.Tunnels, Filled: grown.Filled, Chamber: grown.Chamber}
	r.Bridges, r.Rooms, r.Things = grown.Bridges, grown.Rooms, grown.Things
	if c.Chunk.Given {
		r.Chunk = &c.Chunk.Value
	}
	summary := ""
	if !c.files.Prints(c.env) || c.Seed == "" {
		r.Measures = grown.Measure()
		summary = r.summary(grown.HasEnds()) + describeContents(grown.Map)
	}
	r.Listing = c.files.List(c.env, i, summary, grown.writeText)
	return r
}

func (r *report) summary(hasEnds bool) string {
	text := fmt.Sprintf("Seed %d: %d×%d, %.0f%% floor in %s",
		r.Seed, r.Width, r.Height, 100*r.FloorShare, words.Count(r.Regions, "region"))
	if r.Tunnels > 0 {
		text += ", " + words.Count(r.Tunnels, "tunnel") + " dug"
	} else if r.Filled > 0 {
		text += ", " + words.Count(r.Filled, "pocket") + " filled"
	}
	if r.Bridges > 0 {
		text += ", " + words.Count(r.Bridges, "bridge") + " across the mask"
	}
	if hasEnds {
		text += ", " + words.Count(r.PathLength, "move") + " from start to exit"
	}
	return text + ".\n"
}
