package anttool

import (
	"cmp"
	"context"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// fineSteps is how far the curve of an unresolved ant is run again, for more points than the analysis kept.
const fineSteps = 1 << 25

// addCurve gives a still the growth curve of a report on its start. It changes the world of a resolved
// ant for one a little way past its onset.
func addCurve(s *ants.Still, r analysis.Report) error {
	start := s.Start
	title := words.Clip(start.Ant(0).Rule.String(), 60) + ": " + string(r.Verdict)
	curve := &picture.Curve{Title: title, XLabel: "steps", YLabel: "painted cells"}
	s.Curve = curve
	shown, last := int64(-1), min(r.Steps, fineSteps)
	if r.Verdict != analysis.Unresolved {
		onset := r.Onset - start.Steps()
		if r.Drift != nil {
			curve.Title += " of period " + words.Number(r.Period)
		}
		curve.Mark, curve.MarkLabel = float64(onset), "onset "+words.Number(r.Onset)
		shown = onset + 24*r.Period
		last = max(shown, min(shown, ant.MaxSteps/20)*10)
		if r.Ants != nil { // they do not leap, and their common period may be vast
			longest := slices.MaxFunc(r.Ants, func(a, b analysis.Result) int { return cmp.Compare(a.Period, b.Period) })
			shown = onset + 24*longest.Period
			last = shown + min(9*shown, fineSteps/int64(len(r.Ants)))
		}
	}
	w := start.Clone()
	engine := leap.New(w)
	for steps := int64(1); steps <= last; steps = nextPoint(steps, shown) {
		more := start.Steps() + steps - w.Steps()
		if w.CheckSteps(more) != nil {
			break
		}
		// An interrupted analysis gets its picture too.
		stop, err := engine.Step(context.Background(), more)
		if err != nil || stop != ant.Done {
			return err
		}
		curve.Points = append(curve.Points, [2]float64{float64(steps), float64(w.Cells().Population())})
		if steps == shown {
			s.World = w.Clone()
		}
	}
	for _, c := range r.Growth {
		if c.Steps > last && r.Verdict == analysis.Unresolved {
			curve.Points = append(curve.Points, [2]float64{float64(c.Steps), float64(c.Population)})
		}
	}
	return nil
}

// nextPoint spaces points evenly on a logarithmic axis, but does not miss the step that is shown.
func nextPoint(steps, shown int64) int64 {
	next := steps + 1 + steps/12
	if steps < shown {
		return min(next, shown)
	}
	return next
}
