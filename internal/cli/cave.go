package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/video"
)

// caveConnections are in the order of [cave.Connection].
var caveConnections = []string{"tunnel", "keep", "none"}

type caveFlags struct {
	size     value[[]int64]
	seed     value[uint64]
	recipe   recipeFlags
	strip    value[int64]
	connect  value[string]
	corridor value[int64]
	chunk    value[[2]int64]
	output   levelOutput
	fps      value[int64]
	watch    bool
	json     bool
}

func caveCommand() *cobra.Command {
	var f caveFlags
	cmd := &cobra.Command{
		Use:   "cave",
		Short: "Grow a cave that can always be played, or a chunk of an endless one",
		Long: `Grow a cave: random rock, smoothed by an automaton. It is sealed, is one region, and
has a start and a far exit. With no -o it is printed: # wall, . floor, S start, E exit.

The 4-5 rule makes a tile wall if its 3x3 block holds five walls or more. RULE+N also
makes it wall if its 5x5 block holds at most N.

` + cavePresetHelp(),
		Example: `  formic cave --size 60x20 --seed 'deep dark'
  formic cave --preset chambers --corridor 2 -o cave.png -o cave.tmx
  formic cave --fill 40% --recipe 4-5+2:4,4-5:3 --strip -o passes.gif
  formic cave --rule B678/S345678 --fill 50% --connect keep --json
  formic cave --count 3 --seed 1 -o level.ldtk
  formic cave --seed 1 --chunk -3,12`,
		Args: func(cmd *cobra.Command, args []string) error {
			// A flag whose value is optional leaves the next word as an argument.
			if len(args) == 1 && f.strip.given {
				if err := f.strip.Set(args[0]); err != nil {
					return fmt.Errorf("--strip %.60q: %w", args[0], err)
				}
				return nil
			}
			return onlyFlags(cmd, args)
		},
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(f.size.as("SIZE", parse.Size), "size", "tiles, such as 128 or 160x120 (default 80x40, or 50 for a chunk)")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", seedUsage)
	f.recipe.register(flags)
	flags.VarPF(f.strip.as("ROWS", parse.Count(0, cave.MaxSide)), "strip", "", "clear a band across the middle before smoothing").NoOptDefVal = "3"
	flags.Var(oneOf(&f.connect, "HOW", caveConnections...), "connect", "tunnel to pockets (the default), keep only the largest region, or none")
	flags.Var(f.corridor.as("WIDTH", parse.Count(1, cave.MaxCorridor)), "corridor", "let a player this many tiles wide go everywhere (default 1)")
	flags.Var(f.chunk.as("X,Y", parse.Chunk), "chunk", "give this chunk of an endless cave")
	f.output.register(flags)
	flags.Var(f.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second, each one a pass (default 2)")
	flags.BoolVar(&f.watch, "watch", false, "walk through an endless cave in the terminal")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *caveFlags) options() (o cave.Options, err error) {
	endless, size := f.chunk.given || f.watch, f.size.or([]int64{80, 40})
	if endless {
		size = f.size.or([]int64{50})
	}
	if len(size) > 2 {
		return o, errors.New("--size: a cave is flat, so write N or WxH")
	}
	side := func(n int64) int { return int(min(n, cave.MaxSide+1)) }
	o = cave.Options{
		Width: side(size[0]), Height: side(size[len(size)-1]), Seed: f.seed.or(parse.PickSeed()), Strip: int(f.strip.v),
		Connect: cave.Connection(slices.Index(caveConnections, f.connect.or("tunnel"))), Corridor: int(f.corridor.v),
	}
	if o.Recipe, err = f.recipe.recipe(); err != nil {
		return o, err
	} else if endless {
		return o, o.CheckChunk(f.chunk.v[0], f.chunk.v[1])
	}
	return o, o.Check()
}

func (f *caveFlags) run() error {
	o, err := f.options()
	if err != nil {
		return err
	} else if f.watch {
		return f.walk(o)
	} else if err := f.output.prepare(o.Width, o.Height); err != nil {
		return err
	} else if err := f.checkFilms(o); err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	report := caveReport{flags: f}
	bar := newProgress("cave", int64(f.output.total()))
	bar.shown = bar.shown && (f.json || !isTerminal(os.Stdout))
	for i := 0; i < f.output.total() && err == nil; i++ {
		var c cave.Cave
		var written []string
		if c, written, err = f.grow(ctx, o, i); err == nil {
			err = report.add(o.Seed, c, written)
		}
		o.Seed++
		bar.set(int64(i + 1))
	}
	bar.close()
	if err != nil && ctx.Err() == nil {
		return failed(err)
	}
	return report.finish(err != nil)
}

// grow makes cave i of the batch, and writes its files.
func (f *caveFlags) grow(ctx context.Context, o cave.Options, i int) (c cave.Cave, written []string, err error) {
	films, err := f.startFilms(i)
	defer films.abort()
	if err != nil {
		return c, nil, err
	} else if len(films.paths) > 0 {
		o.Frame = films.add
	}
	var chunk *export.Chunk
	if f.chunk.given {
		chunk = &export.Chunk{X: f.chunk.v[0], Y: f.chunk.v[1]}
		c, err = cave.Chunk(ctx, o, chunk.X, chunk.Y)
	} else {
		c, err = cave.Generate(ctx, o)
	}
	if err == nil && chunk != nil && f.output.autotiles() {
		chunk.Surround, err = cave.Surround(ctx, o, chunk.X, chunk.Y)
	}
	if err != nil {
		return c, nil, err
	}
	written, err = f.output.write(ctx, i, export.Level{Map: c.Map, Seed: o.Seed, Chunk: chunk})
	if err != nil {
		return c, nil, err
	}
	return c, append(written, films.paths...), films.finish(ctx, c.Map)
}
