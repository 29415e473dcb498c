package cluster

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/formic-lab/formic/batch"
)

// windowBytes bounds the jobs that wait for a slot.
const windowBytes = 256 << 20

// messageBytes is more than a stream needs for a job's subject and headers.
const messageBytes = 256

// window is how many jobs may be unanswered: enough that no slot waits for the runner.
func window(slots int) int { return 4*slots + 4 }

// A flight is one call of Run.
type flight struct {
	*Runner
	task    string
	done    func(i int, result []byte) error
	awaited map[string]*ticket // by key
	count   int                // of their places
	bytes   int
}

// A ticket is a job without a result yet.
type ticket struct {
	job      []byte
	places   []int // more than one if jobs are equal
	sent     int   // the beat
	failures int
}

// Run implements batch.Runner. It calls jobs and done on the caller's goroutine.
func (r *Runner) Run(ctx context.Context, task batch.Task, jobs iter.Seq[[]byte], done func(i int, result []byte) error) error {
	f := &flight{Runner: r, task: task.Name(), done: done, awaited: map[string]*ticket{}}
	if err := f.fly(ctx, jobs); err != nil {
		return err
	} else if ctx.Err() != nil && f.count > 0 {
		return f.land(ctx)
	}
	return ctx.Err()
}

func (f *flight) fly(ctx context.Context, jobs iter.Seq[[]byte]) error {
	i := 0
	for job := range jobs {
		if ctx.Err() != nil {
			return nil
		} else if err := f.submit(ctx, i, job); err != nil {
			return err
		}
		for i++; f.full() && ctx.Err() == nil; {
			if err := f.wait(ctx); err != nil {
				return err
			}
		}
	}
	for f.count > 0 && ctx.Err() == nil {
		if err := f.wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (f *flight) full() bool {
	// Half of a bounded queue is left for the next job, and for those that are given back.
	if most := f.jobs.CachedInfo().Config.MaxBytes; most > 0 && int64(f.bytes+f.count*messageBytes) > most/2 {
		return true
	}
	slots := f.roll.count()
	return f.count >= window(slots) || f.count > slots && f.bytes > windowBytes
}

func (f *flight) submit(ctx context.Context, i int, job []byte) error {
	key := digest(f.task, job)
	f.drawn++
	f.count++
	if twin := f.awaited[key]; twin != nil {
		twin.places = append(twin.places, i)
		return nil
	}
	t := &ticket{job: job, places: []int{i}, sent: f.beats}
	f.awaited[key], f.bytes = t, f.bytes+len(job)
	stored, queued := f.stored[key], f.queued[key]
	delete(f.stored, key)
	delete(f.queued, key)
	if stored {
		return f.collect(ctx, key)
	} else if queued {
		return nil
	}
	f.missed++
	return f.send(ctx, key, false)
}

// send queues a job. Unless it is to be sure, it does not wait for the server's word.
func (f *flight) send(ctx context.Context, key string, sure bool) error {
	t := f.awaited[key]
	t.sent = f.beats
	m, err := f.pack(ctx, f.id, kindJob, key, t.job)
	if err == nil {
		if m.Header.Set(taskHeader, f.task); sure {
			_, err = f.js.PublishMsg(ctx, m)
		} else {
			err = f.nc.PublishMsg(m)
		}
	}
	return f.lasting(err)
}

// lasting drops an error that the next checkup will mend.
func (r *Runner) lasting(err error) error {
	if refused(err) {
		return fmt.Errorf("%s cannot hold the run: %w", r.address, err)
	}
	return nil
}

// wait deals with one event.
func (f *flight) wait(ctx context.Context) error {
	select {
	case m := <-f.news:
		return f.hear(ctx, m)
	case <-f.beat:
		if f.beats++; f.up() {
			// Just after a reconnection, the workers have yet to answer.
			if f.last.reconnects == f.nc.Stats().Reconnects {
				f.report()
			}
			return f.check(ctx)
		}
	case <-f.roll.changed: // the window may have grown
	case err := <-f.fatal:
		return err
	case <-ctx.Done():
	}
	return nil
}

func (f *flight) hear(ctx context.Context, m *nats.Msg) error {
	key := keyOf(m.Subject)
	t := f.awaited[key]
	if t == nil {
		if f.queued[key] && m.Subject == f.id.subject(kindResult, key) {
			f.stored[key] = true
		}
		delete(f.queued, key)
		return nil
	}
	switch m.Subject {
	case f.id.subject(kindResult, key):
		return f.accept(ctx, key, m.Header, m.Data)
	case f.id.subject(kindLost, key):
		return fmt.Errorf("job %d of %s was given up, since %d workers died or fell silent with it; it may need more memory than they have", t.places[0]+1, f.task, mostDeliveries)
	case f.id.subject(kindFailed, key):
		if t.failures++; t.failures == mostFailures {
			return fmt.Errorf("job %d of %s failed %d times, last on %s", t.places[0]+1, f.task, mostFailures, printable(string(m.Data)))
		}
		return f.send(ctx, key, false)
	}
	return nil
}

func (f *flight) accept(ctx context.Context, key string, header nats.Header, data []byte) error {
	result, err := f.unpack(ctx, f.id, key, header, data)
	if err != nil {
		return f.send(ctx, key, false)
	}
	f.earned = true
	return f.deliver(ctx, key, result)
}

// deliver is the one way to done, and ends the wait for that job.
func (f *flight) deliver(ctx context.Context, key string, result []byte) error {
	t := f.awaited[key]
	delete(f.awaited, key)
	f.count, f.bytes = f.count-len(t.places), f.bytes-len(t.job)
	for _, i := range t.places {
		if err := f.done(i, result); err != nil {
			return err
		}
	}
	if len(t.job) > f.room() {
		f.dropParts(ctx, key, t.job)
	}
	return nil
}

// land stops the workers once ctx has ended, and keeps what they have finished.
func (f *flight) land(ctx context.Context) error {
	f.roll.stop()
	grace, cancel := f.whileUp(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	// A worker sends what it has before it says that it has stopped.
	for grace.Err() == nil && (f.roll.count() > 0 && f.nc.IsConnected() || len(f.news) > 0) {
		select {
		case m := <-f.news:
			key := keyOf(m.Subject)
			whole := m.Subject == f.id.subject(kindResult, key)
			if f.awaited[key] == nil || !whole && m.Subject != f.id.subject(kindPartial, key) {
				continue
			}
			f.earned = f.earned || whole
			if result, err := f.unpack(grace, f.id, key, m.Header, m.Data); err == nil {
				if err := f.deliver(grace, key, result); err != nil {
					return err
				}
			}
		case <-f.roll.changed:
		case <-grace.Done():
		}
	}
	return ctx.Err()
}
