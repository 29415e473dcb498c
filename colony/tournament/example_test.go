package tournament_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/worldgen"
)

func ExampleTournament() {
	names := []string{"idle", "forager"}
	plan := tournament.Plan{Boards: []*colony.Board{worldgen.Generate(1)}, Seeds: tournament.Seeds(1), Rounds: 5000}
	for _, name := range names {
		program, err := brains.Compile(name)
		if err != nil {
			log.Fatal(err)
		}
		plan.Brains = append(plan.Brains, program.Brain)
	}
	t, err := tournament.New(plan)
	if err != nil {
		log.Fatal(err)
	}
	if err := t.Play(context.Background(), batch.Pool{}, func(int, tournament.Result) error { return nil }); err != nil {
		log.Fatal(err)
	}
	for _, s := range t.Standings() {
		fmt.Println(s.Rank, names[s.Entry], s.Points)
	}
	// Output:
	// 1 forager 4
	// 2 idle 0
}
