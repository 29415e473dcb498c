package batch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"iter"
	"sync"
)

// A Part is bytes that many jobs hold, such as a brain in a tournament.
type Part struct {
	data []byte
	sum  func() [sha256.Size]byte
}

// NewPart returns the part that holds data, which must not change afterwards.
func NewPart(data []byte) Part {
	return Part{data, sync.OnceValue(func() [sha256.Size]byte { return sha256.Sum256(data) })}
}

// Bytes returns what the part holds.
func (p Part) Bytes() []byte { return p.data }

// Sum returns its SHA-256, which is worked out only once.
func (p Part) Sum() [sha256.Size]byte { return p.sum() }

// A Job is some bytes of its own, and then parts that other jobs hold too.
type Job struct {
	Own    []byte
	Shared []Part
}

// Bytes returns the job as its task gets it, in one piece.
func (j Job) Bytes() []byte {
	pieces := [][]byte{j.Own}
	for _, part := range j.Shared {
		pieces = append(pieces, part.data)
	}
	return bytes.Join(pieces, nil)
}

// A Sharer is a [Runner] that sends a [Part] to a machine once, and not with each job.
type Sharer interface {
	Runner
	// RunShared is Run for the [Job.Bytes] of each job.
	RunShared(ctx context.Context, task Task, jobs iter.Seq[Job], done func(i int, result []byte) error) error
}

// RunShared is [Runner.Run] for jobs that share parts. Any runner will do, and a [Sharer] has less to send.
func RunShared(ctx context.Context, r Runner, task Task, jobs iter.Seq[Job], done func(int, []byte) error) error {
	if sharer, ok := r.(Sharer); ok {
		return sharer.RunShared(ctx, task, jobs, done)
	}
	whole := func(yield func([]byte) bool) {
		jobs(func(job Job) bool { return yield(job.Bytes()) })
	}
	return r.Run(ctx, task, whole, done)
}
