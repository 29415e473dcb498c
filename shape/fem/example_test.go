package fem_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/shape/fem"
)

func ExamplePlate() {
	// A bar of 4×1 cells, held at its left end and pulled at its right.
	bar := fem.New(4, 1, 0, []fem.Hold{{X: 0, Y: 0, InX: true, InY: true}, {X: 0, Y: 1, InX: true}})
	bar.SetModuli([]float64{100, 100, 100, 100})
	state := bar.Load([]fem.Force{{X: 4, Y: 0, FX: 0.5}, {X: 4, Y: 1, FX: 0.5}})
	if err := state.Solve(context.Background(), 1e-9); err != nil {
		log.Fatal(err)
	}
	stretch, _ := state.Displacement(4, 0)
	fmt.Printf("%.4f\n", stretch)
	// Output: 0.0400
}
