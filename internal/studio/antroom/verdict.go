package antroom

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/anttool"
	"github.com/formic-lab/formic/internal/words"
)

// antsListed is the most ants whose own results are shown.
const antsListed = 6

var kindHabits = map[growth.Kind]string{
	growth.Counter: "counts in a strip", growth.Shuttle: "goes to and fro along arms",
	growth.Spiral: "goes round a growing polygon", growth.Wedge: "sweeps growing triangles",
}

// kindOf returns the kind of an ant's growth, or "".
func kindOf(r analysis.Result) growth.Kind {
	if r.Observed == nil {
		return ""
	}
	return r.Observed.Kind
}

// fate returns the verdict in a few words, or "".
func (p proof) fate() string {
	switch {
	case p.underWay():
		return fmt.Sprintf("%s by step %s", p.result.Verdict, words.Number(p.from))
	case p.proved():
		return fmt.Sprintf("%s from step %s", p.result.Verdict, words.Number(p.result.Onset))
	case p.working() || p.look.going():
		return "looking…"
	case kindHabits[kindOf(p.result)] != "":
		return string(kindOf(p.result)) + ", so far"
	case p.budget > 0:
		return "unknown"
	}
	return ""
}

// leaps reports whether what is proved can be followed to any step at once.
func (p proof) leaps() bool { return p.result.Ants == nil && p.result.Period <= quickSteps }

// farStep returns where what is proved is offered a visit.
func (p proof) farStep() int64 {
	switch {
	case p.leaps():
		return 1e12
	case p.result.Ants != nil:
		return min(p.result.Onset+quickSteps/int64(len(p.result.Ants)), ant.MaxSteps)
	}
	return min(p.result.Onset+p.result.Period, ant.MaxSteps)
}

func (r *room) proofSection() stage.Section {
	p := r.proof
	note := stage.NewNote("proof", "", "")
	var more []stage.Control
	switch {
	case p.budget == 0:
		note.Value = "A highway can be proved for ants on the plane."
	case p.look.going():
		note.Value = p.look.progress()
		more = r.lookControls()
	case p.working():
		note.Value = "Looking through " + words.Count(p.budget, "step") + "…"
		more = r.lookControls()
	case p.problem != nil:
		note.Label, note.Value = "Nothing proved", "The search stopped: "+p.problem.Error()+"."
	case p.proved():
		p.explain(&note)
		more = append(more, stage.NewButton("onset", "Go to the onset", "", "").Halved())
		far := stage.NewButton("far", "Go well past it", "", "")
		if p.leaps() {
			far.Label = "Go to step 1e12"
		}
		more = append(more, far.Halved())
	default:
		p.observe(&note)
		if p.result.Limit == "" {
			more = r.lookControls()
		}
	}
	more = append(more, r.longHighwayControl())
	return stage.Section{Title: "Highway", Controls: append([]stage.Control{note}, more...)}
}

// observe fills in the note of a result that is unresolved.
func (p proof) observe(note *stage.Control) {
	note.Label = "No highway in " + words.Count(p.result.Steps, "step")
	note.Value = "One may yet come. This was seen, but is not proved to last:"
	if p.result.Limit != "" {
		note.Hint = "The cells filled their memory here. formic ant analyze can have more."
	} else if p.look != nil {
		note.Hint = "The last look was stopped after " + words.Count(p.look.steps.Load(), "step") + "."
	}
	o := p.result.Observed
	if o == nil {
		note.Facts = antFacts(p.result.Ants)
		return
	}
	note.Facts = []stage.Fact{
		{Label: "Cells grow as", Value: fmt.Sprintf("steps to the power %.2f", o.Growth)},
		{Label: "Symmetry", Value: o.Symmetry},
	}
	if o.Kind != "" {
		note.Facts = append(note.Facts, stage.Fact{Label: "Kind", Value: string(o.Kind)})
	}
	if law := o.Law; law != nil {
		note.Label = fmt.Sprintf("A %s, for %s", o.Kind, words.Count(p.result.Steps, "step"))
		note.Value = fmt.Sprintf("It %s, by a law that has held since step %s, but is not proved to last.",
			kindHabits[o.Kind], words.Number(law.Onset))
		note.Value += fmt.Sprintf(" %s, the step is %s.", anttool.DescribeRounds(law), law.Step)
	}
}

// antFacts gives the first few of several ants a line each.
func antFacts(ants []analysis.Result) (facts []stage.Fact) {
	for i, a := range ants[:min(len(ants), antsListed)] {
		value := "no period"
		if a.Verdict == analysis.Dead {
			value = "dead from step " + words.Number(a.Onset)
		} else if a.Period > 0 {
			value = fmt.Sprintf("period %s, drift %s", words.Number(a.Period), driftText(a.Drift))
		}
		facts = append(facts, stage.Fact{Label: fmt.Sprint("Ant ", i+1), Value: value})
	}
	return facts
}

func driftText(drift []int64) string {
	return strings.NewReplacer("[", "(", " ", ", ", "]", ")").Replace(fmt.Sprint(drift))
}

// explain fills in the note of a result that is proved.
func (p proof) explain(note *stage.Control) {
	result := p.result
	onset := "step " + words.Number(result.Onset)
	if p.underWay() {
		onset += " or earlier"
	}
	note.Label = fmt.Sprintf("Proved: a %s, for ever", result.Verdict)
	note.Facts = []stage.Fact{{Label: "Onset", Value: onset}}
	if result.Verdict == analysis.Apart {
		note.Label = "Proved: separate ways, for ever"
	} else if result.Period > 0 {
		note.Facts = []stage.Fact{
			{Label: "Period", Value: words.Count(result.Period, "step")}, note.Facts[0],
			{Label: "Drift", Value: driftText(result.Drift)},
		}
	}
	if result.Ants != nil {
		note.Value = p.origin() + "Each ant repeats its steps, and none will ever upset another's."
		note.Facts = append(note.Facts, antFacts(result.Ants)...)
		return
	}
	reason := "One period leaves the ant with the same heading and state, moved by the drift. Every cell that it " +
		"read is found again, in the same colour, one drift farther on, and nothing painted lies in the way."
	if result.Verdict == analysis.Cycle {
		reason = "One period leaves the ant, and every cell that it read, just as they were."
	}
	note.Value = p.origin() + reason + " So the next period is the same, and so is each one after."
	note.Hint = "Export the certificate, and formic ant analyze --check verifies it."
}
