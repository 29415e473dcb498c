package stage

import (
	"context"
	"fmt"
	"time"
)

// A job is work beside the room.
type job struct {
	name   string
	stop   context.CancelFunc
	over   chan struct{}
	finish func() error
}

// Go implements [Host].
func (s *session) Go(name string, work func(context.Context) func() error) {
	earlier := s.jobs[name]
	if earlier != nil {
		earlier.stop()
	}
	if work == nil {
		if earlier == nil {
			return
		}
		work = func(context.Context) func() error { return nil }
	}
	ctx, stop := context.WithCancel(s.ctx)
	j := &job{name: name, stop: stop, over: make(chan struct{})}
	s.jobs[name] = j
	s.working.Go(func() {
		// One at a time under each name, however fast a slider moves.
		if earlier != nil {
			<-earlier.over
		}
		if ctx.Err() == nil {
			err := recovered(func() error {
				j.finish = work(yieldingContext{ctx})
				return nil
			})
			if err != nil {
				j.finish = func() error { return err }
			}
		}
		close(j.over)
		s.post(ctx, func() { s.collect(j) })
	})
}

func (s *session) collect(j *job) {
	if s.jobs[j.name] != j {
		return
	}
	j.stop()
	delete(s.jobs, j.name)
	s.changed = true
	if j.finish != nil {
		s.complain(j.name, j.finish())
	}
}

// recovered turns a panic into an error, so that one room's fault spares the other tabs.
func recovered(f func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in formic stopped the room: %v", fault)
		}
	}()
	return f()
}

// A yieldingContext lets others run whenever it is asked whether it has ended.
type yieldingContext struct{ context.Context }

func (p yieldingContext) Err() error {
	takeTurns()
	return p.Context.Err()
}

// A timeSlice is a context that ends at a time. It reads the clock itself, since in
// a browser no timer fires while the room is at work.
type timeSlice struct {
	context.Context
	end  time.Time
	stop context.CancelFunc
}

func newSlice(ctx context.Context, length time.Duration) timeSlice {
	s := timeSlice{end: time.Now().Add(length)}
	s.Context, s.stop = context.WithDeadline(ctx, s.end)
	return s
}

func (s timeSlice) Err() error {
	if time.Until(s.end) <= 0 {
		s.stop()
	}
	return s.Context.Err()
}
