// Package mazetool is formic maze.
package mazetool

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/levelfiles"
	"github.com/formic-lab/formic/internal/tool/mazetool/mazesettings"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/book"
	"github.com/formic-lab/formic/level/maze/draw"
	"github.com/formic-lab/formic/level/maze/mask"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const help = `Make mazes on a grid, on any graph, or in the shape of a picture. Every one can be
solved. With no -o it is printed: # is wall, . floor, S the start and E the exit.

Algorithms:
  wilson, aldous-broder   every maze is as likely as any other; wilson is quicker
  backtracker             long winding corridors, with few dead ends
  kruskal, prim           many short dead ends; prim grows by the lightest edge
  prim-cells              grows by a random adjacent cell: the most dead ends
  prim-simple             grows from a random visited cell: rays from the middle
  maze, mazectric         the automata B3/S12345 and B3/S1234, with pockets dug open`

const examples = `  formic maze
  formic maze --size 30x42 --seed sunday -o puzzle.svg
  formic maze --size 30x42 --seed sunday --solve -o answer.svg
  formic maze --count 20 --difficulty rising --answers -o book.pdf
  formic maze --algorithm backtracker --braid 30% --count 3 -o level.tmx
  formic maze --graph penrose --solve -o penrose.png
  formic maze --size 10 --scale 8 --solve -o growth.gif`

type command struct {
	mazesettings.Settings
	ground
	files levelfiles.Settings
	pace  tool.Pace

	env     *tool.Env
	shape   *mask.Mask
	board   *maze.Board
	options maze.Options
	outputs *output.Outputs[solved] // of each maze
	books   *output.Outputs[solved]
	puzzles []book.Puzzle      // so far, if there are books
	fill    [2]float64         // the size that fills a book's page, unless there is another
	sizes   map[uint64][]int64 // by seed, if the mazes grow
}

// New returns formic maze.
func New() tool.Tool {
	c := &command{Settings: mazesettings.Defaults(), pace: tool.UsualPace(8)}
	files := append(setting.Table{tool.Output(&c.files.Paths, c.formats())}, c.files.Table()...)
	settings := slices.Concat(c.table(), c.Table(), files, c.pace.Table("change", 1e9))
	settings.Find("scale").Help = "pixels a tile (half a cell) in pictures; on a graph, pixels a cell"
	settings.Find("count").Help = "make this many, in one PDF, or from seeds that count up in numbered files"
	return tool.Tool{
		Name: "maze", Short: "Make mazes to print, film or put in a game",
		Long: help, Examples: examples, Settings: settings, Prepare: c.prepare,
	}
}

func (c *command) prepare(env *tool.Env) (job tool.Job, err error) {
	c.env, c.options = env, c.Options()
	if c.Graph != "" && c.files.Tileset != "" {
		return nil, errors.New("a maze on a graph has no tiles: leave out --tileset or --graph")
	}
	if c.Mask != "" {
		file, err := env.Files.Open(c.Mask)
		if err != nil {
			return nil, err
		}
		if c.shape, err = mask.Read(file, c.Mask, 8192); err != nil {
			return nil, tool.Failed(err)
		}
	}
	if c.board, err = c.build(env.Files, c.shape, c.options.Seed, false); err != nil {
		return nil, err
	}
	if err := c.fitBook(); err != nil {
		return nil, err
	}
	if err := c.options.Check(c.board); err != nil {
		return nil, err
	}
	if err := c.prepareBooks(); err != nil {
		return nil, err
	}
	width, height := c.board.Size()
	c.outputs, err = levelfiles.Prepare(env, &c.files, c.formats(), image.Pt(2*width+1, 2*height+1))
	switch {
	case err != nil:
		return nil, err
	case !env.Files.Filming() && slices.ContainsFunc([]string{"duration", "every", "fps"}, env.Given):
		return nil, errors.New("--duration, --every and --fps are for films: add -o x.gif")
	case env.Given("paper") && !c.outputs.Has(".svg") && !c.books.Has():
		return nil, errors.New("--paper is for SVG and PDF: add -o x.svg or -o x.pdf")
	}
	return c.run, c.pace.Check(env, "--size")
}

func (c *command) count() int { return max(c.files.Count, 1) }

func (c *command) run(ctx context.Context) (tool.Report, error) {
	seeds, err := c.chooseSeeds(ctx)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(seeds) && c.books.Has() && c.Difficulty == maze.Any; i++ {
		seeds[i] = maze.OwnSeed(seeds[0], i) // or the next seed's book would be much the same
	}
	return c.files.Series(ctx, c.env, "maze", func(i int) (tool.Report, error) {
		if err := c.useSeed(seeds[i]); err != nil {
			return nil, err
		}
		return c.makeOne(ctx, c.options, i)
	})
}

func (c *command) chooseSeeds(ctx context.Context) ([]uint64, error) {
	var tried int64
	bar := c.env.Progress("seed", int64(c.count())*maze.Candidates)
	defer bar.Close()
	c.sizes = map[uint64][]int64{}
	return c.Difficulty.Seeds(c.options.Seed, c.count(), func(seed uint64) (*maze.Maze, error) {
		if c.grows() {
			c.sizes[seed] = c.sizeOf(int(tried / maze.Candidates))
		}
		if err := c.useSeed(seed); err != nil {
			return nil, err
		}
		tried++
		bar.Set(tried)
		return maze.Generate(ctx, c.board, c.options)
	})
}

// useSeed makes the options and the board those of a seed.
func (c *command) useSeed(seed uint64) (err error) {
	stale := seed != c.options.Seed && strings.EqualFold(c.Graph, "voronoi") // the seed scatters the cells too
	if size := c.sizes[seed]; size != nil && !slices.Equal(size, c.Size.Value) {
		c.Size.Value, stale = size, true
	}
	if stale {
		c.board, err = c.build(c.env.Files, c.shape, seed, true)
	}
	c.options.Seed = seed
	return err
}

// A solved is a maze, and its way if that is to be drawn.
type solved struct {
	*maze.Maze
	way    []int
	seed   uint64
	rating maze.Rating
}

func (c *command) makeOne(ctx context.Context, o maze.Options, i int) (tool.Report, error) {
	var changes int64
	if c.env.Files.Filming() {
		o.Watch = func(_ *maze.Maze, changed int) error {
			changes += int64(changed)
			return nil
		}
	}
	m, err := maze.Generate(ctx, c.board, o)
	if err != nil {
		return nil, err
	}
	way := m.Solve()
	result, outputs := solved{Maze: m, seed: o.Seed, rating: m.Rate(way)}, c.outputs.Item(i)
	if c.Solve {
		result.way = way
	}
	err = outputs.Write(ctx, result)
	if c.env.Files.Filming() && ctx.Err() == nil {
		err = errors.Join(err, c.film(ctx, outputs, o, changes, result.way))
	}
	if c.books.Has() {
		c.puzzles = append(c.puzzles, book.Puzzle{Maze: m, Note: c.note(result)})
	}
	if len(c.puzzles) == c.count() {
		err = errors.Join(err, c.books.Write(ctx, result))
	}
	return c.report(result, way, i), err
}

// film shows a maze's growth, then the way if there is one, and rests. It makes the maze again, since
// only a finished one tells how long its growth is.
func (c *command) film(ctx context.Context, to *output.Outputs[solved], o maze.Options, changes int64, way []int) error {
	films, err := to.StartFilms(video.Options{Rate: c.pace.Rate})
	if err != nil {
		return err
	}
	easel := draw.Easel{Scale: c.filmScale()}
	add := func(m *maze.Maze, way []int, frames int) error {
		img, err := easel.Draw(m, way)
		for i := 0; i < frames && err == nil; i++ {
			films.Add(img)
			err = ctx.Err()
		}
		return err
	}
	bar := c.env.Progress("change", changes)
	defer bar.Close()
	var done, due int64
	every := cmp.Or(c.pace.Every, 1+changes/c.pace.Frames())
	o.Watch = func(m *maze.Maze, changed int) error {
		done += int64(changed)
		if done < due || !films.Rolling() {
			return nil
		}
		due = (done/every + 1) * every
		bar.Set(done)
		return add(m, nil, 1)
	}
	m, err := maze.Generate(ctx, c.board, o)
	rest := int(c.pace.Rate.FramesIn(2 * time.Second))
	for i, frames := 0, min(rest, len(way)); i < frames && err == nil; i++ {
		err = add(m, way[:i*len(way)/frames], 1)
	}
	if err == nil {
		err = add(m, way, rest)
	}
	if err != nil && ctx.Err() == nil {
		return err
	}
	return films.Finish(ctx)
}

// filmScale returns the pixels a cell.
func (c *command) filmScale() int {
	const side = 640
	if g := c.board.Graph(); g != nil {
		return cmp.Or(c.files.Scale, int(max(2, min(plot.Fit(g, side, side).CellWidth(), 48))))
	}
	width, height := c.board.Size()
	return 2 * cmp.Or(c.files.Scale, max(1, min(side/2/max(width, height), 24)))
}
