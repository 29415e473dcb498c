package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A finding is what the last check of the server found.
type finding struct {
	reconnects uint64
	delivered  uint64
	stalls     int    // checks in a row with jobs and workers both waiting
	saved      uint64 // results before this place in the stream have had time to be saved
}

// check holds the package's rule: each awaited job is queued or answered.
func (a *activeRun) check(ctx context.Context) error {
	a.last.reconnects = a.nc.Stats().Reconnects
	ctx, cancel := a.whileUp(ctx, time.Minute)
	defer cancel()
	queued, err := a.mendStore(ctx)
	if refused(err) {
		return a.onlyRefusal(err)
	}
	a.reportStreams(err)
	if err != nil {
		return nil
	}
	// A runner that is behind has results yet to hear, and to ask for each would put it further behind.
	for range len(a.news) {
		if err := a.hear(ctx, <-a.news); err != nil {
			return err
		}
	}
	for key, t := range a.awaited {
		// A job that was just sent may still be on its way.
		if !queued[key] && t.sent < a.beats-1 && ctx.Err() == nil {
			if err := a.collect(ctx, key); err != nil {
				return err
			}
		}
	}
	if a.journalled && a.beats%abandonBeats == 0 {
		a.dropSaved(ctx)
	}
	return nil
}

// mendStore mends the store, and returns the keys of the queued jobs.
func (r *Runner) mendStore(ctx context.Context) (map[string]bool, error) {
	ctx, cancel := context.WithTimeout(ctx, answerBeats*r.Beat)
	defer cancel()
	// A server that was killed may come back with a consumer that is out of step with
	// its stream, and never delivers. The queue can be made again from the awaited jobs.
	if r.last.stalls >= 3 {
		if err := r.deleteStream(ctx, r.id.jobStream()); err != nil {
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
		r.storeChoices()
	}
	r.store = s
	r.closeIfFull(ctx, s.kept)
	queued, err := keys(ctx, s.jobs, r.id, kindJob)
	info := s.workers.CachedInfo()
	r.last.stalls++
	moving := info.NumAckPending > 0 || info.Delivered.Consumer != r.last.delivered
	if moving || len(queued) == 0 || info.NumWaiting == 0 {
		r.last.stalls = 0
	}
	r.last.delivered = info.Delivered.Consumer
	return queued, err
}

// collect takes a job's result from the server, or queues the job if there is none.
func (a *activeRun) collect(ctx context.Context, key string) error {
	m, err := a.kept.GetLastMsgForSubject(ctx, a.id.subject(kindResult, key))
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return a.send(ctx, key, true)
	}
	if err != nil {
		return a.onlyRefusal(err)
	}
	return a.accept(ctx, key, m.Header, m.Data)
}

// dropParts frees the space of a large job that is done. Failing that, it goes with the run.
func (r *Runner) dropParts(ctx context.Context, key string, job []byte) {
	_ = r.kept.Purge(ctx, jetstream.WithPurgeSubject(r.id.subject(kindPart, key+"."+digest("", job)+".*")))
}

// dropSaved frees the space of the results that the caller has saved.
func (r *Runner) dropSaved(ctx context.Context) {
	if r.last.saved > 0 {
		results := jetstream.WithPurgeSubject(r.id.subject(kindResult, "*"))
		_ = r.kept.Purge(ctx, results, jetstream.WithPurgeSequence(r.last.saved))
	}
	r.last.saved = r.kept.CachedInfo().State.LastSeq + 1
}
