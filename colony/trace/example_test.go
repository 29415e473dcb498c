package trace_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
)

func ExampleTimeline() {
	board, err := colony.ReadBoard(strings.NewReader("4\n1\n+ . 9 -"), "a world")
	if err != nil {
		log.Fatal(err)
	}
	walker, _, err := colony.ReadBrain(strings.NewReader("Move 0 0"), "a brain")
	if err != nil {
		log.Fatal(err)
	}
	g, err := colony.NewGame(board, walker, walker, colony.Seed)
	if err != nil {
		log.Fatal(err)
	}
	timeline := trace.NewTimeline(g)
	for _, round := range []int{100, 1, 0} {
		if err := timeline.Seek(context.Background(), round); err != nil {
			log.Fatal(err)
		}
		fmt.Println("round", timeline.Game.Round, "x", timeline.Game.Ants[0].At.X)
	}
	// Output:
	// round 100 x 2
	// round 1 x 1
	// round 0 x 0
}
