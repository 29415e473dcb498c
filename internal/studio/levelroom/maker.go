package levelroom

import (
	"context"
	"image"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A maker keeps a result in step with a plan, and makes it beside the room.
type maker[P comparable, R any] struct {
	result  *R // nil if the last plan could not be made
	problem error
	plan    P
	begun   bool
	working bool
	since   time.Time // when that work began
}

// patience is how long work in hand is spared, so that results keep coming while a slider moves.
const patience = 250 * time.Millisecond

// keep starts work if the plan has changed.
func (m *maker[P, R]) keep(host stage.Host, job string, plan P, work func(P, context.Context) (*R, error), made func()) {
	if m.begun && plan == m.plan || m.working && time.Since(m.since) < patience {
		return
	}
	m.plan, m.begun, m.working, m.since = plan, true, true, time.Now()
	host.Go(job, func(ctx context.Context) func() error {
		result, err := work(plan, ctx)
		return func() error {
			m.working, m.problem, m.result = false, err, nil
			if err == nil {
				m.result = result
				made()
			}
			return nil
		}
	})
}

// instead returns the picture for when there is no result. Keeping the last one spares an undo a flash of nothing.
func (m *maker[P, R]) instead(c *canvas) *image.RGBA {
	if m.problem == nil {
		return nil
	}
	return c.blank()
}

// caption returns the problem, if there is one, or else the usual words.
func (m *maker[P, R]) caption(usual string) string {
	if m.problem != nil {
		return "Cannot make this: " + m.problem.Error() + "."
	}
	return usual
}
