package antroom

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

// The steps for which a highway is looked for: unasked, by the command, and at most.
const (
	firstBudget   = 1e7
	commandBudget = 1e8
	lastBudget    = 1e10
)

// A proof is the analysis of the run's base.
type proof struct {
	version int
	budget  int64 // 0 if none is wanted
	from    int64 // the base's step, before which nothing is seen
	edited  bool  // the base is that of an edit
	result  analysis.Result
	problem error
}

func (p proof) working() bool { return p.budget > 0 && p.result.Verdict == "" && p.problem == nil }
func (p proof) proved() bool {
	return p.result.Verdict == analysis.Highway || p.result.Verdict == analysis.Cycle
}

// A keptProof is the outcome of a look that took longer than the first. It is kept as a
// file, so that no link can claim a proof.
type keptProof struct {
	file *stage.Handed

	Base   string // that it is true of
	Budget int64
	Result analysis.Result
}

func (k *keptProof) read(file *stage.Handed) error {
	read := keptProof{file: file}
	if json.Unmarshal(file.Data, &read) != nil || read.Budget <= firstBudget || read.Budget > lastBudget {
		return errors.New("it holds no proof")
	}
	*k = read
	return nil
}

// baseText is all that decides the run's base.
func (r *room) baseText() string {
	c := r.run.recipe
	s := c.inUse()
	parts := append(s.Table().Args(), c.rule.String(), r.drawing())
	if c.hasFile() {
		parts = append(parts, c.file.ID)
	}
	return strings.Join(parts, " ")
}

func (r *room) keptHolds() bool { return r.kept.file != nil && r.kept.Base == r.baseText() }

// prove starts the analysis of a base that is new, once the person has finished with it.
func (r *room) prove() {
	if r.proof.version != r.run.version {
		r.stopLooking()
	}
	if !r.keptHolds() {
		r.kept = keptProof{} // the history may forget its file
	}
	switch {
	case r.proof.budget > 0 || !r.run.settled() || r.stroke != nil || !r.run.start().Alone():
	case r.kept.file != nil:
		r.proof = r.newProof(r.kept.Budget)
		r.proof.result = r.kept.Result
	default:
		r.analyse(firstBudget)
	}
}

func (r *room) stopLooking() {
	r.proof = proof{version: r.run.version}
	r.host.Go("proof", nil)
}

func (r *room) newProof(budget int64) proof {
	return proof{version: r.run.version, budget: budget, from: r.run.start().Steps(), edited: len(r.run.edits) > 0}
}

func (r *room) analyse(budget int64) {
	w, base := r.run.start().Clone(), r.baseText()
	p := r.newProof(budget)
	r.proof = p
	r.host.Go("proof", func(ctx context.Context) func() error {
		report, err := analysis.Analyze(ctx, w, analysis.Options{Steps: budget})
		return func() error {
			p.result, p.problem = report.Result, err
			r.proof = p
			if err == nil && budget > firstBudget {
				return r.keepProof(keptProof{Base: base, Budget: budget, Result: report.Result})
			}
			return nil
		}
	})
}

func (r *room) keepProof(k keptProof) error {
	data, err := json.Marshal(k)
	if err == nil {
		k.file = r.host.Keep("", data)
		r.kept = k
	}
	return err
}

// lookFurther goes on with a larger budget, or gives up one that is under way.
func (r *room) lookFurther() {
	switch p := r.proof; {
	case p.version != r.run.version || p.budget == 0 || p.proved():
	case p.working():
		r.stopLooking()
	case p.budget < lastBudget:
		r.analyse(10 * p.budget)
	}
}

// underWay reports whether the ant was already repeating itself at a base that has a past.
func (p proof) underWay() bool { return p.proved() && p.from != 0 && p.result.Onset == p.from }

// origin says where the proof starts, unless that is step 0.
func (p proof) origin() string {
	if p.from == 0 {
		return ""
	}
	base := "the snapshot"
	if p.edited {
		base = "your last edit"
	}
	return fmt.Sprintf("The proof starts from %s, at step %s, and says nothing of the steps before. ",
		base, words.Number(p.from))
}

// fate returns the verdict in a few words, or "".
func (p proof) fate() string {
	switch {
	case p.underWay():
		return fmt.Sprintf("%s by step %s", p.result.Verdict, words.Number(p.from))
	case p.proved():
		return fmt.Sprintf("%s from step %s", p.result.Verdict, words.Number(p.result.Onset))
	case p.working():
		return "looking…"
	case p.budget > 0:
		return "unknown"
	}
	return ""
}

func (p proof) section() stage.Section {
	note := stage.NewNote("proof", "", "")
	var buttons []stage.Control
	switch result := p.result; {
	case p.budget == 0:
		note.Value = "A highway can be proved for one ant on the plane."
	case p.working():
		note.Value = "Looking through " + words.Count(p.budget, "step") + "…"
		if p.budget > firstBudget {
			buttons = append(buttons, stage.NewButton("further", "Stop looking", "stop", ""))
		}
	case p.problem != nil:
		note.Label, note.Value = "Nothing proved", "The search stopped: "+p.problem.Error()+"."
	case p.proved():
		p.explain(&note)
		buttons = append(buttons, stage.NewButton("onset", "Go to the onset", "", "").Halved())
		buttons = append(buttons, stage.NewButton("far", "Go to step 1e12", "", "").Halved())
	default:
		note.Label = "No highway in " + words.Count(result.Steps, "step")
		note.Value = "One may yet come. This was seen, but is not proved to last:"
		note.Facts = []stage.Fact{
			{Label: "Cells grow as", Value: fmt.Sprintf("steps to the power %.2f", result.Observed.Growth)},
			{Label: "Symmetry", Value: result.Observed.Symmetry},
		}
		if p.budget < lastBudget && result.Limit == "" {
			buttons = append(buttons, stage.NewButton("further", "Look ten times further", "", ""))
		}
	}
	return stage.Section{Title: "Highway", Controls: append([]stage.Control{note}, buttons...)}
}

// explain fills in the note of a result that is proved.
func (p proof) explain(note *stage.Control) {
	reason := "One period leaves the ant with the same heading and state, moved by the drift. Every cell that it " +
		"read is found again, in the same colour, one drift farther on, and nothing painted lies in the way."
	if p.result.Verdict == analysis.Cycle {
		reason = "One period leaves the ant, and every cell that it read, just as they were."
	}
	onset := "step " + words.Number(p.result.Onset)
	if p.underWay() {
		onset += " or earlier"
	}
	note.Label = fmt.Sprintf("Proved: a %s, for ever", p.result.Verdict)
	note.Value = p.origin() + reason + " So the next period is the same, and so is each one after."
	note.Hint = "Export the certificate, and formic ant analyze --check verifies it."
	note.Facts = []stage.Fact{
		{Label: "Period", Value: words.Count(p.result.Period, "step")},
		{Label: "Onset", Value: onset},
		{Label: "Drift", Value: strings.NewReplacer("[", "(", " ", ", ", "]", ")").Replace(fmt.Sprint(p.result.Drift))},
	}
}
