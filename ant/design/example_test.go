package design_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
)

func ExampleSearch() {
	rule, err := ant.ParseRule(grid.Square, "RL")
	if err != nil {
		log.Fatal(err)
	}
	o := design.Options{Rule: rule, Goal: design.Leave, Size: grid.Point{X: 9, Y: 9, Z: 1}, Cells: 4, Budget: 2e6, Seed: 1}
	found, err := design.Search(context.Background(), batch.Pool{}, o)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Empty.Steps, "steps unaided, and", found.Steps, "with", len(found.Cells), "cells")
	// Output: 209 steps unaided, and 9 with 4 cells
}
