// Package natstest runs a real nats-server for tests and the bench: on loopback, with
// a port and a store of its own.
package natstest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/formic-lab/formic/internal/needs"
)

// A Server is one nats-server, which may be killed and started again.
type Server struct {
	URL   string
	Store string
	port  string
	args  []string
	cmd   *exec.Cmd
}

// Program returns the server's name, or its path where Debian keeps it off users' PATH.
func Program() string {
	if _, err := exec.LookPath("nats-server"); err != nil {
		return "/usr/sbin/nats-server"
	}
	return "nats-server"
}

// New returns a server, not yet started, with further arguments such as -js.
func New(dir string, args ...string) *Server {
	return &Server{Store: filepath.Join(dir, "store"), port: "-1", args: args}
}

// Run starts a server that lasts as long as the test.
func Run(t testing.TB, args ...string) *Server {
	t.Helper()
	needs.Program(t, Program())
	s := New(t.TempDir(), args...)
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Kill)
	return s
}

// Start returns once the server is ready, on the port that it had before.
func (s *Server) Start() error {
	log, w, err := os.Pipe()
	if err != nil {
		return err
	}
	s.cmd = exec.Command(Program(), append([]string{"-a", "127.0.0.1", "-p", s.port, "-sd", s.Store}, s.args...)...)
	s.cmd.Stderr = w
	if err := errors.Join(s.cmd.Start(), w.Close()); err != nil {
		return err
	}
	var last string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		last = lines.Text()
		if _, port, ok := strings.Cut(last, "client connections on 127.0.0.1:"); ok {
			s.port, s.URL = port, "nats://127.0.0.1:"+port
		} else if strings.HasSuffix(last, "Server is ready") {
			go func() { _, _ = io.Copy(io.Discard, log); _ = log.Close() }()
			return nil
		}
	}
	return fmt.Errorf("nats-server ended with %q: %w", last, errors.Join(s.cmd.Wait(), log.Close()))
}

// Kill ends the server without warning.
func (s *Server) Kill() {
	if s.cmd.Process != nil && s.cmd.Process.Kill() == nil {
		_ = s.cmd.Wait()
	}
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
