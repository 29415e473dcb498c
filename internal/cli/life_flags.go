package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/video"
)

// What life does where the flags are silent.
const (
	lifeSteps    = 500
	lifeSoup     = 0.35
	lifeMemory   = 2 << 30
	lifeMaxSteps = 1e18
)

// lifeFlags are the flags of life, on a grid or on a graph. With --graph, the
// command hands over to runOnGraph(args).
type lifeFlags struct {
	outputs []string
	steps   value[int64]
	world   value[string]
	size    value[[]int64]
	graph   value[string]
	start   value[string]
	cells   []string
	soup    value[float64]
	seed    value[uint64]
	memory  value[int64]
	palette string
	look    lookFlags
	length  filmLength
	every   value[int64]
	fps     value[int64]
	watch   bool
	json    bool
}

func (f *lifeFlags) register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+lifeFormats)
	flags.Var(f.steps.as("N", parse.Count(0, lifeMaxSteps)), "steps", "run this many generations (default 500)")
	flags.Var(oneOf(&f.world, "NAME", "plane", "field", "torus"), "world", "plane, field (dead beyond its edges) or torus")
	flags.Var(f.size.as("SIZE", parse.Size), "size", "N or WxH cells, of the world or, on the plane, of the soup")
	flags.Var(f.graph.as("FILE", parse.Path), "graph", "run on a graph: "+graphUsage)
	flags.Var(f.start.as("NAME|FILE", parse.Path).offering(lifePatternNames()...), "start", "start from a pattern above, or a file: RLE, text, PNG or NetPBM, or a list of a graph's nodes")
	flags.StringArrayVar(&f.cells, "cell", nil, "paint the cell `x,y[,state]`, counted from the middle cell, or a graph's node by name (repeatable)")
	flags.Var(f.soup.as("SHARE", parse.Share), "soup", "bring this share of the cells to life at random (default 0.35, without a start)")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", "a number or any text, for the soup (default: picked and printed)")
	flags.Var(f.memory.as("BYTES", parse.Memory), "memory", "the most memory for cells (default 2G)")
	flags.StringVar(&f.palette, "palette", "", "`NAME` ("+strings.Join(picture.PaletteNames(), ", ")+") or #rrggbb,... from the ground up")
	f.look.register(flags)
	flags.Lookup("window").Usage = "show only a `BOX`: minx,miny,maxx,maxy, or x,y,WxH or WxH about a cell or the middle"
	f.length.register(flags)
	flags.Var(f.every.as("N", parse.Count(1, lifeMaxSteps)), "every", "film each Nth step (default: what fills --duration)")
	flags.Var(f.fps.as("N", parse.Count(1, video.MaxFPS)), "fps", "frames a second (default 25)")
	flags.BoolVar(&f.watch, "watch", false, "show the run in the terminal")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
}

// lifeFormats names the kinds of output, for help and messages.
const lifeFormats = ".png .svg .ppm .pgm .pbm .txt .rle; .gif .mp4 .webm .mov .mpg frame%04d.png; .obj .vox; .csv (the population at each step)"
