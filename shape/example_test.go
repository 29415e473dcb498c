package shape_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/shape"
)

func ExampleOptimise() {
	problem, err := shape.Builtin("cantilever", 30, 15)
	if err != nil {
		log.Fatal(err)
	}
	r, err := shape.Optimise(context.Background(), problem, shape.Options{Volume: 0.4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d cells, %.0f%% filled, converged: %v\n", len(r.Density), 100*r.Volume, r.Converged)
	// Output: 450 cells, 40% filled, converged: true
}
