// Package batch runs independent jobs, for searches, tournaments and evolution.
//
// Jobs and results are bytes, and the work is known by a name, so a [Runner] may
// send them to other machines. [Pool] uses this machine's cores. [Func] adds types.
package batch

import (
	"context"
	"iter"
)

// A Task is one kind of work.
type Task interface {
	// Name tells the task from all others, so that another machine can find its
	// own copy.
	Name() string
	// Work does one job. The result must follow from the job alone: calls may be
	// made at once, in any order, anywhere, and more than once.
	//
	// Once ctx has ended it returns promptly, with an error or with the part that
	// it has finished. A runner passes such a part on only if its own caller's
	// context has ended too.
	Work(ctx context.Context, job []byte) (result []byte, err error)
}

// A Runner gets jobs done.
type Runner interface {
	// Slots returns how many jobs are likely to run at once: at least 1. Callers
	// size their jobs by it, and often, so it must be quick. Its value may change at
	// any time, and must change no result.
	Slots() int
	// Run gives each job to the task, and calls done once with its result and its
	// place among the jobs, from 0. Results come in any order.
	//
	// Jobs are drawn only a little ahead of the work, so there may be more than fit
	// in memory. Neither jobs nor done runs while the other does, or after Run has
	// returned, so they need no locks.
	//
	// Run stops at the first error from the task or from done, and returns it. If
	// ctx ends it returns the context's error.
	Run(ctx context.Context, task Task, jobs iter.Seq[[]byte], done func(i int, result []byte) error) error
}
