package draw_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
)

func ExamplePicture() {
	board, err := maze.Grid(8, 5, nil)
	if err != nil {
		log.Fatal(err)
	}
	m, err := maze.Generate(context.Background(), board, maze.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	img, err := draw.Picture(m, nil, 20)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds().Size())
	// Output: (197,137)
}
