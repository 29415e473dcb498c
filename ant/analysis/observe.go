package analysis

import (
	"context"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/growth"
)

// Observed is what has been seen of an unresolved ant. None of it is proved to last.
type Observed struct {
	// Kind names the growth, and Law is what earned the name, unless that is
	// [growth.Irregular]. There is no kind if an interruption left too little time to tell.
	Kind growth.Kind `json:"kind,omitzero"`
	Law  *growth.Law `json:"law,omitzero"`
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

// Watching costs three times what stepping does, so it takes this share of the steps.
const (
	watchedShare = 512
	fewWatched   = 20_000
	mostWatched  = 1 << 21
)

// observe describes the run so far. Watching its opening takes a fraction of a
// second, so only the search for a law heeds the context.
func (c *chase) observe(ctx context.Context, censuses []Census) (o *Observed, returning bool) {
	start, end := c.start, c.whole
	steps, regardless := end.Steps()-start.Steps(), context.WithoutCancel(ctx)
	o = &Observed{Growth: exponent(censuses), Watched: min(steps, max(fewWatched, steps/watchedShare), mostWatched)}
	var watch *growth.Watch
	trace := c.opening.until(end.Steps())
	if trace != nil && c.stop == ant.Done {
		watch = growth.Recall(start, trace, end)
	} else {
		watch = growth.NewWatch(start)
		watch.Trace = ant.Tracer(c.trace)
		watch.Until(regardless, o.Watched)
	}
	defer watch.Release()
	o.Returns = watch.Returns
	w := watch.World()
	// A few early returns leave so few cells that they are symmetric by chance.
	if returning = watch.LastReturn > o.Watched/2; returning {
		w = start.Clone()
		defer w.Cells().Release()
		_, _ = c.step(w, watch.LastReturn)
		_, _ = w.Step(regardless, start.Steps()+watch.LastReturn-w.Steps()) // if that was interrupted
	}
	o.Symmetry = symmetry(w)
	o.Kind, o.Law = watch.Name(ctx, end)
	return o, returning
}

// exponent returns the slope of the least-squares line on logarithmic axes.
func exponent(censuses []Census) float64 {
	censuses = censuses[max(0, len(censuses)-5):]
	var n, sumX, sumY, sumXX, sumXY float64
	for _, c := range censuses {
		x, y := math.Log(float64(max(c.Steps, 1))), math.Log(float64(max(c.Population, 1)))
		n, sumX, sumY, sumXX, sumXY = n+1, sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
	}
	if n < 2 {
		return 0
	}
	return float64(int64(math.Round(100*(n*sumXY-sumX*sumY)/(n*sumXX-sumX*sumX)))) / 100
}
