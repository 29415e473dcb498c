package cluster

import (
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const consumerName = "workers"

var ourStream = regexp.MustCompile(`^FORMIC_([0-9a-f]{32})_(JOBS|KEPT)$`)

func (id runID) jobStream() string  { return "FORMIC_" + string(id) + "_JOBS" }
func (id runID) keptStream() string { return "FORMIC_" + string(id) + "_KEPT" }
func (id runID) valid() bool        { return ourStream.MatchString(id.jobStream()) }

// A store is what a run has on the server.
type store struct {
	jobs, kept jetstream.Stream
	workers    jetstream.Consumer
}

// openStore finds a run's store, and makes whatever is missing.
func (l *link) openStore(ctx context.Context, id runID) (s store, err error) {
	// The server drops the consumer of an abandoned run, and sweep then deletes the
	// streams. Should nobody come to sweep, the messages expire by themselves.
	config := jetstream.StreamConfig{Name: id.jobStream(), Subjects: []string{id.subject(kindJob, "*")}, Retention: jetstream.WorkQueuePolicy, MaxAge: 7 * l.Keep}
	if s.jobs, err = l.stream(ctx, config); err != nil {
		return s, err
	}
	if s.workers, err = s.jobs.Consumer(ctx, consumerName); errors.Is(err, jetstream.ErrConsumerNotFound) {
		s.workers, err = s.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: redeliverBeats * l.Beat,
			MaxAckPending: -1, MaxWaiting: 1 << 16, InactiveThreshold: l.Keep,
		})
	}
	if err != nil {
		return s, err
	}
	s.kept, err = l.stream(ctx, jetstream.StreamConfig{Name: id.keptStream(), Subjects: []string{id.subject("kept", ">")}, MaxAge: 7 * l.Keep})
	return s, err
}

func (l *link) stream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	s, err := l.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return l.js.CreateStream(ctx, config)
	}
	return s, err
}

func (l *link) deleteStore(ctx context.Context, id runID) error {
	for _, name := range []string{id.keptStream(), id.jobStream()} {
		if err := l.js.DeleteStream(ctx, name); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
	}
	return nil
}

// sweep deletes the runs that have expired. What it misses, a later sweep will find.
func (l *link) sweep(ctx context.Context) {
	alive := map[runID]bool{}
	streams := l.js.ListStreams(ctx)
	for info := range streams.Info() {
		if name := ourStream.FindStringSubmatch(info.Config.Name); name != nil {
			id := runID(name[1])
			alive[id] = alive[id] || info.State.Consumers > 0 || time.Since(info.Created) < l.Keep
		}
	}
	for id := range alive {
		if !alive[id] && streams.Err() == nil {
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
