package plan_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/formic-lab/formic/shape/plan"
)

func ExampleRead() {
	const text = `
		version = 1
		width = "30 cm"
		height = 100
		support = [{ edge = "left" }]
		load = [{ at = [300, 0], force = [0, "2 kN"] }]`
	p, err := plan.Read(strings.NewReader(text))
	if err != nil {
		log.Fatal(err)
	}
	problem, err := p.Problem(nil, 60)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%dx%d cells of %g mm\n", problem.Width, problem.Height, problem.CellSize)
	// Output: 60x20 cells of 5 mm
}
