package tournament

import (
	"context"
	"errors"
	"iter"

	"github.com/formic-lab/formic/batch"
)

// Run plays jobs made by [Job], each given with its match's key, and shows done the
// results in any order. A result that is not that of its own job is an error.
func Run(ctx context.Context, runner batch.Runner, jobs iter.Seq2[Key, []byte], done func(Result) error) error {
	awaited, sent := map[int]Key{}, 0
	noted := func(yield func([]byte) bool) {
		for key, job := range jobs {
			if awaited[sent], sent = key, sent+1; !yield(job) {
				return
			}
		}
	}
	return runner.Run(ctx, Task, noted, func(i int, data []byte) error {
		r, err := ParseResult(data)
		if err != nil {
			return err
		} else if r.Key != awaited[i] {
			return errors.New("a worker played a match that was not asked for")
		}
		delete(awaited, i)
		return done(r)
	})
}
