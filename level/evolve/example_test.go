package evolve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/level/evolve"
)

func ExampleSearch() {
	s := evolve.Search{Targets: evolve.Usual(24, 24), Seed: 1, Budget: 1000, Rules: 1, Unseen: 10}
	rules, _, err := s.Breed(context.Background(), batch.Pool{}, func(int) {})
	if err != nil {
		log.Fatal(err)
	}
	m, err := rules[0].Grow(context.Background(), 24, 24, 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Bounds().Size(), m.Floor(), "tiles of floor")
	// Output: (24,24) 284 tiles of floor
}
