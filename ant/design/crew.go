package design

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/formic-lab/formic/batch"
)

// The least steps that are worth handing on. A step takes about 2 ns.
const (
	worthACore    = 50_000    // in a parcel for this machine
	worthAParcel  = 500_000   // in one that may travel
	worthAJourney = 2_000_000 // in a round that may travel
)

// A crew gets the jobs of a round done. A job may last a few microseconds, so they are
// handed on in parcels. No answer depends on its parcel, or on where that is opened.
type crew struct {
	Options
	runner batch.Runner
	shop   *workshop
	setup  []byte
}

func newCrew(runner batch.Runner, o Options) crew {
	var out wire
	out.options(&o)
	return crew{o, runner, newWorkshop(), out.data}
}

// run fills in the answers of jobs that should each cost so many steps, or 0 if that is
// not known. If ctx ends that is no error, but some answers may be missing.
func (c *crew) run(ctx context.Context, jobs []job, each int64) error {
	if each == 0 {
		each = worthAJourney
	}
	runner, least := c.runner, int64(worthAParcel)
	if _, here := runner.(batch.Pool); here || len(jobs) == 1 || each*int64(len(jobs)) < worthAJourney {
		runner, least = batch.Pool{Workers: min(runner.Slots(), batch.Pool{}.Slots())}, worthACore
	}
	if err := c.share(ctx, runner, jobs, int(least/each)); !errors.Is(err, ctx.Err()) {
		return err
	}
	return nil
}

// share sends parcels of more than so many jobs, but for the last.
func (c *crew) share(ctx context.Context, runner batch.Runner, jobs []job, few int) error {
	var sent [][]job
	parcels := func(yield func([]byte) bool) {
		for left := jobs; len(left) > 0; {
			// Parcels shrink towards the end, so that the workers finish together.
			some := left[:min(1+max(few, len(left)/runner.Slots()/3), len(left))]
			if sent, left = append(sent, some), left[len(some):]; !yield(c.pack(some)) {
				return
			}
		}
	}
	return runner.Run(ctx, c.shop, parcels, func(i int, answers []byte) error {
		in := reader(answers)
		for k := range sent[i] {
			in.answer(&c.Options, &sent[i][k])
		}
		if !in.whole() {
			return errAnswers
		}
		return nil
	})
}

func (c *crew) pack(jobs []job) []byte {
	out := &wire{data: slices.Concat(binary.AppendUvarint(nil, uint64(len(c.setup))), c.setup)}
	list(out, &jobs, mostJobs, func(j *job) { out.question(&c.Options, j) })
	return out.data
}

// meanCost returns the steps of a job in a round, or 0 if the round was too small to tell.
func meanCost(jobs []job) (steps int64) {
	if len(jobs) == 1 {
		return 0
	}
	for i := range jobs {
		steps += jobs[i].spent
	}
	return steps / int64(len(jobs))
}
