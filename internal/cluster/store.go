package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/formic-lab/formic/internal/lazy"
)

const consumerName = "workers"

var ourStream = lazy.Compile(`^FORMIC_([0-9a-f]{32})_(JOBS|KEPT)$`)

func (id runID) jobStream() string  { return "FORMIC_" + string(id) + "_JOBS" }
func (id runID) keptStream() string { return "FORMIC_" + string(id) + "_KEPT" }
func (id runID) valid() bool        { return ourStream().MatchString(id.jobStream()) }

// A store is what a run has on the server.
type store struct {
	jobs, kept jetstream.Stream
	workers    jetstream.Consumer
}

// openStore finds a run's store, and makes whatever is missing.
func (l *connection) openStore(ctx context.Context, id runID) (s store, err error) {
	// The server drops the consumer of an abandoned run, and deleteExpired then deletes the
	// streams. Should nobody come to do that, the messages expire by themselves.
	config := jetstream.StreamConfig{
		Name: id.jobStream(), Subjects: []string{id.subject(kindJob, "*")}, MaxAge: 7 * l.Keep,
		Retention: jetstream.WorkQueuePolicy,
	}
	if s.jobs, err = l.stream(ctx, config, jobShares); err != nil {
		return s, err
	}
	s.workers, err = s.jobs.Consumer(ctx, consumerName)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		s.workers, err = s.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: redeliverBeats * l.Beat,
			MaxAckPending: -1, MaxWaiting: 1 << 16, InactiveThreshold: l.Keep,
		})
	}
	if err != nil {
		return s, err
	}
	config = jetstream.StreamConfig{Name: id.keptStream(), Subjects: []string{id.subject("kept", ">")}, MaxAge: 7 * l.Keep}
	s.kept, err = l.stream(ctx, config, keptShares)
	return s, err
}

// stream finds a stream or makes it. Should it need a size, that is so many shares.
func (l *connection) stream(ctx context.Context, config jetstream.StreamConfig, shares int64) (jetstream.Stream, error) {
	s, err := l.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s, err = l.js.CreateStream(ctx, config)
	}
	if answered(err, codeNeedsSize) {
		return l.bounded(ctx, config, shares)
	}
	return s, err
}

// The sizes of streams, in an account that demands them. The server sets a stream's
// whole size aside, so a run takes only a part of the account.
const (
	jobShares, keptShares = 1, 4
	accountShares         = 20
	// Not a round number, so that no half of it fills a server to the last byte.
	mostShareBytes   = 175_000_000
	leastStreamBytes = 16 << 10
)

// bounded makes a stream that refuses new messages once it is full.
func (l *connection) bounded(ctx context.Context, config jetstream.StreamConfig, shares int64) (jetstream.Stream, error) {
	account, err := l.js.AccountInfo(ctx)
	if err != nil {
		return nil, err
	}
	limits := account.Limits
	if tier, ok := account.Tiers["R1"]; ok { // streams without replicas
		limits = tier.Limits
	}
	config.Discard = jetstream.DiscardNew
	config.MaxBytes = shares * mostShareBytes
	// nats-server 2.9 holds all the account's streams together to the limit for one.
	runShare := limits.StoreMaxStreamBytes / (jobShares + keptShares)
	for _, share := range []int64{limits.MaxStore / accountShares, runShare} {
		if share > 0 {
			config.MaxBytes = min(config.MaxBytes, shares*share)
		}
	}
	// Only a refusal shows the server's own limit, or what others have set aside.
	for {
		s, err := l.js.CreateStream(ctx, config)
		config.MaxBytes /= 2
		if !answered(err, codeNoStorage, codeNoPeers) || config.MaxBytes < leastStreamBytes {
			return s, err
		}
	}
}

// closeIfFull closes a bounded stream to new messages while it is nearly full. Before 2.10.5,
// nats-server takes a message that fits but for its subject, and drops the oldest for it.
func (l *connection) closeIfFull(ctx context.Context, s jetstream.Stream) {
	config := s.CachedInfo().Config
	most := int32(-1)
	if config.MaxBytes > 0 && int64(s.CachedInfo().State.Bytes) > config.MaxBytes/8*7 {
		most = 1
	}
	if (most == 1) != (config.MaxMsgSize == 1) {
		config.MaxMsgSize = most
		_, _ = l.js.UpdateStream(ctx, config) // or at the next check
	}
}

func (l *connection) deleteStore(ctx context.Context, id runID) error {
	if err := l.deleteStream(ctx, id.keptStream()); err != nil {
		return err
	}
	return l.deleteStream(ctx, id.jobStream())
}

func (l *connection) deleteStream(ctx context.Context, name string) error {
	if err := l.js.DeleteStream(ctx, name); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	return nil
}

// deleteExpired deletes the runs that have expired. What it misses, a later call will find.
func (l *connection) deleteExpired(ctx context.Context) {
	alive := map[runID]bool{}
	streams := l.js.ListStreams(ctx)
	for info := range streams.Info() {
		if name := ourStream().FindStringSubmatch(info.Config.Name); name != nil {
			id := runID(name[1])
			alive[id] = alive[id] || info.State.Consumers > 0 || time.Since(info.Created) < l.Keep
		}
	}
	for id := range alive {
		if alive[id] || streams.Err() != nil {
			continue
		}
		// The list leaves out a queue whose server is down, and that run may well be alive.
		jobs, err := l.js.Stream(ctx, id.jobStream())
		if errors.Is(err, jetstream.ErrStreamNotFound) || err == nil && jobs.CachedInfo().State.Consumers == 0 {
			_ = l.deleteStore(ctx, id)
		}
	}
}

// keys returns the keys of a stream's messages of one kind.
func keys(ctx context.Context, s jetstream.Stream, id runID, kind string) (map[string]bool, error) {
	info, err := s.Info(ctx, jetstream.WithSubjectFilter(id.subject(kind, "*")))
	if err != nil {
		return nil, err
	}
	found := make(map[string]bool, len(info.State.Subjects))
	for subject := range info.State.Subjects {
		found[keyOf(subject)] = true
	}
	return found, nil
}
