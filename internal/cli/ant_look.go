package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/picture"
)

// lookFlags say which part of a world is drawn, and how large.
type lookFlags struct {
	scale  value[int64]
	window string
}

func (f *lookFlags) register(flags *pflag.FlagSet) {
	flags.Var(f.scale.as("N", parse.Count(1, picture.MaxScale)), "scale", "pixels a cell")
	flags.StringVar(&f.window, "window", "", "show only a `BOX`: minx,miny,maxx,maxy, or x,y,WxH, WxH or ant:WxH about a cell, the middle or the ant")
}

func parseWindow(l grid.Lattice, text string) (grid.Box, bool) {
	first, rest, placed := parse.Place(l, text)
	if !placed {
		first, rest = grid.Point{}, text
	}
	if last, extra, ok := parse.Place(l, rest); ok && placed && extra == "" {
		box := grid.Box{Min: first, Max: grid.BoxAt(last).Max}
		return box, !box.Empty()
	}
	sides, err := parse.Size(rest)
	if err != nil || strings.Contains(rest, ",") {
		return grid.Box{}, false
	}
	size, err := ants.SizeOn(l, sides)
	return grid.Centred(size).Add(first).Intersect(grid.Shape{Solid: l == grid.Cube}.Extent()), err == nil
}
