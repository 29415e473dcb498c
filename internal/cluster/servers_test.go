package cluster

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/formic-lab/formic/internal/cluster/natstest"
)

// sized returns a rig whose account demands a size of each stream.
func sized(t *testing.T, server, account string) *rig {
	return newRig(t, "-c", file(t, `jetstream { %s }
		accounts { A { jetstream { max_bytes_required: true, %s }, users: [{user: a, password: a}] } }
		no_auth_user: a`, server, account))
}

// threeServers starts a cluster with JetStream, named "0" to "2". They have yet to elect a leader.
func threeServers(t testing.TB) (servers []*natstest.Server) {
	t.Helper()
	// Each must be told the others' ports before they start.
	var routes []string
	var ports []net.Listener
	for range 3 {
		port, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		ports = append(ports, port)
		routes = append(routes, "nats://"+port.Addr().String())
	}
	for _, port := range ports {
		_ = port.Close()
	}
	for i, route := range routes {
		servers = append(servers, natstest.Run(t, "-js", "-n", fmt.Sprint(i),
			"--cluster_name", "c", "--cluster", route, "--routes", strings.Join(routes, ",")))
	}
	return servers
}

// outage starts a run on three servers, and stops the one that holds its queue. It
// returns once the others say that the stream is offline.
func outage(t *testing.T) (g *rig, r *Runner, holder *natstest.Server) {
	t.Parallel()
	servers := threeServers(t)
	g = rigOn(t, servers[0])
	g.Options.URL = servers[0].URL + "," + servers[1].URL + "," + servers[2].URL
	briefly := func(try func(context.Context) bool) func() bool {
		return func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), 5*beat)
			defer cancel()
			return try(ctx)
		}
	}
	g.await("a leader", briefly(func(ctx context.Context) bool {
		l, err := connect(ctx, g.Options)
		if err == nil {
			l.close()
		}
		return err == nil
	}))
	g.worker(2, double)
	r = g.open("a")
	g.doubles(r, numbers(9), nil)
	holder = servers[must(strconv.Atoi(r.jobs.CachedInfo().Cluster.Leader))]
	holder.Stop()
	g.await("the stream to be offline", briefly(func(ctx context.Context) bool {
		_, err := r.js.Stream(ctx, r.id.jobStream())
		return answered(err, codeStreamOff)
	}))
	return g, r, holder
}

// restart starts a server once a runner has said that it waits for it.
func (g *rig) restart(server *natstest.Server) {
	g.await("the notice", func() bool { return g.heard("waiting for the run's streams") })
	if err := server.Start(); err != nil {
		g.Fatal(err)
	}
}

func TestRunWaitsForTheServerThatHoldsItsStreams(t *testing.T) {
	g, r, holder := outage(t)
	wait := g.background(r, numbers(30))
	g.restart(holder)
	wait()
	if !g.heard(": stream is offline") {
		t.Errorf("it said only %q", g.all())
	}
}

func TestGoingOnWaitsForTheServerThatHoldsTheRun(t *testing.T) {
	g, first, holder := outage(t)
	die(first)
	opened := make(chan *Runner, 1)
	go func() {
		second, err := Open(t.Context(), g.Options, Run{Identity: "a"})
		if err != nil {
			t.Error(err)
		}
		opened <- second
	}()
	g.restart(holder)
	g.await("the run", func() bool { return len(opened) > 0 })
	if second := <-opened; second != nil {
		defer die(second)
		g.doubles(second, numbers(30), nil)
	}
	if !g.heard("going on from an earlier run") {
		t.Errorf("it said only %q", g.all())
	}
}

func TestPullsKeepToTheServersLimit(t *testing.T) {
	g := newRig(t, "-c", file(t, "jetstream { limits { max_request_batch: 2 } }"))
	var began atomic.Int32
	g.worker(5, func(ctx context.Context, job []byte) ([]byte, error) {
		// None ends until every slot is in use.
		for began.Add(1); began.Load() < 5 && ctx.Err() == nil; {
			pause(ctx, beat/10)
		}
		return double(ctx, job)
	})
	r := g.open("a")
	g.doubles(r, numbers(30), nil)
	g.finish(r)
}

func TestBothSidesTellOfPullsThatKeepFailing(t *testing.T) {
	g := newRig(t)
	r := g.open("a")
	config := r.workers.CachedInfo().Config
	limit := func(most time.Duration) {
		config.MaxRequestExpires = most
		must(must(r.js.Stream(t.Context(), r.id.jobStream())).UpdateConsumer(t.Context(), config))
	}
	limit(time.Millisecond)
	g.worker(1, double)
	wait := g.background(r, numbers(3))
	g.await("the submitter's reason", func() bool { return g.heard("w1 cannot take jobs: Exceeded MaxRequestExpires") })
	limit(time.Minute)
	wait()
	if strings.Count(g.all(), "Exceeded MaxRequestExpires") != 2 || !g.heard("cannot take the jobs of run") {
		t.Errorf("they said %q", g.all())
	}
}

func TestStreamsFitAnAccountThatDemandsSizes(t *testing.T) {
	for name, limits := range map[string][2]string{
		"no limit": {}, "server": {"max_file_store: 16MB", ""},
		"account": {"", "max_file: 4MB"}, "stream": {"", "disk_max_stream_bytes: 256KB"},
	} {
		t.Run(name, func(t *testing.T) {
			g := sized(t, limits[0], limits[1])
			g.worker(8, func(_ context.Context, job []byte) ([]byte, error) { return job[:1], nil })
			a, b := g.open("a"), g.open("b")
			// A whole window of these is more than the smaller queues hold.
			jobs := func(yield func([]byte) bool) {
				for i := 0; i < 60 && yield(bytes.Repeat([]byte{byte(i)}, 10_000)); i++ {
					continue
				}
			}
			for _, r := range []*Runner{a, b} {
				results := 0
				err := r.Run(t.Context(), task(double), jobs, func(int, []byte) error { results++; return nil })
				if err != nil || results != 60 {
					t.Errorf("%d results: %v", results, err)
				}
			}
			g.finish(a, b)
		})
	}
}

func TestFullStreamKeepsItsOldResults(t *testing.T) {
	g := sized(t, "", "disk_max_stream_bytes: 50KB")
	g.worker(2, double)
	r := g.open("a")
	const jobs, perCheck = 500, 20
	for some := range slices.Chunk(slices.Collect(numbers(jobs)), perCheck) {
		g.doubles(r, slices.Values(some), nil)
		if err := (&activeRun{Runner: r}).check(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	info := must(r.kept.Info(t.Context()))
	if info.Config.Discard != jetstream.DiscardNew || info.State.FirstSeq != 1 || info.State.Msgs >= jobs {
		t.Errorf("the stream has %+v", info)
	}
}

func TestErrorsThatPassWithTime(t *testing.T) {
	for code, passes := range map[jetstream.ErrorCode]bool{10008: true, 10118: true, 10119: true, 10047: false} {
		if refused(fmt.Errorf("nats: %w", &jetstream.APIError{Code: 500, ErrorCode: code})) == passes {
			t.Errorf("%d should pass with time: %v", code, passes)
		}
	}
}
