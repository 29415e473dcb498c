package tui

import (
	"context"
	"errors"
	"sync"
	"time"
)

// longestOverrun cuts a batch short. Steps can become dear without
// warning, as when a leap along a highway meets something in its way.
const longestOverrun = time.Second

// A job is a player's acts and some steps, perhaps none, and then a picture.
type job struct {
	acts    []func(*result)
	steps   int64
	surface surface
	lens    lens
}

// A result is a finished job. Its lens has followed the scene.
type result struct {
	job
	lines              []string
	status, note       string
	err, refusal       error // the first ends the viewer
	cutShort           bool
	advancing, drawing time.Duration
}

// A worker is the only caller of a Subject.
type worker struct {
	ctx            context.Context
	cancel         context.CancelFunc
	now            func() time.Time
	longestOverrun time.Duration

	mu      sync.Mutex
	subject mover
}

func newWorker(ctx context.Context, s mover, now func() time.Time) *worker {
	ctx, cancel := context.WithCancel(ctx)
	return &worker{ctx: ctx, cancel: cancel, now: now, longestOverrun: longestOverrun, subject: s}
}

// close waits for the job in hand and turns away any later one, as Bubble Tea
// does not wait for its commands.
func (w *worker) close() {
	w.cancel()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.subject = nil
}

func (w *worker) do(j job) result {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := result{job: j}
	for _, act := range j.acts {
		if w.ctx.Err() == nil {
			act(&r)
		}
	}
	start := w.now()
	if j.steps != 0 && w.ctx.Err() == nil {
		w.advance(&r)
	}
	if r.err != nil || w.ctx.Err() != nil {
		return r
	}
	advanced := w.now()
	switch s := w.subject.(type) {
	case Inspector:
		r.lines = s.Screen(j.surface.columns, j.surface.rows, j.surface.coloured())
	case Performer:
		r.lines = j.surface.drawPerformer(s)
	case Subject:
		scene := s.Scene()
		r.lens = j.lens.following(scene, j.surface.pixels())
		r.lines = j.surface.draw(scene, r.lens.Camera)
	}
	r.status = w.subject.Status()
	r.advancing, r.drawing = advanced.Sub(start), w.now().Sub(advanced)
	return r
}

func (w *worker) advance(r *result) {
	ctx := w.ctx
	// A single step gets all the time it needs, or a slow one would never finish.
	if abs(r.steps) > 1 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, w.longestOverrun)
		defer cancel()
	}
	r.note, r.err = w.subject.Advance(ctx, r.steps)
	if ended := ctx.Err(); ended != nil && (r.err == nil || errors.Is(r.err, ended)) {
		// A note that was not about the context will come again.
		r.note, r.err = "", nil
		r.cutShort = true
	}
}

func abs[T int | int64](n T) T { return max(n, -n) }
