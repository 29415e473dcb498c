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

// The steps for which a highway is looked for: unasked and by the command, of all ants together, and at most.
const (
	firstBudget   = 1e7
	commandBudget = 1e8
	lastBudget    = 1e14
)

// A proof is the analysis of the run's base.
type proof struct {
	version int
	budget  int64 // 0 if none is wanted
	from    int64 // the base's step, before which nothing is seen
	edited  bool  // the base is that of an edit
	result  analysis.Result
	problem error
	look    *look // for more steps, or nil
}

func (p proof) working() bool { return p.budget > 0 && p.result.Verdict == "" && p.problem == nil }
func (p proof) proved() bool {
	return p.result.Verdict != "" && p.result.Verdict != analysis.Unresolved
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
	if json.Unmarshal(file.Data, &read) != nil || read.Budget < 1 || read.Budget > lastBudget {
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
	case r.proof.budget > 0 || !r.run.settled() || r.stroke != nil || analysis.Check(r.run.start(), 0) != nil:
	case r.kept.file != nil:
		r.proof = r.newProof(r.kept.Budget)
		r.proof.result = r.kept.Result
	default:
		r.analyse(firstBudget/int64(r.run.start().AntCount()), nil)
	}
}

func (r *room) stopLooking() {
	r.proof = proof{version: r.run.version}
	r.host.Go("proof", nil)
}

func (r *room) newProof(budget int64) proof {
	return proof{version: r.run.version, budget: budget, from: r.run.start().Steps(), edited: len(r.run.edits) > 0}
}

// analyse takes the first look, or else a further one, until whose end the proof stays as it is.
func (r *room) analyse(budget int64, further *look) {
	w, base := r.run.start().Clone(), r.baseText()
	p, opts := r.newProof(budget), analysis.Options{Steps: budget}
	if further == nil {
		r.proof = p
	} else {
		opts.Progress = further.steps.Store
	}
	r.host.Go("proof", func(ctx context.Context) func() error {
		report, err := analysis.Analyze(ctx, w, opts)
		return func() error {
			p.result, p.problem = report.Result, err
			r.proof = p
			if err == nil && further != nil {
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
