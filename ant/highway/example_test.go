package highway_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

func ExampleProbe() {
	rule, err := ant.ParseRule(grid.Square, "RL")
	if err != nil {
		log.Fatal(err)
	}
	w, err := ant.New(ant.Lone(rule))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := w.Step(context.Background(), 11_000); err != nil {
		log.Fatal(err)
	}
	period, _, err := highway.Probe(context.Background(), w, 1000)
	if err != nil {
		log.Fatal(err)
	}
	orbit := highway.NewOrbit(rule, period)
	fmt.Println("period", orbit.Period, "proved:", orbit.Reach(w) == highway.Forever)
	// Output: period 104 proved: true
}
