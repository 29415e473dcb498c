package worldgen_test

import (
	"fmt"

	"github.com/formic-lab/formic/colony/worldgen"
)

func ExampleGenerate() {
	board := worldgen.Generate(1)
	fmt.Printf("%dx%d with %d faults\n", board.Width, board.Height, len(worldgen.Check(board)))
	// Output: 100x100 with 0 faults
}
