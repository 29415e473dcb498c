package book_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/book"
	"github.com/formic-lab/formic/level/maze/draw"
)

func ExampleWrite() {
	ctx := context.Background()
	board, err := maze.Grid(20, 26, nil)
	if err != nil {
		log.Fatal(err)
	}
	var puzzles []book.Puzzle
	for seed := range uint64(8) {
		m, err := maze.Generate(ctx, board, maze.Options{Seed: seed})
		if err != nil {
			log.Fatal(err)
		}
		puzzles = append(puzzles, book.Puzzle{Maze: m})
	}
	summary, err := book.Write(ctx, io.Discard, puzzles, book.Options{Paper: draw.A4, PerPage: 1, Answers: true})
	fmt.Println(summary.Pages, "pages", err)
	// Output: 10 pages <nil>
}
