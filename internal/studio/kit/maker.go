package kit

import (
	"context"
	"image"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A Maker keeps a result in step with a plan, and makes it beside the room.
type Maker[P comparable, R any] struct {
	Result  *R // nil if the last plan could not be made
	Problem error
	Plan    P
	Begun   bool
	Working bool
	since   time.Time // when that work began
}

// patience is how long work in hand is spared, so that results keep coming while a slider moves.
const patience = 250 * time.Millisecond

// Keep starts work if the plan has changed.
func (m *Maker[P, R]) Keep(host stage.Host, job string, plan P, work func(P, context.Context) (*R, error), made func()) {
	if m.Begun && plan == m.Plan || m.Working && time.Since(m.since) < patience {
		return
	}
	m.Plan, m.Begun, m.Working, m.since = plan, true, true, time.Now()
	host.Go(job, func(ctx context.Context) func() error {
		result, err := work(plan, ctx)
		return func() error {
			m.Working, m.Problem, m.Result = false, err, nil
			if err == nil {
				m.Result = result
				made()
			}
			return nil
		}
	})
}

// Instead returns the picture for when there is no result. Keeping the last one spares an undo a flash of nothing.
func (m *Maker[P, R]) Instead(c *Surface) *image.RGBA {
	if m.Problem == nil {
		return nil
	}
	return c.Blank()
}

// Caption returns the problem, if there is one, or else the usual words.
func (m *Maker[P, R]) Caption(usual string) string {
	if m.Problem != nil {
		return "Cannot make this: " + m.Problem.Error() + "."
	}
	return usual
}
