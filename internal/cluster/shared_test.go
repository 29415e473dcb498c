package cluster

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/formic-lab/formic/batch"
)

// sharing returns jobs that each hold an empty part, one of three small ones, and one of two messages.
func sharing(n int) (jobs []batch.Job) {
	empty, large := batch.NewPart(nil), batch.NewPart(bytes.Repeat([]byte("formic!"), 160_000))
	for i := range n {
		small := batch.NewPart(fmt.Append(nil, "part", i%3))
		jobs = append(jobs, batch.Job{Own: fmt.Append(nil, i), Shared: []batch.Part{empty, small, large}})
	}
	return jobs
}

func summarise(_ context.Context, job []byte) ([]byte, error) { return []byte(digest("", job)), nil }

// summaries wants the task to get each job whole. It shows seen the number of results so far.
func (g *rig) summaries(r *Runner, jobs []batch.Job, seen func(results int)) {
	ctx, cancel := context.WithTimeout(g.Context(), 20*time.Second)
	defer cancel()
	results := 0
	err := batch.RunShared(ctx, r, task(summarise), slices.Values(jobs), func(i int, result []byte) error {
		if string(result) != digest("", jobs[i].Bytes()) {
			return fmt.Errorf("job %d was changed on its way", i)
		}
		results++
		seen(results)
		return nil
	})
	if err != nil || results != len(jobs) || len(r.offer.parts) > 0 {
		g.Errorf("%d results of %d, and %d parts still offered: %v", results, len(jobs), len(r.offer.parts), err)
	}
}

func TestSharedPartsAreSentOnceToAWorker(t *testing.T) {
	g := newRig(t)
	g.worker(4, summarise)
	r := g.open("a")
	var requests atomic.Int32
	must(r.nc.Subscribe(r.id.subject(kindOwner, "part"), func(*nats.Msg) { requests.Add(1) }))
	g.summaries(r, sharing(30), func(int) {})
	g.await("the requests", func() bool { return requests.Load() >= 5 })
	if sent := r.nc.Stats().OutBytes; requests.Load() != 5 || sent > 1_200_000 {
		t.Errorf("%d requests were answered with %d bytes", requests.Load(), sent)
	}
	g.finish(r)
}

func TestSharedPartsOutliveWorkersAndTheServer(t *testing.T) {
	g := newRig(t)
	stop := g.worker(2, summarise)
	r := g.open("a")
	g.summaries(r, sharing(40), func(results int) {
		if results == 20 {
			g.Kill()
			_ = os.RemoveAll(g.Store)
			if err := g.Start(); err != nil {
				t.Fatal(err)
			}
		}
		if results == 5 || results == 20 {
			stop()
			stop = g.worker(2, summarise)
		}
	})
	g.finish(r)
}

func TestQueuedJobsWaitForARunnerWithTheirParts(t *testing.T) {
	g := newRig(t)
	jobs, first := sharing(9), g.open("a")
	var dying iter.Seq[batch.Job] = func(yield func(batch.Job) bool) {
		yield(jobs[0])
		_ = first.nc.Flush()
		die(first)
		first.fail(os.ErrProcessDone)
	}
	if first.RunShared(t.Context(), task(summarise), dying, ignore) == nil || len(first.offer.parts) > 0 {
		t.Fatal("the first runner lived, or kept its parts")
	}
	second := g.open("a")
	g.worker(1, summarise)
	g.await("the job to be dropped", func() bool { return must(second.jobs.Info(t.Context())).State.Msgs == 0 })
	g.summaries(second, jobs, func(int) {})
	g.finish(second)
}
