package analysis

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

// A gait is the period that one of several ants has just repeated, and may go on repeating.
type gait struct {
	index   int
	ant     ant.Ant          // as the period begins again
	symbols []highway.Symbol // none if no period was found
	steady  bool             // it has lasted for half the trace
	cells   []grid.Point     // that it stands on or is kept from, counted from the ant
	drift   grid.Point
}

func newGait(index int, a ant.Ant, trace []highway.Symbol) *gait {
	period, n := highway.FinalPeriod(trace), len(trace)
	g := &gait{index: index, ant: a, symbols: slices.Clone(trace[n-period:])}
	g.steady = period > 0 && slices.Equal(trace[n/2:], trace[n/2-period:n-period])
	touched, l := map[grid.Point]bool{}, a.Rule.Lattice()
	for _, s := range g.symbols {
		state, heading, colour := (s &^ stayed).Parts()
		ahead := g.drift.Add(heading.Turned(l, a.Rule.Move(state, colour).Turn).Ahead(l))
		touched[g.drift] = true
		if s&stayed == 0 {
			g.drift = ahead
		} else {
			touched[ahead] = true // so that the ant in its way joins its convoy
		}
	}
	g.cells = slices.Collect(maps.Keys(touched))
	return g
}

func (g *gait) period() int64 { return int64(len(g.symbols)) }

func (g *gait) verdict() Verdict {
	if g.drift == (grid.Point{}) {
		return Cycle
	}
	return Highway
}

// seen returns the least period of what is seen, which leaves out the ant's state, and its drift.
func (g *gait) seen() (period int64, drift grid.Point) {
	twice := slices.Repeat(g.symbols, 2)
	for i, s := range twice {
		twice[i] = s.Seen()
	}
	period = int64(highway.FinalPeriod(twice))
	return period, divided(g.drift, g.period()/period)
}

func (g *gait) keepsPace(other *gait) bool {
	return g.drift.Mul(other.period()) == other.drift.Mul(g.period())
}

// course splits the drift into so many strides in a direction. A cycle has neither.
func (g *gait) course() (direction grid.Point, strides int64) {
	strides = commonFactor(commonFactor(g.drift.X, g.drift.Y), g.drift.Z)
	return divided(g.drift, max(strides, 1)), strides
}

// avoids reports whether a plane keeps the two ants apart for ever. Ants on different courses that
// never meet come to have such a plane, across an axis or along one of their drifts.
func (g *gait) avoids(other *gait) bool {
	normals := []grid.Point{{X: 1}, {Y: 1}, {Z: 1}}
	for _, d := range []grid.Point{g.drift, other.drift} {
		normals = append(normals, grid.Point{X: d.Y, Y: -d.X}, grid.Point{Y: d.Z, Z: -d.Y}, grid.Point{X: -d.Z, Z: d.X})
	}
	return slices.ContainsFunc(normals, func(n grid.Point) bool { return g.staysBelow(other, n) || other.staysBelow(g, n) })
}

// staysBelow reports whether all of g's cells, now and to come, are less far along n than all the other's.
func (g *gait) staysBelow(other *gait, n grid.Point) bool {
	return n != grid.Point{} && dot(n, g.drift) <= 0 && dot(n, other.drift) >= 0 && g.below(other, n, grid.Point{})
}

// below reports whether the cells of g's period, moved by shift, are less far along n than the other's.
func (g *gait) below(other *gait, n, shift grid.Point) bool {
	top, bottom := int64(math.MinInt64), int64(math.MaxInt64)
	for _, p := range g.cells {
		top = max(top, dot(n, p))
	}
	for _, p := range other.cells {
		bottom = min(bottom, dot(n, p))
	}
	// The ants may be so far apart that this product overflows.
	gap, between := new(big.Int), other.ant.At.Sub(g.ant.At).Sub(shift)
	for _, pair := range [][2]int64{{n.X, between.X}, {n.Y, between.Y}, {n.Z, between.Z}} {
		gap.Add(gap, new(big.Int).Mul(big.NewInt(pair[0]), big.NewInt(pair[1])))
	}
	return gap.Cmp(big.NewInt(top-bottom)) > 0
}

func dot(p, q grid.Point) int64 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z }

func divided(p grid.Point, by int64) grid.Point {
	return grid.Point{X: p.X / by, Y: p.Y / by, Z: p.Z / by}
}
