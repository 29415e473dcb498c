package anttool

import (
	"fmt"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/internal/words"
)

// describeSeveral says what becomes of several ants together, and then of each.
func describeSeveral(r analysis.Result) string {
	var text string
	switch {
	case r.Verdict == analysis.Unresolved:
		text = describeUnresolved(r)
	case r.Verdict == analysis.Apart:
		text = fmt.Sprintf("proved to go separate ways, from step %s.\n", words.Number(r.Onset))
	case r.Period == 0:
		text = fmt.Sprintf("a proved %s, too long to count, from step %s.\n", r.Verdict, words.Number(r.Onset))
	default:
		text = describeVerdict(r)
	}
	for i, own := range r.Ants[:min(len(r.Ants), antsListed)] {
		text += fmt.Sprintf("Ant %d %s.\n", i+1, describeOneOfSeveral(own))
	}
	if more := len(r.Ants) - antsListed; more > 0 {
		text += "--json lists " + words.Number(more) + " more.\n"
	}
	return text
}

func describeOneOfSeveral(r analysis.Result) string {
	period, onset, drift := words.Number(r.Period), words.Number(r.Onset), joinNumbers(r.Drift, ",")
	switch {
	case r.Verdict == analysis.Dead:
		return "is dead from step " + onset
	case r.Verdict == analysis.Cycle:
		return fmt.Sprintf("has a cycle of period %s, from step %s", period, onset)
	case r.Verdict == analysis.Highway:
		return fmt.Sprintf("has a highway of period %s and drift (%s), from step %s", period, drift, onset)
	case r.Period > 0:
		return fmt.Sprintf("was repeating with period %s and drift (%s), which is not proved to last", period, drift)
	}
	return "showed no period"
}
