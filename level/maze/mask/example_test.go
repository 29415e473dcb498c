package mask_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/mask"
)

func ExampleRead() {
	ring, err := mask.Read(strings.NewReader("###\n#.#\n###"), "ring.txt", 100)
	if err != nil {
		log.Fatal(err)
	}
	board, err := maze.Grid(6, 6, ring.OverGrid(6, 6))
	if err != nil {
		log.Fatal(err)
	}
	m, err := maze.Generate(context.Background(), board, maze.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Census().Cells, "cells")
	// Output: 32 cells
}
