package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/cluster/natstest"
)

const beat = 100 * time.Millisecond

// A task is a function of bytes.
type task func(context.Context, []byte) ([]byte, error)

func (task) Name() string                                           { return "test" }
func (f task) Work(ctx context.Context, job []byte) ([]byte, error) { return f(ctx, job) }

func double(_ context.Context, job []byte) ([]byte, error) { return slices.Concat(job, job), nil }

func numbers(n int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i := 0; i < n && yield(fmt.Append(nil, i)); i++ {
			continue
		}
	}
}

// A rig is a server, and all that its clients have said.
type rig struct {
	*testing.T
	*natstest.Server
	Options
	workers atomic.Int32
	mu      sync.Mutex
	said    []string
}

func newRig(t *testing.T, args ...string) *rig {
	t.Parallel()
	return rigOn(t, natstest.Run(t, append(args, "-js")...))
}

func rigOn(t *testing.T, server *natstest.Server) *rig {
	g := &rig{T: t, Server: server}
	g.Options = Options{Access: Access{URL: g.Server.URL}, Version: "v1", Beat: beat, Say: func(line string) {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.said = append(g.said, line)
	}}
	return g
}

func (g *rig) heard(text string) bool { return strings.Contains(g.all(), text) }

func (g *rig) all() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return strings.Join(g.said, "\n")
}

func (g *rig) await(what string, done func() bool) {
	g.Helper()
	for began := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 20*time.Second {
			g.Fatalf("gave up waiting for %s, having heard %q", what, g.all())
		}
	}
}

// worker returns the function that stops it as Ctrl-C would.
func (g *rig) worker(slots int, work task) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ready, options := make(chan string, 1), g.Options
	w := Worker{Name: fmt.Sprint("w", g.workers.Add(1)), Slots: slots, Tasks: []batch.Task{work}, Ready: func(address string) { ready <- address }}
	var serving sync.WaitGroup
	serving.Go(func() {
		defer close(ready)
		if _, err := w.Serve(ctx, options); err != nil {
			g.Error(err)
		}
	})
	<-ready
	stop = func() { cancel(); serving.Wait() }
	g.Cleanup(stop)
	return stop
}

func (g *rig) open(identity string) *Runner {
	g.Helper()
	r, err := Open(g.Context(), g.Options, Run{Title: identity, Identity: identity})
	if err != nil {
		g.Fatal(err)
	}
	g.Cleanup(func() { die(r) })
	return r
}

// die ends a runner as a kill would.
func die(r *Runner) { r.poll.endCalls(); r.nc.Close() }

// doubles wants each job's result exactly once. It shows each place to seen, unless that is nil.
func (g *rig) doubles(r *Runner, jobs iter.Seq[[]byte], seen func(i int)) {
	ctx, cancel := context.WithTimeout(g.Context(), 20*time.Second)
	defer cancel()
	var want [][]byte
	drawn := func(yield func([]byte) bool) {
		for job := range jobs {
			if want = append(want, slices.Concat(job, job)); !yield(job) {
				return
			}
		}
	}
	got := map[int]bool{}
	err := r.Run(ctx, task(double), drawn, func(i int, result []byte) error {
		if got[i] || !bytes.Equal(result, want[i]) {
			return fmt.Errorf("result %d is %.20q; seen before: %v", i, result, got[i])
		}
		if got[i] = true; seen != nil {
			seen(i)
		}
		return nil
	})
	if err != nil || len(got) != len(want) {
		g.Errorf("%d results of %d: %v", len(got), len(want), err)
	}
}

// background starts doubles, and returns the wait for it.
func (g *rig) background(r *Runner, jobs iter.Seq[[]byte]) (wait func()) {
	var running sync.WaitGroup
	running.Go(func() { g.doubles(r, jobs, nil) })
	g.Cleanup(running.Wait)
	return running.Wait
}

func (g *rig) finish(runners ...*Runner) {
	g.Helper()
	for _, r := range runners {
		r.Close(true)
	}
	if left := g.Holdings(g); left != (natstest.Holdings{}) {
		g.Errorf("the server still holds %+v", left)
	}
}

func ignore(int, []byte) error { return nil }

func TestEqualLargeAndEmptyJobsOverManyCalls(t *testing.T) {
	g := newRig(t)
	g.worker(2, double)
	g.worker(1, double)
	r, large := g.open("a"), bytes.Repeat([]byte("formic!"), 200_000)
	for range 2 {
		g.doubles(r, numbers(100), nil)
		g.doubles(r, slices.Values([][]byte{{}, large, {1}, {1}, large[:r.room()], large[:r.room()+1]}), nil)
	}
	g.finish(r)
}

func TestDuplicatesAreCountedOnce(t *testing.T) {
	g := newRig(t)
	var calls atomic.Int32
	g.worker(3, func(ctx context.Context, job []byte) ([]byte, error) { calls.Add(1); return double(ctx, job) })
	r := g.open("a")
	twice := func(yield func([]byte) bool) {
		for job := range numbers(60) {
			m, _ := r.pack(t.Context(), r.id, kindJob, digest("test", job), job)
			if m.Header.Set(taskHeader, "test"); r.nc.PublishMsg(m) != nil || !yield(job) {
				return
			}
		}
	}
	g.doubles(r, twice, nil)
	g.await("both copies", func() bool { return calls.Load() >= 120 })
	g.finish(r)
}

func TestLongJobIsNotRedelivered(t *testing.T) {
	g := newRig(t)
	g.Beat = 2 * beat // so that a busy machine misses no heartbeat
	var calls atomic.Int32
	g.worker(2, func(ctx context.Context, job []byte) ([]byte, error) {
		calls.Add(1)
		pause(ctx, (redeliverBeats+4)*g.Beat)
		return double(ctx, job)
	})
	if g.doubles(g.open("a"), numbers(1), nil); calls.Load() != 1 {
		t.Errorf("it ran %d times", calls.Load())
	}
}

func TestWindowWaitsForWorkersAndGrowsWithThem(t *testing.T) {
	g := newRig(t)
	var drawn atomic.Int32
	r, gate := g.open("a"), make(chan struct{})
	wait := g.background(r, func(yield func([]byte) bool) {
		for job := range numbers(100) {
			if drawn.Add(1); !yield(job) {
				return
			}
		}
	})
	if g.await("the notice", func() bool { return g.heard("waiting for workers") }); int(drawn.Load()) != window(0) {
		t.Errorf("it drew %d jobs for nobody", drawn.Load())
	}
	g.worker(10, func(ctx context.Context, job []byte) ([]byte, error) {
		select {
		case <-gate:
		case <-ctx.Done():
		}
		return double(ctx, job)
	})
	g.await("a full window", func() bool { return g.heard("has joined") && int(drawn.Load()) == window(10) })
	close(gate)
	wait()
	g.finish(r)
}

func TestRunsShareAWorkerByTime(t *testing.T) {
	g := newRig(t)
	g.Beat = time.Second // nothing here waits for one
	var long, short atomic.Int32
	g.worker(1, func(ctx context.Context, job []byte) ([]byte, error) {
		if job[0] == 'L' {
			long.Add(1)
			pause(ctx, 2*beat)
		}
		return double(ctx, job)
	})
	ctx, cancel := context.WithCancel(t.Context())
	a, b := g.open("long"), g.open("short")
	var endless sync.WaitGroup
	endless.Go(func() {
		_ = a.Run(ctx, task(double), func(yield func([]byte) bool) {
			for i := 0; yield(fmt.Append(nil, "L", i)); i++ {
				continue
			}
		}, ignore)
	})
	g.await("the first run", func() bool { return long.Load() > 0 })
	g.doubles(b, numbers(60), func(int) { short.Add(1) })
	cancel()
	// By turns, there would be a long job for each short one.
	if endless.Wait(); long.Load() > short.Load()/2 {
		t.Errorf("%d long jobs ran beside %d short ones", long.Load(), short.Load())
	}
	g.finish(a, b)
}

func TestKilledRunnerGoesOnWithItsResultsAndChoices(t *testing.T) {
	g := newRig(t)
	stop := g.worker(3, double)
	first := g.open("a")
	first.Seed(7)
	slots := first.Slots()
	g.doubles(first, numbers(30), nil)
	g.doubles(first, slices.Values([][]byte{bytes.Repeat([]byte("x"), 1<<20)}), nil)
	g.await("the results", func() bool { return g.Holdings(t).Results == 31 })
	die(first)
	stop()
	second := g.open("a")
	if seed := second.Seed(8); seed != 7 || second.Slots() != slots {
		t.Errorf("it has seed %d and %d slots", seed, second.Slots())
	}
	g.doubles(second, numbers(30), nil) // with no worker
	g.doubles(second, slices.Values([][]byte{bytes.Repeat([]byte("x"), 1<<20)}), nil)
	g.finish(second)
}

func TestLiveRunIsNotTakenForAnEarlierOne(t *testing.T) {
	g := newRig(t)
	g.Beat = time.Second // so that a busy machine answers in time
	g.worker(2, double)
	first := g.open("a")
	first.Seed(7)
	g.doubles(first, numbers(9), nil)
	g.await("the results", func() bool { return g.Holdings(t).Results == 9 })
	second := g.open("a")
	if seed := second.Seed(8); seed != 8 || g.heard("going on") {
		t.Errorf("it has seed %d, and said %q", seed, g.all())
	}
	g.doubles(second, numbers(9), nil)
	if second.Close(true); g.Holdings(t).Results != 9 {
		t.Errorf("the first run is left with %+v", g.Holdings(t))
	}
	g.finish(first)
}

func TestAbandonedRunFreesWorkersAndExpires(t *testing.T) {
	g := newRig(t)
	g.Keep = 5 * beat
	var started, stopped atomic.Int32
	g.worker(1, func(ctx context.Context, _ []byte) ([]byte, error) {
		started.Add(1)
		<-ctx.Done()
		stopped.Add(1)
		return nil, ctx.Err()
	})
	r := g.open("a")
	err := r.Run(t.Context(), task(double), func(yield func([]byte) bool) {
		if yield([]byte("a")) && yield([]byte("b")) {
			g.await("the job", func() bool { return started.Load() > 0 })
			die(r)
			r.fail(os.ErrProcessDone)
		}
	}, ignore)
	g.await("an idle worker and an empty server", func() bool { return stopped.Load() > 0 && g.Holdings(t) == natstest.Holdings{} })
	if err == nil || started.Load() != stopped.Load() {
		t.Errorf("%d jobs began and %d stopped: %v", started.Load(), stopped.Load(), err)
	}
}

func TestServerIsKilledAndThenLosesItsStore(t *testing.T) {
	g := newRig(t)
	g.worker(2, double)
	r, results := g.open("a"), 0
	g.doubles(r, numbers(120), func(int) {
		if results++; results%40 != 0 {
			return
		}
		if g.Kill(); results == 80 {
			_ = os.RemoveAll(g.Store)
		}
		if err := g.Start(); err != nil {
			t.Fatal(err)
		}
	})
	g.finish(r)
}

func TestQueueThatDeliversNothingIsMadeAgain(t *testing.T) {
	g := newRig(t)
	r := g.open("a")
	config := r.workers.CachedInfo().Config
	config.FilterSubject = r.id.subject(kindJob, "none")
	if err := r.jobs.DeleteConsumer(t.Context(), consumerName); err != nil {
		t.Fatal(err)
	}
	must(r.jobs.CreateOrUpdateConsumer(t.Context(), config))
	g.worker(1, double)
	g.doubles(r, numbers(9), nil)
	g.finish(r)
}

func TestSavedResultsLeaveTheServerEarly(t *testing.T) {
	g := newRig(t)
	g.Beat = time.Second // nothing here waits for one
	g.worker(2, double)
	r := must(Open(t.Context(), g.Options, Run{Journalled: true}))
	g.doubles(r, numbers(9), nil)
	g.await("the results", func() bool { return g.Holdings(t).Results == 9 })
	// A result is dropped at the second clearing after it came.
	for _, want := range []int{9, 0} {
		r.beats = abandonBeats
		if err := (&activeRun{Runner: r}).check(t.Context()); err != nil || g.Holdings(t).Results != want {
			t.Errorf("it holds %+v, want %d results: %v", g.Holdings(t), want, err)
		}
	}
	r.Close(false)
	g.finish()
}

func TestFailingJobIsReportedAfterAFewTries(t *testing.T) {
	g := newRig(t)
	var flaky, broken atomic.Int32
	g.worker(2, func(ctx context.Context, job []byte) ([]byte, error) {
		if string(job) == "3" && flaky.Add(1) < mostFailures {
			return nil, errors.New("not yet")
		} else if string(job) == "bad" {
			broken.Add(1)
			panic("out of\x1b[2J sugar")
		}
		return double(ctx, job)
	})
	r := g.open("a")
	g.doubles(r, numbers(5), nil)
	err := r.Run(t.Context(), task(double), slices.Values([][]byte{[]byte("bad")}), ignore)
	if fmt.Sprint(err) != "job 1 of test failed 3 times, last on w1: panic: out of [2J sugar" || broken.Load() < mostFailures {
		t.Errorf("after %d tries: %v", broken.Load(), err)
	}
}

func TestJobThatKillsItsWorkersIsReported(t *testing.T) {
	g := newRig(t)
	r, failure := g.open("a"), make(chan error)
	workers := r.workers
	go func() { failure <- r.Run(t.Context(), task(double), numbers(1), ignore) }()
	// To the server, a worker that dies is one that takes a job and never answers.
	for deliveries := uint64(0); deliveries < mostDeliveries; {
		m := must(workers.Next())
		if deliveries = must(m.Metadata()).NumDelivered; deliveries > 1 {
			_ = m.Nak() // which spares the wait
		}
	}
	g.worker(3, func(ctx context.Context, _ []byte) ([]byte, error) { <-ctx.Done(); return nil, ctx.Err() })
	if err := <-failure; !strings.Contains(fmt.Sprint(err), "5 workers died") {
		t.Error(err)
	}
}

func TestOtherVersionsAndLeavingWorkersUseNoTries(t *testing.T) {
	g := newRig(t)
	g.Version = "v2"
	g.worker(1, func(context.Context, []byte) ([]byte, error) { return []byte("wrong"), nil })
	g.Version = "v1"
	r := g.open("search")
	wait := g.background(r, numbers(1))
	g.await("both reasons", func() bool {
		return g.heard("declined search: it is from formic v1, and this is v2") && g.heard("worker w1 declines: it is formic v2, and this is v1") && g.heard("waiting for workers")
	})
	for range mostDeliveries + 1 {
		began := make(chan struct{}, 9)
		stop := g.worker(1, func(ctx context.Context, _ []byte) ([]byte, error) {
			began <- struct{}{}
			<-ctx.Done()
			return []byte("a part"), nil
		})
		<-began
		stop()
	}
	g.worker(1, double)
	wait()
	g.finish(r)
}

func TestInterruptKeepsThePartsThatAreFinished(t *testing.T) {
	g := newRig(t)
	g.Beat = time.Second // nothing here waits for one
	ctx, cancel := context.WithCancel(t.Context())
	g.worker(1, func(working context.Context, job []byte) ([]byte, error) {
		if string(job) == "0" {
			return job, nil
		}
		cancel()
		<-working.Done()
		return []byte("a part"), nil
	})
	r, got := g.open("a"), map[int]string{}
	err := r.Run(ctx, task(double), numbers(1000), func(i int, result []byte) error { got[i] = string(result); return nil })
	if !errors.Is(err, context.Canceled) || fmt.Sprint(got) != "map[0:0 1:a part]" {
		t.Errorf("it kept %v: %v", got, err)
	}
	if r.Close(false); g.Holdings(t).Results != 1 || !g.heard("keeps the results so far") {
		t.Errorf("the server holds %+v", g.Holdings(t))
	}
}
