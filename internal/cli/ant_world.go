package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/picture"
)

// worldFlags are the flags from which the ant commands make a world.
type worldFlags struct {
	rule     value[string]
	lattice  value[grid.Lattice]
	topology value[ant.Topology]
	size     value[[]int64]
	antCount value[int64]
	ants     []string
	collide  value[ant.Collision]
	start    value[string]
	cells    []string
	soup     value[float64]
	seed     value[uint64]
	memory   value[int64]
	palette  string

	seedPicked bool
}

func (f *worldFlags) register(flags *pflag.FlagSet) {
	flags.Var(f.lattice.as("NAME", grid.ParseLattice), "lattice", "square (the default), hex or cube")
	flags.Var(f.size.as("SIZE", parse.Size), "size", "N, WxH or WxHxD cells, of the world or, on the plane, of the soup")
	flags.StringArrayVar(&f.ants, "ant", nil, "put an ant at `x,y,heading[,rule]`, counted from the middle cell (repeatable)")
	flags.Var(f.start.as("FILE", parse.Path), "start", "start from a file: PNG, NetPBM, RLE, text or a snapshot")
	flags.StringArrayVar(&f.cells, "cell", nil, "paint the cell `x,y[,colour]`, counted from the middle cell (repeatable)")
	flags.Var(f.soup.as("SHARE", parse.Share), "soup", "paint this share of the cells at random")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", "a number or any text, for soups and duels (default: picked and printed)")
	flags.Var(f.memory.as("BYTES", parse.Memory), "memory", "the most memory for cells (default 2G)")
	flags.StringVar(&f.palette, "palette", "", "`NAME` ("+strings.Join(picture.PaletteNames(), ", ")+") or #rrggbb,... from the ground up")
}

func (f *worldFlags) registerEdgesAndCrowds(flags *pflag.FlagSet) {
	flags.Var(f.topology.as("NAME", ant.ParseTopology), "world", "plane, field, cylinder, torus or walls")
	flags.Var(f.antCount.as("N", parse.Count(1, ant.MaxAnts)), "ants", "spread this many ants")
	flags.Var(f.collide.as("MODE", ant.ParseCollision), "collide", "when ants meet: share (the default), block, bounce or duel")
}

func option[T any](f value[T]) setting.Optional[T] {
	return setting.Optional[T]{Value: f.v, Given: f.given}
}

func (f *worldFlags) plan() *anttool.Settings {
	return &anttool.Settings{
		Rule: option(f.rule), Lattice: option(f.lattice), Topology: option(f.topology), Size: f.size.v,
		AntCount: int(f.antCount.v), Ants: f.ants, Collide: option(f.collide),
		Cells: f.cells, Soup: option(f.soup), Memory: f.memory.v, Palette: f.palette,
	}
}

// build makes the world, as [anttool.Settings.Build] does.
func (f *worldFlags) build(args []string, endless bool) (s ant.Snapshot, err error) {
	if len(args) > 0 {
		f.rule.v, f.rule.given = args[0], true
	}
	// The collector would otherwise let garbage grow as large as the cells.
	debug.SetGCPercent(25)
	start, err := openStart(f.start.v)
	if err != nil {
		return s, err
	}
	defer start.close()
	plan := f.plan()
	if f.seed.given {
		plan.Seed = fmt.Sprint(f.seed.v)
	}
	var file *anttool.File
	if start.file != nil {
		file = &anttool.File{Name: start.name, In: start.in, IsSnapshot: start.isSnapshot}
	}
	w, err := plan.Build(file, endless)
	f.seedPicked = w.SeedPicked
	if errors.Is(err, grid.ErrTooLarge) {
		err = fmt.Errorf("%w: raise --memory", err)
	} else if errors.As(err, new(*ant.MemoryError)) {
		err = fmt.Errorf("%w: use a smaller world or the plane, or raise --memory", err)
	}
	return w.Snapshot, err
}

func (f *worldFlags) chooseLattice() grid.Lattice {
	return f.lattice.or(ants.ImpliedLattice(f.rule.v, f.size.v))
}
