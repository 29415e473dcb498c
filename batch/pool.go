package batch

import (
	"cmp"
	"context"
	"iter"
	"runtime"
)

// A Pool is a [Runner] on this machine. The zero Pool uses every core.
type Pool struct {
	Workers int // jobs at once; below 1 means one for each core
}

type outcome struct {
	i      int
	result []byte
	err    error
}

// Slots implements [Runner].
func (p Pool) Slots() int { return cmp.Or(max(p.Workers, 0), runtime.GOMAXPROCS(0)) }

// Run implements [Runner]. It calls jobs and done on the caller's goroutine.
func (p Pool) Run(ctx context.Context, task Task, jobs iter.Seq[[]byte], done func(i int, result []byte) error) error {
	workers := p.Slots()
	working, stop := context.WithCancel(ctx)
	defer stop()
	outcomes := make(chan outcome)
	var started, finished int
	var failure error
	collect := func() {
		o := <-outcomes
		finished++
		// A job that ctx cut short has not failed, and the others may still have
		// something to keep.
		if failure != nil || o.err != nil && ctx.Err() != nil {
			return
		}
		if failure = o.err; failure == nil {
			failure = done(o.i, o.result)
		}
		if failure != nil {
			stop()
		}
	}
	for job := range jobs {
		if started-finished == workers {
			collect()
		}
		if working.Err() != nil {
			break
		}
		go func(i int) {
			result, err := task.Work(working, job)
			outcomes <- outcome{i, result, err}
		}(started)
		started++
	}
	for finished < started {
		collect()
	}
	return cmp.Or(failure, ctx.Err())
}
