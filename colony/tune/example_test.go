package tune_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
)

func ExampleTuner() {
	const text = `
		param pause = 1 in 0..10
		proc main() {
			while move { wait pause }
			turn left
		}`
	source, err := lang.Load("pace.brain", func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil })
	if err != nil {
		log.Fatal(err)
	}
	tuner, err := tune.New(tune.Plan{Source: source, Budget: 200, Rounds: 10})
	if err != nil {
		log.Fatal(err)
	}
	result, err := tuner.Run(context.Background(), batch.Pool{}, 1, func(int, tournament.Result) error { return nil })
	if err != nil {
		log.Fatal(err)
	}
	// This brain fetches no food, so no value beats the original.
	fmt.Println(result.Values())
	// Output: map[pause:1]
}
