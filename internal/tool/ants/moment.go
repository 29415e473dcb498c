package ants

import (
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
)

// unresolvedSteps is about where chaos fills a small picture at a pixel a cell.
const unresolvedSteps = 500_000

// Moment returns the step at which a result shows best: a highway when it is about
// as long as the chaos behind it is wide, and a cycle halfway round.
func Moment(r analysis.Result) int64 {
	if r.Verdict == analysis.Unresolved {
		return min(r.Steps, unresolvedSteps)
	}
	if r.Verdict == analysis.Cycle {
		return min(r.Onset+r.Period/2, ant.MaxSteps) // a whole period may leave nothing painted
	}
	var pace float64
	for _, d := range r.Drift {
		pace = max(pace, math.Abs(float64(d)))
	}
	periods := 1.0
	if pace > 0 {
		periods = max(4, (24+math.Sqrt(float64(r.Onset))/3)/pace)
	}
	return int64(min(float64(r.Onset)+math.Ceil(periods)*float64(r.Period), ant.MaxSteps))
}
