package ant

import (
	"slices"
	"strings"

	"github.com/formic-lab/formic/grid"
)

// A NamedRule is a well-known rule.
type NamedRule struct {
	Name    string
	Lattice grid.Lattice
	Rule    string
	About   string
}

var namedRules = []NamedRule{
	{"langton", grid.Square, "RL", "Langton's ant: chaos, then a highway"},
	{"chaos", grid.Square, "RLR", "grows with no known order"},
	{"cardioid", grid.Square, "LLRR", "is mirror-symmetric again and again"},
	{"square", grid.Square, "LRRRRRLLR", "fills a square around itself"},
	{"convoluted", grid.Square, "LLRRRLRLRLLR", "builds a wide, knotted highway"},
	{"triangle", grid.Square, "RRLLLRLLLRRR", "fills a growing triangle"},
	{"fibonacci", grid.Square, "{{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}}", "draws a Fibonacci spiral"},
	{"counter", grid.Square, "RN", "counts in binary"},
	{"worm", grid.Square, "{{{1,2,1},{1,8,1}},{{1,2,1},{0,2,0}}}", "leaves worm trails"},
	{"hex-chaos", grid.Hex, "L2NNL1L2L1", "spreads a ragged blot of hexagons"},
	{"hex-spiral", grid.Hex, "L1L2NUL2L1R2", "winds a spiral of hexagons"},
	{"cube-highway", grid.Cube, "RLUD", "builds a highway in three dimensions"},
}

// NamedRules lists the names that [ParseRule] knows.
func NamedRules() []NamedRule { return slices.Clone(namedRules) }

// LookUp returns the well-known rule of that name, in either case.
func LookUp(name string) (NamedRule, bool) {
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(namedRules, func(n NamedRule) bool { return strings.EqualFold(n.Name, name) })
	return namedRules[max(i, 0)], i >= 0
}
