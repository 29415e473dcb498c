package liferoom

import (
	"context"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
)

const identifyJob = "identify"

// A question is that of what the cells on show are.
type question struct {
	asking bool
	answer string
}

// identify looks for a repeat beside the room, or stops looking.
func (r *room) identify() {
	asking := r.question.asking
	r.forgetAnswer()
	if asking || !r.ready() {
		return
	}
	r.question.asking = true
	cells := r.history.now.Copy()
	r.host.Go(identifyJob, func(ctx context.Context) func() error {
		answer, err := lifetool.Identify(ctx, cells)
		return func() error {
			r.question = question{answer: answer}
			return err
		}
	})
}

// forgetAnswer is for when the run has changed.
func (r *room) forgetAnswer() {
	if r.question.asking {
		r.host.Go(identifyJob, nil)
	}
	r.question = question{}
}

func (q question) controls() []stage.Control {
	label := "What is it?"
	if q.asking {
		label = "Stop looking"
	}
	controls := []stage.Control{stage.NewButton(identifyJob, label, "", "w").Halved()}
	if q.answer != "" {
		controls = append(controls, stage.NewNote("answer", "", q.answer))
	}
	return controls
}
