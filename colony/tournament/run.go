package tournament

import (
	"bytes"
	"context"
	"errors"
	"iter"

	"github.com/formic-lab/formic/batch"
)

// A Fixture is a match that is ready to be played, in or outside a [Plan].
type Fixture struct {
	Red, Black, Board Packed
	Seed              uint32
	Rounds            int
}

// Key returns the key of its result.
func (f Fixture) Key() Key {
	return Key{f.Red.Fingerprint, f.Black.Fingerprint, f.Board.Fingerprint, f.Seed, f.Rounds}
}

// jobMatches returns how many of the matches that are left make the next job. A server passes only so many jobs
// a second, so they grow with the cores that it feeds, but never so far that some would be left idle.
func jobMatches(left, slots int) int { return max(min(slots/32, left/(2*slots), mostJobMatches), 1) }

var errUnasked = errors.New("a worker played a match that was not asked for")

// Run plays fixtures, and shows done the results in any order. About how many there are decides only how they are
// shared out. A result that is not that of its own match is an error.
func Run(ctx context.Context, runner batch.Runner, about int, fixtures iter.Seq[Fixture], done func(Result) error) error {
	awaited, sent := map[int][]Fixture{}, 0
	jobs := func(yield func(batch.Job) bool) {
		send := func() bool {
			sent++
			about -= len(awaited[sent-1])
			return yield(packJob(awaited[sent-1]))
		}
		size := 0
		for f := range fixtures {
			if len(awaited[sent]) == 0 {
				size = jobMatches(about, runner.Slots())
			}
			awaited[sent] = append(awaited[sent], f)
			if len(awaited[sent]) == size && !send() {
				return
			}
		}
		if len(awaited[sent]) > 0 {
			send()
		}
	}
	return batch.RunShared(ctx, runner, Task, jobs, func(i int, data []byte) error {
		asked, lines := awaited[i], bytes.Split(data, []byte("\n"))
		delete(awaited, i)
		if len(lines) > len(asked) || len(lines) < len(asked) && ctx.Err() == nil {
			return errUnasked
		}
		for k, line := range lines {
			r, err := ParseResult(line)
			if err != nil {
				return err
			}
			if r.Key != asked[k].Key() {
				return errUnasked
			}
			if err := done(r); err != nil {
				return err
			}
		}
		return nil
	})
}
