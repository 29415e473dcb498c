package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

// A Run says what a [Runner] is for.
type Run struct {
	// Title is what workers call it.
	Title string
	// Identity is alike only in runs of which one should go on from the other. It
	// leaves this machine only as a hash.
	Identity string
	// Journalled means that the caller saves each result, so the server need not.
	Journalled bool
}

// A Runner is a batch.Sharer whose jobs are done by every [Worker] on a server. It
// serves one goroutine, on which it also calls Say.
type Runner struct {
	*connection
	store
	id         runID
	journalled bool
	poll       *poll
	news       chan *nats.Msg
	choices    choices
	offer      offer

	stored     map[string]bool // results on the server that no job has asked for yet
	queued     map[string]bool // jobs that an earlier runner left there
	drawn      int             // jobs, over all calls of Run
	missed     int             // those of them that had no stored result
	hasResults bool            // there are results to go on from
	beat       <-chan time.Time
	beats      int
	last       finding
	waiting    bool            // as the user was last told
	told       map[string]bool // the versions and errors whose refusal has been shown
}

// Open connects to the server, and finds what an earlier run of the same identity
// and version left there.
func Open(ctx context.Context, o Options, run Run) (*Runner, error) {
	l, err := connect(ctx, o)
	if err != nil {
		return nil, err
	}
	r := &Runner{
		connection: l, journalled: run.Journalled,
		news: make(chan *nats.Msg, 1<<16), beat: time.Tick(l.Beat), told: map[string]bool{},
		offer: offer{parts: map[partName]offeredPart{}},
	}
	if err := r.open(ctx, run); err != nil {
		l.close()
		return nil, fmt.Errorf("%s cannot hold the run: %w", l.address, err)
	}
	return r, nil
}

func (r *Runner) open(ctx context.Context, run Run) (err error) {
	r.deleteExpired(ctx)
	if err := r.claim(ctx, run.Identity); err != nil {
		return err
	}
	// Results are overheard on their way to the stream, which is read only to catch up.
	for _, kind := range []string{kindResult, kindFailed, kindLost, kindPartial} {
		if _, err := r.nc.ChanSubscribe(r.id.subject(kind, "*"), r.news); err != nil {
			return err
		}
	}
	if _, err := r.nc.Subscribe(r.id.subject(kindOwner, "part"), r.servePart); err != nil {
		return err
	}
	if err := r.awaitStore(ctx); err != nil {
		return err
	}
	r.hasResults = len(r.stored) > 0
	if r.hasResults || len(r.queued) > 0 {
		r.loadChoices(ctx)
	}
	if r.hasResults && !r.journalled {
		r.Say(fmt.Sprintf("going on from an earlier run: %s holds %d of its results", r.address, len(r.stored)))
	}
	r.poll, err = startPoll(ctx, r.connection, call{Run: r.id, Title: run.Title, Version: r.Version})
	return err
}

// awaitStore reads the store, and waits for it if an earlier run left it on a server
// that is down.
func (r *Runner) awaitStore(ctx context.Context) error {
	for {
		err := r.readStore(ctx)
		switch {
		case len(r.fatal) > 0:
			return <-r.fatal
		case refused(err) || err != nil && ctx.Err() != nil:
			return err
		}
		r.up()
		r.reportStreams(err)
		if err == nil {
			return nil
		}
		pause(ctx, r.Beat)
	}
}

func (r *Runner) readStore(ctx context.Context) (err error) {
	opening, cancel := r.whileUp(ctx, answerBeats*r.Beat)
	defer cancel()
	if r.store, err = r.openStore(opening, r.id); err != nil {
		return err
	}
	if r.queued, err = keys(ctx, r.jobs, r.id, kindJob); err != nil {
		return err
	}
	r.stored, err = keys(ctx, r.kept, r.id, kindResult)
	return err
}

// claim takes the first of an identity's runs that has no live runner. Were two to
// share one, the later would take the other's seed, and the first to end would delete
// the other's results.
func (r *Runner) claim(ctx context.Context, identity string) error {
	for twin := 0; ; twin++ {
		r.id = runID(digest(r.Version, fmt.Append(nil, twin, " ", identity)))
		subject := r.id.subject(kindOwner, "live")
		asking, cancel := context.WithTimeout(ctx, r.Beat)
		_, err := r.nc.RequestWithContext(asking, subject, nil)
		// Two that ask at the same instant still share, but each keeps its own seed.
		cancel()
		if err != nil {
			_, err = r.nc.Subscribe(subject, func(m *nats.Msg) { _ = m.Respond([]byte("here")) })
			return err
		}
	}
}

// Close stops the run's jobs and removes it from the server, unless it is unfinished
// and has results that are nowhere else.
func (r *Runner) Close(finished bool) {
	defer r.close()
	r.poll.stop()
	if !finished && r.hasResults && !r.journalled {
		r.Say(fmt.Sprintf("%s keeps the results so far for %.0f hours; the same command goes on from them",
			r.address, r.Keep.Hours()))
		return
	}
	patience := time.Second
	if finished {
		patience = requestTimeout
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for r.deleteStore(ctx, r.id) != nil {
		if ctx.Err() != nil {
			r.Say(fmt.Sprintf("the run could not be removed from %s, where it will expire", r.address))
			return
		}
		time.Sleep(r.Beat / 10)
	}
}

// report tells the user what has changed among the workers.
func (r *Runner) report() {
	for cause, line := range r.poll.refusals() {
		if !r.told[cause] {
			r.told[cause] = true
			r.Say(line)
		}
	}
	r.sayChange(&r.waiting, r.poll.count() == 0,
		"waiting for workers: start one with formic worker --cluster "+r.address, "a worker has joined")
}
