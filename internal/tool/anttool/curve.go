package anttool

import (
	"context"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

const (
	// fineSteps is how far a long run is taken again, for more points than the analysis kept.
	fineSteps = 1 << 25
	// shownPeriods is how far past its onset a resolved ant is shown, unless those take over fineSteps.
	shownPeriods = 24
)

// addCurve gives a still the growth curve of a report on its start. It changes the world of a resolved
// ant for one a little way past its onset, unless its period is long.
func addCurve(s *ants.Still, r analysis.Report) error {
	start := s.Start
	curve := &picture.Curve{Title: curveTitle(start, r.Result), XLabel: "steps", YLabel: "painted cells"}
	s.Curve = curve
	if r.Verdict != analysis.Unresolved {
		curve.Mark, curve.MarkLabel = float64(r.Onset-start.Steps()), "onset "+words.Number(r.Onset)
	}
	shown, last := rerun(s, r.Result)
	if shown >= 0 {
		curve.XLabel = "steps; the picture is of step " + words.Number(shown)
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
		if c.Steps > last && shown < 0 {
			curve.Points = append(curve.Points, [2]float64{float64(c.Steps), float64(c.Population)})
		}
	}
	return nil
}

func curveTitle(start *ant.World, r analysis.Result) string {
	title := words.Clip(start.Ant(0).Rule.String(), 60) + ": " + string(r.Verdict)
	if start.AntCount() > 1 {
		title = words.Count(start.AntCount(), "ant") + ": " + string(r.Verdict)
	}
	if r.Verdict != analysis.Unresolved && r.Drift != nil {
		title += " of period " + words.Number(r.Period)
	}
	if o := r.Observed; o != nil && o.Law != nil {
		title += ", a " + string(o.Kind) + " so far"
	}
	return title
}

// rerun returns the steps from the start at which the world is shown, or -1 to keep the
// analysis's own, and those that are taken again.
func rerun(s *ants.Still, r analysis.Result) (shown, last int64) {
	past, began := settling(r), s.Start.Steps()
	if r.Verdict == analysis.Unresolved || past > fineSteps {
		return -1, min(s.World.Steps()-began, fineSteps)
	}
	shown = r.Onset - began + past
	if r.Ants != nil { // they do not leap
		return shown, shown + min(9*shown, fineSteps/int64(len(r.Ants)))
	}
	return shown, max(shown, min(shown, ant.MaxSteps/20)*10)
}

// settling returns how far past its onset a result is shown. The common period of several ants may be
// vast, and many turns of one's cycle would let another's highway dwarf it.
func settling(r analysis.Result) (steps int64) {
	if r.Ants == nil {
		return shownPeriods * min(r.Period, fineSteps)
	}
	for _, own := range r.Ants {
		if own.Verdict == analysis.Cycle {
			steps = max(steps, own.Period*3/2) // a whole period may leave nothing painted
		} else {
			steps = max(steps, settling(own))
		}
	}
	return max(steps, 1)
}

// nextPoint spaces points evenly on a logarithmic axis, but does not miss the step that is shown.
func nextPoint(steps, shown int64) int64 {
	next := steps + 1 + steps/12
	if steps < shown {
		return min(next, shown)
	}
	return next
}
