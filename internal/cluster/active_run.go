package cluster

import (
	"context"
	"fmt"
	"iter"
	"strconv"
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

// An activeRun is one call of Run.
type activeRun struct {
	*Runner
	task    string
	done    func(i int, result []byte) error
	awaited map[string]*awaitedJob // by key
	count   int                    // of their places
	bytes   int
}

// An awaitedJob has no result yet.
type awaitedJob struct {
	job      []byte // abridged
	shared   []batch.Part
	places   []int // more than one if jobs are equal
	sent     int   // the beat
	failures int
}

// Run implements batch.Runner. It calls jobs and done on the caller's goroutine.
func (r *Runner) Run(ctx context.Context, task batch.Task, jobs iter.Seq[[]byte], done func(int, []byte) error) error {
	whole := func(yield func(batch.Job) bool) {
		jobs(func(job []byte) bool { return yield(batch.Job{Own: job}) })
	}
	return r.RunShared(ctx, task, whole, done)
}

// RunShared implements batch.Sharer.
func (r *Runner) RunShared(
	ctx context.Context, task batch.Task, jobs iter.Seq[batch.Job], done func(int, []byte) error,
) error {
	a := &activeRun{Runner: r, task: task.Name(), done: done, awaited: map[string]*awaitedJob{}}
	defer func() {
		for _, t := range a.awaited {
			a.offer.count(t.shared, -1)
		}
	}()
	if err := a.submitAll(ctx, jobs); err != nil {
		return err
	}
	if ctx.Err() != nil && a.count > 0 {
		return a.windDown(ctx)
	}
	return ctx.Err()
}

func (a *activeRun) submitAll(ctx context.Context, jobs iter.Seq[batch.Job]) error {
	i := 0
	for job := range jobs {
		if ctx.Err() != nil {
			return nil
		}
		if err := a.submit(ctx, i, job); err != nil {
			return err
		}
		i++
		if err := a.waitWhile(ctx, a.full); err != nil {
			return err
		}
	}
	return a.waitWhile(ctx, func() bool { return a.count > 0 })
}

func (a *activeRun) full() bool {
	// Half of a bounded queue is left for the next job, and for those that are given back.
	if most := a.jobs.CachedInfo().Config.MaxBytes; most > 0 && int64(a.bytes+a.count*messageBytes) > most/2 {
		return true
	}
	slots := a.poll.count()
	return a.count >= window(slots) || a.count > slots && a.bytes > windowBytes
}

func (a *activeRun) submit(ctx context.Context, i int, whole batch.Job) error {
	job := abridge(whole)
	key := digest(a.task, job)
	a.drawn++
	a.count++
	if twin := a.awaited[key]; twin != nil {
		twin.places = append(twin.places, i)
		return nil
	}
	a.awaited[key] = &awaitedJob{job: job, shared: whole.Shared, places: []int{i}, sent: a.beats}
	a.offer.count(whole.Shared, 1)
	a.bytes += len(job)
	stored, queued := a.stored[key], a.queued[key]
	delete(a.stored, key)
	delete(a.queued, key)
	if stored {
		return a.collect(ctx, key)
	}
	if queued {
		return nil
	}
	a.missed++
	return a.send(ctx, key, false)
}

// send queues a job. Unless it is to be sure, it does not wait for the server's word.
func (a *activeRun) send(ctx context.Context, key string, sure bool) error {
	t := a.awaited[key]
	t.sent = a.beats
	m, err := a.pack(ctx, a.id, kindJob, key, t.job)
	if err != nil {
		return a.onlyRefusal(err)
	}
	m.Header.Set(taskHeader, a.task)
	if len(t.shared) > 0 {
		m.Header.Set(sharedHeader, strconv.Itoa(len(t.job)-len(t.shared)*len(partName{})))
	}
	if !sure {
		return a.onlyRefusal(a.nc.PublishMsg(m))
	}
	_, err = a.js.PublishMsg(ctx, m)
	return a.onlyRefusal(err)
}

// onlyRefusal drops an error that the next check will mend.
func (r *Runner) onlyRefusal(err error) error {
	if refused(err) {
		return fmt.Errorf("%s cannot hold the run: %w", r.address, err)
	}
	return nil
}

// waitWhile deals with events for as long as a condition holds, and ctx lasts.
func (a *activeRun) waitWhile(ctx context.Context, holds func() bool) (err error) {
	for err == nil && holds() && ctx.Err() == nil {
		select {
		case m := <-a.news:
			err = a.hear(ctx, m)
		case <-a.beat:
			err = a.countBeat(ctx)
		case <-a.poll.changed: // the window may have grown
		case err = <-a.fatal:
		case <-ctx.Done():
		}
	}
	return err
}

func (a *activeRun) countBeat(ctx context.Context) error {
	a.beats++
	if !a.up() {
		return nil
	}
	// Just after a reconnection, the workers have yet to answer.
	if a.last.reconnects == a.nc.Stats().Reconnects {
		a.report()
	}
	return a.check(ctx)
}

func (a *activeRun) hear(ctx context.Context, m *nats.Msg) error {
	key := keyOf(m.Subject)
	t := a.awaited[key]
	if t == nil {
		if a.queued[key] && m.Subject == a.id.subject(kindResult, key) {
			a.stored[key] = true
		}
		delete(a.queued, key)
		return nil
	}
	switch m.Subject {
	case a.id.subject(kindResult, key):
		return a.accept(ctx, key, m.Header, m.Data)
	case a.id.subject(kindLost, key):
		return fmt.Errorf("job %d of %s was given up, since %d workers died or fell silent with it; "+
			"it may need more memory than they have", t.places[0]+1, a.task, mostDeliveries)
	case a.id.subject(kindFailed, key):
		t.failures++
		if t.failures == mostFailures {
			return fmt.Errorf("job %d of %s failed %d times, last on %s",
				t.places[0]+1, a.task, mostFailures, printable(string(m.Data)))
		}
		return a.send(ctx, key, false)
	}
	return nil
}

func (a *activeRun) accept(ctx context.Context, key string, header nats.Header, data []byte) error {
	result, err := a.unpack(ctx, a.id, key, header, data)
	if err != nil {
		return a.send(ctx, key, false)
	}
	a.hasResults = true
	return a.deliver(ctx, key, result)
}

// deliver is the one way to done, and ends the wait for that job.
func (a *activeRun) deliver(ctx context.Context, key string, result []byte) error {
	t := a.awaited[key]
	delete(a.awaited, key)
	a.count -= len(t.places)
	a.bytes -= len(t.job)
	a.offer.count(t.shared, -1)
	for _, i := range t.places {
		if err := a.done(i, result); err != nil {
			return err
		}
	}
	if len(t.job) > a.room() {
		a.dropParts(ctx, key, t.job)
	}
	return nil
}

// windDown stops the workers once ctx has ended, and keeps what they have finished.
func (a *activeRun) windDown(ctx context.Context) error {
	a.poll.stop()
	grace, cancel := a.whileUp(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	// A worker sends what it has before it says that it has stopped.
	for grace.Err() == nil && (a.poll.count() > 0 && a.nc.IsConnected() || len(a.news) > 0) {
		select {
		case m := <-a.news:
			if err := a.hearLast(grace, m); err != nil {
				return err
			}
		case <-a.poll.changed:
		case <-grace.Done():
		}
	}
	return ctx.Err()
}

// hearLast takes a result, or the part of one, from a worker that is stopping.
func (a *activeRun) hearLast(ctx context.Context, m *nats.Msg) error {
	key := keyOf(m.Subject)
	whole := m.Subject == a.id.subject(kindResult, key)
	if a.awaited[key] == nil || !whole && m.Subject != a.id.subject(kindPartial, key) {
		return nil
	}
	a.hasResults = a.hasResults || whole
	if result, err := a.unpack(ctx, a.id, key, m.Header, m.Data); err == nil {
		return a.deliver(ctx, key, result)
	}
	return nil
}
