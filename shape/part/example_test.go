package part_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

func ExampleMake() {
	ctx, drawing := context.Background(), plan.Builtin("cantilever", 40, 20)
	problem, err := drawing.Problem(nil, 0)
	if err != nil {
		log.Fatal(err)
	}
	design, err := shape.Optimise(ctx, problem, shape.Options{})
	if err != nil {
		log.Fatal(err)
	}
	spec, err := drawing.Spec(nil, problem)
	if err != nil {
		log.Fatal(err)
	}
	made, err := part.Make(ctx, spec, problem, design, part.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%g by %g mm\n", made.Width, made.Height)
	// Output: 40 by 20 mm
}
