package design

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/formic-lab/formic/batch"
)

// A crew gets the jobs of a round done. A job lasts a few milliseconds, so they are
// sent in parcels where the slots are few. No answer depends on its parcel.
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

// run fills in the answers. If ctx ends that is no error, but some may be missing.
func (c *crew) run(ctx context.Context, jobs []job) error {
	runner := c.runner
	if len(jobs) == 1 {
		// There is nothing to share, and a journey would only add to the wait.
		runner = batch.Pool{Workers: 1}
	}
	if err := c.share(ctx, runner, jobs); !errors.Is(err, ctx.Err()) {
		return err
	}
	return nil
}

func (c *crew) share(ctx context.Context, runner batch.Runner, jobs []job) error {
	var sent [][]job
	parcels := func(yield func([]byte) bool) {
		for left := jobs; len(left) > 0; {
			// Parcels shrink towards the end, so that the workers finish together.
			some := left[:min(1+len(left)/runner.Slots()/3, len(left))]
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
