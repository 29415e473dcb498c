// Package natstest gives a test a NATS server of its own, and shows what that holds.
package natstest

import (
	"context"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/formic-lab/formic/internal/cluster/natsserver"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// A Server belongs to one test.
type Server struct{ *natsserver.Server }

// Run starts a server that lasts as long as the test, which makes that a slow one.
func Run(t testing.TB, args ...string) *Server {
	t.Helper()
	needs.Slow(t)
	needs.Program(t, natsserver.Program())
	s := &Server{natsserver.New(t.TempDir(), args...)}
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Kill)
	return s
}

// Holdings is what JetStream holds.
type Holdings struct {
	Streams, Consumers int
	Messages, Bytes    uint64
	Results            int // the different results among the messages
}

// Holdings asks a server that wants no credentials.
func (s *Server) Holdings(t testing.TB) (h Holdings) {
	t.Helper()
	nc, err := nats.Connect(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer nc.Close()
	js, err := jetstream.New(nc)
	if err != nil {
		t.Fatal(err)
	}
	ctx := context.Background()
	names := js.StreamNames(ctx)
	for name := range names.Name() {
		h.Streams++
		stream, err := js.Stream(ctx, name)
		if err != nil {
			continue // it has just been deleted
		}
		if info, err := stream.Info(ctx, jetstream.WithSubjectFilter("formic.*.kept.result.*")); err == nil {
			h.Consumers += info.State.Consumers
			h.Messages += info.State.Msgs
			h.Bytes += info.State.Bytes
			h.Results += len(info.State.Subjects)
		}
	}
	if err := names.Err(); err != nil {
		t.Fatal(err)
	}
	return h
}
