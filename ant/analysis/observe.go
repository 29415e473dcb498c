package analysis

import (
	"context"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

// Observed is what has been seen of an unresolved ant. None of it is proved to last.
type Observed struct {
	// Growth is the exponent with which the population follows the steps, fitted
	// over their last four doublings.
	Growth float64 `json:"growth"`
	// Returns counts the times, in the first Watched steps, that the ant was back on
	// its first cell with its first heading and state.
	Returns int64 `json:"returns"`
	Watched int64 `json:"watched"`
	// Symmetry is "mirror", "rotation", "both" or "none": that of the cells at the
	// last of those returns if they go on, which is if it is in the later half of those
	// steps, and otherwise at the end of them.
	Symmetry string `json:"symmetry"`
}

// Watching costs five times what stepping does, so it takes this share of the steps.
const (
	watchedShare = 512
	fewWatched   = 20_000
	mostWatched  = 1 << 21
)

// observe takes a fraction of a second, so it does not heed a context.
func observe(start *ant.World, steps int64, growth []Census) (o *Observed, returning bool) {
	o = &Observed{Growth: exponent(growth), Watched: min(steps, max(fewWatched, steps/watchedShare), mostWatched)}
	home, last := start.Ant(0), int64(0)
	// A step's symbol has the heading of the move before it, hence the one step more.
	at, clock, l := grid.Point{}, start.Steps(), start.Lattice()
	_, _ = highway.Trace(context.Background(), start.Clone(), o.Watched+1, func(symbols []highway.Symbol) {
		for _, s := range symbols {
			state, heading, _ := s.Parts()
			if clock > start.Steps() {
				if at = at.Add(heading.Ahead(l)); at == (grid.Point{}) && heading == home.Heading && state == home.State {
					o.Returns, last = o.Returns+1, clock-start.Steps()
				}
			}
			clock++
		}
	})
	// A few early returns leave so few cells that they are symmetric by chance.
	returning = last > o.Watched/2
	if !returning {
		last = o.Watched
	}
	w := start.Clone()
	_, _ = w.Step(context.Background(), last)
	o.Symmetry = symmetry(w)
	return o, returning
}

// exponent returns the slope of the least-squares line on logarithmic axes.
func exponent(growth []Census) float64 {
	growth = growth[max(0, len(growth)-5):]
	var n, sumX, sumY, sumXX, sumXY float64
	for _, c := range growth {
		x, y := math.Log(float64(max(c.Steps, 1))), math.Log(float64(max(c.Population, 1)))
		n, sumX, sumY, sumXX, sumXY = n+1, sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
	}
	if n < 2 {
		return 0
	}
	return float64(int64(math.Round(100*(n*sumXY-sumX*sumY)/(n*sumXX-sumX*sumX)))) / 100
}
