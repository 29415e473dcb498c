package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/mask"
	"github.com/formic-lab/formic/video"
)

type mazeFlags struct {
	algorithm value[string]
	size      value[[]int64]
	seed      value[uint64]
	graph     value[string]
	mask      value[string]
	braid     value[float64]
	ends      value[string]
	solve     bool
	output    levelOutput
	paper     value[string]
	length    filmLength
	every     value[int64]
	fps       value[int64]
	json      bool
}

func mazeCommand() *cobra.Command {
	var f mazeFlags
	cmd := &cobra.Command{
		Use:   "maze",
		Short: "Make mazes to print, film or put in a game",
		Long: `Make mazes on a grid, on any graph, or in the shape of a picture. Every one can be
solved. With no -o it is printed: # is wall, . floor, S the start and E the exit.

Algorithms:
  wilson, aldous-broder   every maze is as likely as any other; wilson is quicker
  backtracker             long winding corridors, with few dead ends
  kruskal, prim           many short dead ends; prim grows by the lightest edge
  prim-cells              grows by a random adjacent cell: the most dead ends
  prim-simple             grows from a random visited cell: rays from the middle
  maze, mazectric         the automata B3/S12345 and B3/S1234, with pockets dug open`,
		Example: `  formic maze
  formic maze --size 30x42 --seed sunday -o puzzle.svg
  formic maze --size 30x42 --seed sunday --solve -o answer.svg
  formic maze --algorithm backtracker --braid 30% --count 3 -o level.tmx
  formic maze --graph penrose --solve -o penrose.png
  formic maze --size 10 --scale 8 --solve -o growth.gif`,
		Args: onlyFlags,
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	var algorithms []string
	for _, a := range maze.Algorithms() {
		algorithms = append(algorithms, string(a))
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(oneOf(&f.algorithm, "NAME", algorithms...), "algorithm", "one of those above (default wilson)")
	flags.Var(f.size.as("SIZE", parse.Size), "size", "cells, as in 20 or 30x42 (default 30x12 on a grid)")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", seedUsage)
	flags.Var(f.graph.as("FILE", parse.Path), "graph", "make it on the graph "+graphUsage)
	flags.Var(f.mask.as("FILE", parse.Path), "mask", "make it in the dark part of a picture: PNG, NetPBM, RLE or text")
	flags.Var(f.braid.as("SHARE", parse.Share), "braid", "open this share of the dead ends into loops, such as 0.3 or 100%")
	flags.Var(oneOf(&f.ends, "WHERE", "rim", "far"), "ends", "put the start and the exit on the rim (the default), or far apart anywhere")
	flags.BoolVar(&f.solve, "solve", false, "draw the shortest way")
	f.output.register(flags, ".dot", ".graphml")
	flags.Lookup("scale").Usage = "pixels a tile (half a cell) in pictures; on a graph, pixels a cell"
	flags.Var(oneOf(&f.paper, "NAME", "a4", "a3", "letter", "none"), "paper", "the page of an SVG: a4 (the default), a3, letter or none")
	f.length.register(flags)
	flags.Lookup("duration").Usage = "spread the growth over so many seconds of film (default 8)"
	flags.Var(f.every.as("N", parse.Count(1, 1e9)), "every", "film each Nth change (default: what fills --duration)")
	flags.Var(f.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second (default 25)")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *mazeFlags) run() error {
	files, err := f.sortOutputs()
	if err != nil {
		return err
	}
	var shape *mask.Mask
	if f.mask.given {
		if shape, err = readMazeMask(f.mask.v); err != nil {
			return err
		}
	}
	options := maze.Options{
		Algorithm: maze.Algorithm(f.algorithm.or(string(maze.Wilson))), Seed: f.seed.or(parse.PickSeed()), Braid: f.braid.v, Far: f.ends.v == "far",
	}
	board, err := f.board(shape, options.Seed, files.drawn())
	if err != nil {
		return err
	}
	if err := options.Check(board); err != nil {
		return err
	} else if err := f.checkOutputs(files, board); err != nil {
		return err
	}

	ctx, release := interruptible()
	defer release()
	bar := newProgress("maze", int64(f.output.total()))
	bar.shown = bar.shown && f.output.total() > 1 && files.any && len(files.films) == 0
	var results []mazeResult
	for i := 0; i < f.output.total() && err == nil; i++ {
		if i > 0 && strings.EqualFold(f.graph.v, "voronoi") { // the seed scatters the cells too
			if board, err = f.board(shape, options.Seed, true); err != nil {
				break
			}
		}
		var result *mazeResult
		if result, err = f.makeOne(ctx, board, options, files, i); result != nil {
			results = append(results, *result)
		}
		options.Seed++
		bar.set(int64(i + 1))
	}
	bar.close()
	if err != nil && ctx.Err() == nil {
		return failed(err)
	}
	return f.report(results, files.any, err != nil)
}

func readMazeMask(path string) (*mask.Mask, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, failed(fmt.Errorf("%s: %w", path, err))
	}
	defer file.Close()
	shape, err := mask.Read(file, path, 8192)
	return shape, failed(err)
}

// board builds what the maze is made on. A graph gets positions if they are needed.
func (f *mazeFlags) board(shape *mask.Mask, seed uint64, drawn bool) (*maze.Board, error) {
	if !f.graph.given {
		return f.grid(shape)
	}
	t := graph.Tiling{Width: 20, Height: 20, Seed: seed}
	if strings.EqualFold(f.graph.v, "cube") {
		t.Width, t.Height, t.Depth = 6, 6, 4
	} else if shape != nil {
		t.Width, t.Height = shape.Size(50)
	}
	g, err := openGraph(f.graph.v, f.size.v, t)
	if err != nil {
		return nil, err
	}
	if drawn || shape != nil {
		if err := g.LayOut(context.Background()); err != nil {
			return nil, failed(err)
		}
	}
	if shape == nil {
		return maze.OnGraph(g, nil)
	}
	return maze.OnGraph(g, shape.OverGraph(g))
}

func (f *mazeFlags) grid(shape *mask.Mask) (*maze.Board, error) {
	sides := f.size.v
	side := func(i int) int { return int(min(sides[i], maze.MaxSide+1)) }
	width, height := 30, 12
	switch {
	case len(sides) == 3:
		return nil, errors.New("--size: a grid has two sides; for three, add --graph cube")
	case len(sides) == 1 && shape != nil:
		width, height = shape.Size(side(0))
	case len(sides) > 0:
		width, height = side(0), side(len(sides)-1)
	case shape != nil:
		width, height = shape.Size(0)
	}
	if shape == nil {
		return maze.Grid(width, height, nil)
	}
	return maze.Grid(width, height, shape.OverGrid(width, height))
}

// makeOne makes and writes maze i. It returns a result if the maze was finished.
func (f *mazeFlags) makeOne(ctx context.Context, b *maze.Board, o maze.Options, files mazeFiles, i int) (*mazeResult, error) {
	changes := 0
	if len(files.films) > 0 {
		o.Watch = func(_ *maze.Maze, changed int) error { changes += changed; return nil }
	}
	m, err := maze.Generate(ctx, b, o)
	if err != nil {
		return nil, err
	}
	way := m.Solve()
	result := newMazeResult(b, m, o, way)
	if !f.solve {
		way = nil
	}
	if !files.any && !f.json {
		return result, printMaze(m, way, i > 0)
	}
	if result.Written, err = f.writeStills(ctx, m, way, o.Seed, files, i); err != nil || len(files.films) == 0 {
		return result, err
	}
	film := mazeFilm{growth: f.length.v, every: int(f.every.v), fps: int(f.fps.v), scale: f.filmScale(b)}
	for _, path := range files.films {
		film.paths = append(film.paths, f.filmName(path, i))
	}
	written, err := film.shoot(ctx, b, o, changes, way)
	for _, file := range written {
		result.Written, result.notes[file.Path] = append(result.Written, file.Path), file.Note
	}
	return result, errors.Join(err, ctx.Err())
}
