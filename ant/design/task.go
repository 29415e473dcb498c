package design

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
)

// Task returns the work that a runner on another machine must be able to do. It
// keeps its boards from one job to the next.
func Task() batch.Task { return newWorkshop() }

// workshopCells bounds the field cells of all benches in use, and so their memory.
const workshopCells = 8 * MaxSide * MaxSide

// A workshop is the [batch.Task]. It takes parcels: the length of a setup, that
// setup, and the questions of some jobs. It returns their answers.
type workshop struct {
	room *semaphore.Weighted
	mu   sync.Mutex
	idle []*bench
}

// A bench is an evaluator, which may take longer to make than a job to do.
type bench struct {
	setup []byte // the options, as they travel
	Options
	evaluator
	children []node // room for those of one job
}

func newWorkshop() *workshop { return &workshop{room: semaphore.NewWeighted(workshopCells)} }

var (
	errParcel  = errors.New("the job is no part of a design search")
	errAnswers = errors.New("a worker's result does not fit its job")
)

func (*workshop) Name() string { return "ant.design" }

func (s *workshop) Work(ctx context.Context, parcel []byte) ([]byte, error) {
	size, head := binary.Uvarint(parcel)
	if head <= 0 || size > uint64(len(parcel)-head) {
		return nil, errParcel
	}
	setup, in := parcel[head:][:size], reader(parcel[head:][size:])
	o, err := s.options(setup)
	if err != nil {
		return nil, err
	}
	var jobs []job
	if list(in, &jobs, mostJobs, func(j *job) { in.question(&o, j) }); !in.whole() {
		return nil, errParcel
	}
	return s.do(ctx, setup, o, jobs)
}

// options reads a setup, unless a bench already knows it: a large rule is slow to read.
func (s *workshop) options(setup []byte) (o Options, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := s.find(setup); i >= 0 {
		return s.idle[i].Options, nil
	}
	in := reader(setup)
	if in.options(&o); !in.whole() {
		return o, errParcel
	}
	return o, nil
}

func (s *workshop) find(setup []byte) int {
	return slices.IndexFunc(s.idle, func(b *bench) bool { return bytes.Equal(b.setup, setup) })
}

// do returns the answers of some jobs. If ctx ends, they hold what had been found.
func (s *workshop) do(ctx context.Context, setup []byte, o Options, jobs []job) ([]byte, error) {
	cells := int64(grid.Centred(o.Size).Volume())
	if err := s.room.Acquire(ctx, cells); err != nil {
		return nil, err
	}
	defer s.room.Release(cells)
	b := s.take(setup)
	if b == nil {
		b = &bench{slices.Clone(setup), o, newEvaluator(o), make([]node, 0, mostFan)}
	}
	var out wire
	for i := range jobs {
		j := &jobs[i]
		j.children = b.children
		j.run(ctx, o, b.evaluator)
		j.sift(o.Goal)
		out.answer(&o, j)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, b)
	return out.data, nil
}

// take returns an idle bench for a setup. Failing that it drops the oldest, so that
// there are never more benches than have been in use at once.
func (s *workshop) take(setup []byte) (b *bench) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := s.find(setup); i >= 0 {
		b = s.idle[i]
		s.idle = slices.Delete(s.idle, i, i+1)
	} else if len(s.idle) > 0 {
		s.idle = slices.Delete(s.idle, 0, 1)
	}
	return b
}
