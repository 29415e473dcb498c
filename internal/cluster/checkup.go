package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A checkup is what the last look at the server found.
type checkup struct {
	reconnects uint64
	delivered  uint64
	stalls     int    // looks in a row with jobs and workers both waiting
	saved      uint64 // results before this place in the stream have had time to be saved
}

// check holds the package's rule: each awaited job is queued or answered.
func (f *flight) check(ctx context.Context) error {
	f.last.reconnects = f.nc.Stats().Reconnects
	ctx, cancel := f.whileUp(ctx, time.Minute)
	defer cancel()
	queued, err := f.survey(ctx)
	if refused(err) {
		return f.lasting(err)
	}
	f.bear(err)
	if err != nil {
		return nil
	}
	for key, t := range f.awaited {
		// A job that was just sent may still be on its way.
		if !queued[key] && t.sent < f.beats-1 && ctx.Err() == nil {
			if err := f.collect(ctx, key); err != nil {
				return err
			}
		}
	}
	if f.journalled && f.beats%abandonBeats == 0 {
		f.dropSaved(ctx)
	}
	return nil
}

// survey mends the store, and returns the keys of the queued jobs.
func (r *Runner) survey(ctx context.Context) (map[string]bool, error) {
	ctx, cancel := context.WithTimeout(ctx, answerBeats*r.Beat)
	defer cancel()
	// A server that was killed may come back with a consumer that is out of step with
	// its stream, and never delivers. The queue can be made again from the tickets.
	if r.last.stalls >= 3 {
		if err := r.js.DeleteStream(ctx, r.id.jobStream()); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return nil, err
		}
		r.last.stalls = 0
	}
	s, err := r.openStore(ctx, r.id)
	if err != nil {
		return nil, err
	}
	if !s.kept.CachedInfo().Created.Equal(r.kept.CachedInfo().Created) {
		r.last.saved = 0
		r.note()
	}
	r.store = s
	r.guard(ctx, s.kept)
	queued, err := keys(ctx, s.jobs, r.id, kindJob)
	info := s.workers.CachedInfo()
	if r.last.stalls++; len(queued) == 0 || info.NumAckPending > 0 || info.NumWaiting == 0 || info.Delivered.Consumer != r.last.delivered {
		r.last.stalls = 0
	}
	r.last.delivered = info.Delivered.Consumer
	return queued, err
}

// collect takes a job's result from the server, or queues the job if there is none.
func (f *flight) collect(ctx context.Context, key string) error {
	m, err := f.kept.GetLastMsgForSubject(ctx, f.id.subject(kindResult, key))
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return f.send(ctx, key, true)
	} else if err != nil {
		return f.lasting(err)
	}
	return f.accept(ctx, key, m.Header, m.Data)
}

// dropParts frees the space of a large job that is done. Failing that, it goes with the run.
func (r *Runner) dropParts(ctx context.Context, key string, job []byte) {
	_ = r.kept.Purge(ctx, jetstream.WithPurgeSubject(r.id.subject(kindPart, key+"."+digest("", job)+".*")))
}

// dropSaved frees the space of the results that the caller has saved.
func (r *Runner) dropSaved(ctx context.Context) {
	if r.last.saved > 0 {
		_ = r.kept.Purge(ctx, jetstream.WithPurgeSubject(r.id.subject(kindResult, "*")), jetstream.WithPurgeSequence(r.last.saved))
	}
	r.last.saved = r.kept.CachedInfo().State.LastSeq + 1
}
